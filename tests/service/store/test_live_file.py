"""What befalls the database's file while it is in use."""

import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from momentum_service.store.disk.backups import back_up
from momentum_service.store.errors import Unavailable
from momentum_service.store.rows import chain
from momentum_service.store.store import Store
from tests.benchmarks import play
from tests.support.command_line import CommandLine
from tests.support.service import until
from tests.support.storage import adjust, ids, record


@pytest.fixture
def db(tmp_path):
    return str(tmp_path / "momentum.db")


def on_disk(db, campaign="strahd"):
    with closing(Store.open(str(db), access="read")) as store:
        chain.check(row.state for row in store.stored(campaign))
        return ids(store, campaign)


def fold_log(db):
    with closing(sqlite3.connect(db)) as other:
        other.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def test_a_service_whose_database_is_deleted_accepts_nothing_and_doctor_says_so(db, service):
    gm = service.client()
    gm.send(adjust("before"))

    Path(db).unlink()

    assert [gm.send(adjust(f"after{n}")).get("code") for n in range(3)] == ["unavailable"] * 3
    doctor = CommandLine(db)("doctor", "--port", service.port, check=False)
    assert doctor.returncode == 1 and "deleted, moved or replaced" in doctor.stdout
    assert not Path(db).exists()


def test_a_file_that_is_moved_away_takes_every_entry_with_it(db, tmp_path):
    with closing(Store.open(db)) as store:
        record(store, [adjust("a"), adjust("b")])

        Path(db).rename(tmp_path / "moved.db")

        with pytest.raises(Unavailable):
            record(store, [adjust("c")])
    assert on_disk(tmp_path / "moved.db") == ["a", "b"]


def test_deleting_the_write_ahead_log_loses_no_entry(db):
    with closing(Store.open(db)) as store:
        record(store, [adjust("a")])

        Path(f"{db}-wal").unlink()

        with pytest.raises(Unavailable):
            record(store, [adjust("b")])
    assert on_disk(db) == ["a"]


@pytest.mark.parametrize("folded", [False, True], ids=["during play", "when idle"])
@pytest.mark.parametrize("put", [os.replace, shutil.copyfile], ids=["renamed over", "copied over"])
@pytest.mark.parametrize("successor", ["backup", "another database", "older copy"])
def test_a_replaced_file_takes_no_entry_and_its_successor_stays_whole(db, tmp_path, successor, put, folded):
    other = tmp_path / "other.db"
    with closing(Store.open(db)) as store:
        record(store, [adjust("first")])
        if successor == "backup":
            back_up(store.recorder, other)
        elif successor == "older copy":
            fold_log(db)
            shutil.copy(db, other)
            record(store, [adjust("second")])
            fold_log(db)
        else:
            with closing(Store.open(str(other))) as another:
                record(another, play.campaign(300))
        expected = on_disk(other)
        record(store, [adjust("third")])
        if folded:
            fold_log(db)
            store.last_write()

        put(other, db)

        with pytest.raises(Unavailable, match="replaced"):
            record(store, [adjust("after")])
    assert on_disk(db) == expected


def test_another_processs_folding_of_the_log_is_no_replacement(db):
    with closing(Store.open(db)) as store, closing(Store.open(db)) as other:
        for turn in range(20):
            record(other, [adjust(f"{turn}-{n}") for n in range(20)])
            fold_log(db)
            record(store, [adjust(f"{turn}")])

        assert len(ids(store)) == 420


def test_looking_at_the_file_keeps_the_lock_that_tells_other_processes_of_us(db, momentum):
    with closing(Store.open(db)) as store:
        record(store, [adjust("a")])

        momentum("token", "strahd")  # the last to close would delete the log

        assert record(store, [adjust("b")])[0].position == 2


def test_the_file_alone_is_complete_soon_after_play_and_after_a_stop(db, service, tmp_path):
    gm, copy = service.client(), tmp_path / "copy.db"

    def rows_in_a_copy():
        shutil.copy(db, copy)
        with closing(sqlite3.connect(f"file:{copy}?immutable=1", uri=True)) as alone:
            try:
                return len(
                    alone.execute("SELECT 1 FROM stored_events WHERE originator_id = 'strahd'").fetchall()
                )
            except sqlite3.DatabaseError:
                return 0

    for number in range(200):
        gm.send(adjust(f"a{number}", by=(-1) ** number))
    until(lambda: rows_in_a_copy() == 200)

    with closing(sqlite3.connect(db)) as another_program:
        another_program.execute("SELECT 1 FROM stored_events").fetchall()
        gm.send(adjust("last"))
        service.process.terminate()
        service.process.wait()
        assert rows_in_a_copy() == 201


def test_a_write_ahead_log_that_is_replaced_between_two_entries_is_noticed(db, tmp_path):
    with closing(Store.open(db)) as store:
        record(store, [adjust("a")])

        (tmp_path / "other").touch()
        (tmp_path / "other").replace(f"{db}-wal")
        os.utime(Path(db).parent, (0, 0))  # its time differs now, however coarse the clock is

        with pytest.raises(Unavailable):
            record(store, [adjust("b")])
    assert on_disk(db) == ["a"]
