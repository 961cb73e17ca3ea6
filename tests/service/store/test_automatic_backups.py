"""The backups that nobody has to ask for."""

import shutil
from contextlib import closing
from datetime import datetime, timedelta
from pathlib import Path

import pytest

from momentum_service.store.disk import backups
from momentum_service.store.disk.backups import KEPT, STAMP
from momentum_service.store.errors import Unavailable
from momentum_service.store.store import Store
from tests.support.command_line import CommandLine
from tests.support.service import until
from tests.support.storage import adjust, ids, record, tamper

AT_ONCE = timedelta()


@pytest.fixture
def db(tmp_path):
    return str(tmp_path / "momentum.db")


@pytest.fixture
def store(db):
    with closing(Store.open(db)) as opened:
        yield opened


def kept(db):
    return backups.listed(backups.folder_of(db))


def held(backup, campaign="strahd"):
    with closing(Store.open(str(backup.path), access="read")) as store:
        return ids(store, campaign)


def age(backup, days):
    backup.path.rename(backup.path.with_name(f"{backup.made - timedelta(days):{STAMP}}-{backup.reason}.db"))


def test_the_service_backs_up_during_play_and_as_it_stops_and_doctor_names_the_newest(db, service):
    gm = service.client()
    gm.send(adjust("a"))
    assert held(until(lambda: kept(db))[0]) == ["a"]

    gm.send(adjust("b"))
    service.process.terminate()
    service.process.wait()

    assert held(kept(db)[0]) == ["a", "b"]
    assert (
        f"The newest backup is {kept(db)[0].path}"
        in CommandLine(db)("doctor", "--port", 0, check=False).stdout
    )


def test_play_on_the_command_line_is_backed_up_and_doctor_misses_a_database_that_had_backups(db):
    cli = CommandLine(db)
    cli.apply(adjust("a"))
    Path(db).unlink()

    doctor = cli("doctor", "--port", 0, check=False)

    assert [held(each) for each in kept(db)] == [["a"]]
    assert doctor.returncode == 1 and f"The database {db} is gone" in doctor.stdout


def test_each_day_of_play_keeps_one_backup_and_a_day_without_play_none(db, store):
    record(store, [adjust("a")])
    store.backups.save_daily()
    age(kept(db)[0], days=7)
    store.issue_token("", "owner")
    store.backups.save_daily(AT_ONCE)
    assert len(kept(db)) == 1

    for id, refresh in (("b", AT_ONCE), ("c", AT_ONCE), ("too soon", timedelta(hours=1))):
        record(store, [adjust(id)])
        store.backups.save_daily(refresh)

    assert [held(each) for each in kept(db)] == [["a", "b", "c"], ["a"]]


def test_a_new_database_in_the_old_ones_place_does_not_take_the_days_backup(db):
    cli = CommandLine(db)
    cli.apply(adjust("a"), adjust("b"))
    Path(db).unlink()

    cli.apply(adjust("new"), adjust("newer"), adjust("newest"))

    assert [held(each) for each in kept(db)] == [["new", "newer", "newest"], ["a", "b"]]


def test_a_database_that_lost_a_row_does_not_push_out_the_good_backups(db):
    cli = CommandLine(db)
    cli.apply(adjust("a"), adjust("b"), adjust("c"))
    tamper(db, "DELETE FROM {events} WHERE originator_id = 'strahd' AND originator_version = 2")
    age(kept(db)[0], days=1)
    cli.apply(adjust("x"), campaign="another")

    with closing(Store.open(db)) as store:
        for _ in range(20):
            store.backups.save_daily(AT_ONCE)

    assert [held(each) for each in kept(db)] == [["a", "c"], ["a", "b", "c"]]


def test_pruning_keeps_the_stated_number_and_whatever_a_person_saved(db, store):
    record(store, [adjust("a")])
    saved = store.backups.save("saved")
    theirs = shutil.copy(saved.path, store.backups.folder / "before the dragon.db")
    for days in range(1, 30):
        shutil.copy(saved.path, store.backups.folder / f"{datetime.now() - timedelta(days):{STAMP}}-daily.db")

    record(store, [adjust("b")])
    store.backups.save_daily()

    daily = [each for each in kept(db) if each.reason == "daily"]
    assert [(daily[0].made.date() - each.made.date()).days for each in daily] == list(range(KEPT["daily"]))
    assert saved.path.exists() and theirs.exists()
    assert f"| {KEPT['daily']} |" in (Path(__file__).parents[3] / "docs/backups.md").read_text()


