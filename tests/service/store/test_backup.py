"""`momentum backup`, and moving a campaign between the two databases."""

import itertools
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from pathlib import Path
from threading import Event

import psutil
import pytest

from momentum_service.store.disk.backups import back_up
from momentum_service.store.rows import chain
from momentum_service.store.rows.pages import PAGE
from momentum_service.store.store import Store
from tests.benchmarks import play
from tests.service.faults.mishaps import limit_files
from tests.support.service import Service, run_momentum, until
from tests.support.storage import adjust, ids, record


def rows(db, campaign="strahd"):
    with closing(Store.open(str(db))) as store:
        return [(row.originator_version, row.topic, row.state) for row in store.stored(campaign)]


@pytest.fixture
def store(db):
    with closing(Store.open(db)) as opened:
        record(opened, play.campaign(PAGE + 200))
        yield opened


@pytest.fixture
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("backups")


def test_a_backup_made_during_play_can_be_served_with_the_same_tokens(db, store, service, momentum, folder):
    token, acknowledged, done = service.token(), [], Event()
    gm = service.client(token=token)

    def keep_playing():
        for number in itertools.takewhile(lambda _: not done.wait(0.005), itertools.count()):
            acknowledged.append(gm.send(adjust(f"live{number}"))["position"])

    with ThreadPoolExecutor() as threads:
        playing = threads.submit(keep_playing)
        try:
            before = until(lambda: acknowledged)[-1]
            said = momentum("backup", folder).stdout
        finally:
            done.set()
    playing.result()

    (backup,) = folder.iterdir()
    copied = rows(backup)
    assert said == f"Backed up {len(copied):,} entries to {backup}\n"
    assert len(copied) >= before and copied == rows(db)[: len(copied)]
    assert backup.stat().st_mode & 0o777 == 0o600
    with Service(str(backup)) as restored:
        assert restored.client(token=token).send(adjust("next"))["position"] == len(copied) + 1


def test_a_backup_holds_no_part_of_a_commit_made_while_it_ran(db, store, folder, monkeypatch):
    read, numbers = store.recorder.select_notifications, itertools.count()

    def read_after_a_commit(*args, **options):
        record(store, [adjust(f"meanwhile{next(numbers)}") for _ in range(3)])
        return read(*args, **options)

    monkeypatch.setattr(store.recorder, "select_notifications", read_after_a_commit)
    back_up(store.recorder, folder / "backup.db")

    assert len(chain.check(state for *_, state in rows(folder / "backup.db"))) == PAGE + 200 < len(ids(store))


def test_a_backup_that_runs_out_of_disk_leaves_no_file(store, db, folder):
    done = run_momentum(db, "backup", folder, check=False, preexec_fn=partial(limit_files, 0, 200_000))

    assert (done.returncode, list(folder.iterdir())) == (1, [])
    assert done.stderr.startswith("The backup cannot be written")


@pytest.mark.parametrize(
    ("source", "target", "sentence"),
    [
        ("momentum.db", "momentum.db", "already exists"),
        ("momentum.db", "missing/backup.db", "There is no folder missing"),
        (
            "momentum.db",
            "postgresql://gm:hunter2@127.0.0.1/momentum",
            "A backup goes into a file or a folder",
        ),
        ("typo.db", "backup.db", "There is no database at typo.db"),
    ],
)
def test_a_mistaken_backup_changes_nothing(folder, source, target, sentence):
    Store.open(str(folder / "momentum.db")).close()
    before = (folder / "momentum.db").read_bytes()

    done = run_momentum(source, "backup", target, check=False, cwd=folder)

    assert done.returncode == 1 and sentence in done.stderr
    assert [file.read_bytes() for file in folder.iterdir()] == [before]


def test_export_and_restore_move_a_campaign_to_the_other_database(db, store, cluster, momentum, folder):
    other = str(folder / "moved.db") if db.startswith("postgresql") else cluster.database()

    momentum("export", "strahd", "-o", folder / "strahd.jsonl")
    run_momentum(other, "restore", "strahd", folder / "strahd.jsonl")

    assert rows(other) == rows(db)
    with closing(Store.open(other)) as moved:
        assert moved.existing("strahd").party.characters() == store.campaign("strahd").party.characters()
        assert record(moved, [next(play.campaign(1))])[0].duplicate


def test_a_backup_is_closed_before_it_is_moved_into_place_as_windows_demands(store, folder, monkeypatch):
    still_open = []

    def move(source, target):
        still_open.append([file.path for file in psutil.Process().open_files()].count(str(source)))
        source.rename(target)

    monkeypatch.setattr(Path, "replace", move)
    back_up(store.recorder, folder / "copy.db")

    assert still_open == [0]
