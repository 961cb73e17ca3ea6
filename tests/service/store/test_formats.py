"""What earlier releases stored stays readable. Never change the files in formats/ to make these pass."""

import json
import shutil
from contextlib import closing

import msgspec
import pytest

from momentum_service.app.game import GAMES
from momentum_service.protocol.events import FORMAT, SHARED
from momentum_service.store.registry import RECORDS
from momentum_service.store.rows import chain, mapper
from momentum_service.store.store import Store
from tests.service.store.make_fixture import FOLDER
from tests.support.storage import adjust, record


def opened(format, folder):
    return closing(Store.open(shutil.copy(FOLDER / f"{format}.db", f"{folder}/old.db")))


def head(store, name):
    return chain.check(row.state for row in store.stored(name))[-1]


@pytest.mark.parametrize("format", range(1, FORMAT + 1))
def test_an_old_database_has_the_same_scores_ids_and_tokens_and_plays_on(format, tmp_path):
    then = json.loads((FOLDER / f"{format}.json").read_text())

    with opened(format, tmp_path) as store:
        assert (store.token(then["token"]).campaign, store.token(then["revoked"])) == ("d20", None)
        assert list(store.registry().campaigns) == list(then["campaigns"])
        for name, was in then["campaigns"].items():
            assert {each.id: each.momentum for each in store.campaign(name).party.characters()} == was[
                "scores"
            ]
            record(store, was["commands"], name)  # as an outbox that outlived the upgrade would
            assert head(store, name) == was["head"]
            assert all(
                reply.duplicate for reply in record(store, was["commands"], name) if reply.id != "actor"
            )
            record(store, [adjust("today")], name)
            assert head(store, name) == store.campaign(name).head != was["head"]


def test_todays_fixture_holds_every_kind_of_event_and_no_field_of_it_is_lost(tmp_path):
    kinds = {*SHARED, *RECORDS, *(event for game in GAMES.values() for event in game.ruleset.events)}

    with opened(FORMAT, tmp_path) as store:
        rows = store.recorder.select_notifications(1, 1000)
        read = [store.mapper.to_domain_event(row).item for row in rows]

    assert {row.topic for row in rows} == {kind.__struct_config__.tag for kind in kinds}
    assert json.loads(msgspec.json.encode(read)) == [json.loads(row.state) for row in rows]


def test_a_later_release_lifts_each_entry_format_by_format_and_rewrites_none(tmp_path, monkeypatch):
    def signed(by):
        return lambda fields: fields | {"sent_by": f"{fields.get('sent_by')} > {by}"}

    monkeypatch.setattr(mapper, "FORMAT", FORMAT + 2)
    monkeypatch.setitem(mapper.UPCASTS, FORMAT, signed("next"))
    monkeypatch.setitem(mapper.UPCASTS, FORMAT + 1, signed("last"))

    with opened(FORMAT, tmp_path) as store:
        before = list(store.stored("ironsworn"))
        campaign = store.existing("ironsworn")

        lifted = {(entry.format, entry.sent_by) for entry in campaign.log.entries}
        assert lifted == {(FORMAT + 2, "GM > next > last")}
        assert (list(store.stored("ironsworn")), head(store, "ironsworn")) == (before, campaign.head)