@pytest.fixture
def old_db(db):
    return shutil.copy(Path(__file__).parent / "formats/1.db", db)


def test_an_older_database_is_backed_up_before_the_first_write_and_not_for_reading(old_db):
    with closing(Store.open(old_db)) as store:
        before = ids(store, "d20")
        assert kept(old_db) == []

        record(store, [adjust("first")], "d20")
        record(store, [adjust("second")], "d20")
    with closing(Store.open(old_db)) as upgraded:
        record(upgraded, [adjust("third")], "d20")

    assert [(each.reason, held(each, "d20")) for each in kept(old_db)] == [("before-upgrade", before)]


def test_a_database_that_another_process_has_upgraded_is_not_backed_up_as_old(old_db):
    with closing(Store.open(old_db)) as service, closing(Store.open(old_db)) as command:
        before = ids(service, "d20")
        record(command, [adjust("first")], "d20")
        record(service, [adjust("second")], "d20")

    assert [(each.reason, held(each, "d20")) for each in kept(old_db)] == [("before-upgrade", before)]


def test_an_upgrade_waits_until_its_backup_can_be_made(old_db):
    with closing(Store.open(old_db)) as store:
        before = ids(store, "d20")
        store.backups.folder.write_text("in the way")

        with pytest.raises(Unavailable, match="before an upgrade"):
            record(store, [adjust("first")], "d20")
        assert ids(store, "d20") == before

        store.backups.folder.unlink()
        record(store, [adjust("first")], "d20")
        assert ids(store, "d20")[-1] == "first"


@pytest.mark.parametrize("played_first", [False, True], ids=["the service", "the command line"])
def test_the_end_of_a_killed_session_keeps_a_backup_of_its_own(db, store, monkeypatch, played_first):
    then = datetime.now().replace(hour=0, minute=0) - timedelta(days=6, hours=1)
    with monkeypatch.context() as last_week:
        last_week.setattr("momentum_service.store.store.now", lambda: int(then.timestamp() * 1000))
        record(store, [adjust("a")])
        early = store.backups.save("daily").path
        early.rename(early.with_name(f"{then - timedelta(minutes=9):{STAMP}}-daily.db"))
        record(store, [adjust("the end")])

    if not played_first:
        store.backups.save_daily()
    for id in ("b", "c"):
        record(store, [adjust(id)])
        store.backups.save_daily(AT_ONCE)

    assert [held(each) for each in kept(db)] == [["a", "the end", "b", "c"], ["a", "the end"]]
    assert kept(db)[1].made == then.replace(microsecond=0)


def test_a_failed_backup_is_in_the_log_file_and_doctor_says_so_until_one_succeeds(db, service):
    backups.folder_of(db).write_text("in the way")
    service.client().send(adjust("a"))
    service.process.terminate()
    service.process.wait()
    cli, log = CommandLine(db), Path(db).with_name("momentum.log")

    doctor = cli("doctor", "--port", 0, check=False).stdout

    assert "Today's backup was not made" in log.read_text() and "was not made" in service.output
    assert f"FIX   The automatic backup into {backups.folder_of(db)} failed. Not a directory." in doctor
    assert f"Errors were noted in {log}" in doctor
    backups.folder_of(db).unlink()
    cli.apply(adjust("b"))
    assert "The automatic backup" not in cli("doctor", "--port", 0, check=False).stdout


def test_the_write_ahead_log_is_folded_in_by_one_checkpoint(db):
    statements = []
    with closing(Store.open(db)) as store:
        record(store, [adjust("a")])
        store.recorder.datastore._upkeep.set_trace_callback(statements.append)

    assert [each for each in statements if "checkpoint" in each] == ["PRAGMA wal_checkpoint(TRUNCATE)"]
