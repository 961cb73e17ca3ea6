"""Going back while others write, on both kinds of database."""

import threading
from contextlib import closing
from itertools import count
from pathlib import Path

import pytest
from websockets.exceptions import ConnectionClosed

from momentum_adapters.saved import read_saved
from momentum_service.admin import backups, restore
from momentum_service.admin.campaigns import import_chat
from momentum_service.app.imports.run import Import
from momentum_service.protocol.replies import Refusal
from momentum_service.store.disk import backups as disk
from momentum_service.store.errors import LogReplaced, StoreError
from momentum_service.store.store import Store
from tests.support.foundry_chat import check
from tests.support.foundry_worlds import write_lines
from tests.support.service import until
from tests.support.storage import adjust, handling, ids, record, tamper

pytestmark = pytest.mark.usefixtures("home")


@pytest.fixture
def store(db):
    with closing(Store.open(db)) as opened:
        record(opened, [adjust("a")])
        yield opened


@pytest.fixture
def go_back(db, store):
    """Goes back, as another process, to when `a` was the only entry. Returns the ids in the safety backup."""
    backup = restore.read_backup(store.backups.save("saved").path)
    record(store, [adjust("b")])

    def run():
        with closing(Store.open(db)) as other:
            return held(restore.go_back(other, backup).kept)

    return run


def held(path):
    with closing(Store.open(str(path), access="read")) as kept:
        return ids(kept)


def roll_after_the_first_backup(store, monkeypatch):
    def save_and_roll(*arguments):
        monkeypatch.setattr(backups, "save", save)
        kept = save(*arguments)
        record(store, [adjust("late")])
        return kept

    save = backups.save
    monkeypatch.setattr(backups, "save", save_and_roll)


def test_a_roll_between_the_safety_backup_and_the_switch_is_in_that_backup(store, go_back, monkeypatch):
    roll_after_the_first_backup(store, monkeypatch)

    assert (go_back(), ids(store)) == (["a", "b", "late"], ["a"])
    assert sorted(each.reason for each in store.backups.listed()) == ["before-restore", "saved"]


def test_nothing_changes_if_that_roll_cannot_be_backed_up(store, go_back, monkeypatch):
    def full_after_the_roll(*arguments):
        if "late" in ids(store):
            raise StoreError("Is the disk full?")
        return back_up(*arguments)

    back_up = disk.back_up
    monkeypatch.setattr(disk, "back_up", full_after_the_roll)
    roll_after_the_first_backup(store, monkeypatch)

    with pytest.raises(Refusal, match="disk full"):
        go_back()
    record(store, [adjust("next")])
    assert ids(store) == ["a", "b", "late", "next"]


@pytest.mark.parametrize("id", ["new", "b"])
def test_a_service_that_has_not_noticed_the_switch_acknowledges_nothing(store, go_back, id):
    stream = store.stream("strahd")
    go_back()

    with pytest.raises(LogReplaced):
        store.write_to(stream, handling([adjust(id)]), lambda: store.load(stream))


def test_every_roll_that_a_service_acknowledges_meanwhile_is_kept(store, go_back, service):
    gm, accepted, refusals = service.client(), [], []

    def play():
        try:
            for n in count():
                reply = gm.send(adjust(f"r{n}"))
                accepted.append(f"r{n}") if reply["type"] == "accepted" else refusals.append(reply["code"])
        except ConnectionClosed:
            pass

    (playing := threading.Thread(target=play)).start()
    until(lambda: accepted)
    kept = go_back()
    playing.join()

    assert (kept, ids(store)) == (["a", "b", *accepted], ["a"])
    assert set(refusals) <= {"unavailable"}  # which a shim sends again


@pytest.mark.parametrize("after", [2, 4], ids=["part-way", "at its end"])
def test_an_import_stops_with_a_sentence(store, go_back, tmp_path, monkeypatch, after):
    monkeypatch.setattr("momentum_service.app.imports.run.BATCH", 2)
    chat = read_saved(write_lines(tmp_path / "chat.jsonl", [check(n) for n in range(1, 5)]))

    with pytest.raises(Refusal, match="went back to a backup meanwhile"):
        import_chat(store, "strahd", Import(chat, "chat", {}, "GM"), lambda done: done == after and go_back())
    assert ids(store) == ["a"]


def test_either_kind_of_database_is_backed_up_before_an_upgrade(db, store):
    with closing(Store.open(str(Path(__file__).parent / "formats/2.db"), access="read")) as old:
        rows, before = old.recorder.select_notifications(1, 1000), ids(old, "d20")
    tamper(db, "DELETE FROM {events}")
    store.recorder.insert_events(rows)

    with closing(Store.open(db)) as upgrading:
        assert upgrading.backups.listed() == []
        for id in ("first", "second"):
            record(upgrading, [adjust(id)], "d20")

    (kept,) = store.backups.listed()
    with closing(Store.open(str(kept.path), access="read")) as backup:
        assert (kept.reason, ids(backup, "d20")) == ("before-upgrade", before)
