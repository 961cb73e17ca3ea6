"""The store, on both databases."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Barrier

import pytest
from eventsourcing.persistence import IntegrityError

from momentum_service.store.draft import Draft
from momentum_service.store.errors import StoreError
from momentum_service.store.registry import STREAM, token_hash
from momentum_service.store.rows import chain
from momentum_service.store.rows.pages import PAGE
from momentum_service.store.store import Store
from tests.benchmarks import play
from tests.support.storage import adjust, handling, ids, record, tamper


@pytest.fixture
def store(db):
    with closing(Store.open(db)) as opened:
        yield opened


@pytest.fixture
def other(db, store):
    with closing(Store.open(db)) as opened:
        yield opened


def test_a_campaign_longer_than_a_page_comes_back_as_it_was(store, other):
    record(store, play.campaign(2 * PAGE))

    written, read = store.campaign("strahd"), other.campaign("strahd")

    assert (read.version, read.party.characters()) == (2 * PAGE, written.party.characters())
    assert read.log.entries == written.log.entries
    assert chain.check(row.state for row in other.stored("strahd"))[-1] == written.head


@pytest.mark.parametrize("name", ["Tomb (Zoë's, part 2)", "龍の巣", "Strahd", "007"])
def test_names_and_text_are_stored_exactly_and_apart(store, other, name):
    text = "'); DROP TABLE stored_events; -- \0 %s 🎲"
    record(store, [adjust("theirs")])

    record(store, [adjust("ours") | {"reason": text}], name)

    assert [entry.event.reason for entry in other.campaign(name).log.entries] == [text]
    assert ids(other) == ["theirs"]


def test_a_draft_that_was_overtaken_is_neither_stored_nor_kept_in_memory(store, other):
    campaign = store.campaign("strahd")
    record(other, [adjust("first")])

    draft = Draft(campaign, 0)
    handling([adjust("late"), adjust("later")])(draft)
    with pytest.raises(IntegrityError):
        store.commit("strahd", draft)

    assert (campaign.version, ids(other)) == (0, ["first"])


def test_work_that_was_overtaken_is_decided_again(store, other):
    def burn_while_the_score_drops(draft):
        record(other, [adjust("drop", by=-8)])
        return handling([{"type": "burn", "id": "b", "character": "mira"}])(draft)

    (reply,) = store.write("strahd", burn_while_the_score_drops)

    assert (reply.code, ids(store)) == ("burn_not_allowed", ["drop"])


def test_work_that_fails_halfway_leaves_nothing(store):
    def fail(draft):
        handling([adjust("half")])(draft)
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        store.write("strahd", fail)

    assert (store.campaign("strahd").version, ids(store)) == (0, [])


def test_writers_that_start_together_all_count_once(db):
    start = Barrier(6)

    def writer(number):
        start.wait()
        with closing(Store.open(db)) as store:
            for turn in range(10):
                record(store, [adjust(f"{number}-{turn}"), adjust(f"shared-{turn}")])

    with ThreadPoolExecutor(6) as threads:
        list(threads.map(writer, range(6)))

    with closing(Store.open(db)) as store:
        assert sorted(ids(store)) == sorted(
            f"{n}-{turn}" for n in [*range(6), "shared"] for turn in range(10)
        )
        assert len(chain.check(row.state for row in store.stored("strahd"))) == 70
        assert list(store.registry().campaigns) == ["strahd"]


def test_others_writes_are_reported_by_stream(store, other):
    record(store, [adjust("before")])
    seen = store.last_write()

    record(other, [adjust("a"), adjust("b")])
    record(other, [adjust("c")], "another")

    seen, versions = store.written_since(seen)
    assert versions == {"strahd": 3, "another": 1, STREAM: 2}
    assert store.written_since(seen) == (seen, {})


def test_a_token_is_known_everywhere_until_revoked_and_is_never_stored(store, other):
    token = store.issue_token("strahd", "viewer")
    known = other.token(token)

    other.revoke_token(token_hash(token))

    assert (known.campaign, known.role, store.token(token)) == ("strahd", "viewer", None)
    stored = [json.loads(row.state) for row in store.stored(STREAM)]
    assert token_hash(token) in str(stored) and token not in str(stored)


@pytest.mark.parametrize(
    ("change", "sentence"),
    [
        ("DELETE FROM {events}", "Entry 2 of 'strahd' is missing or moved"),
        ("UPDATE {events} SET state = 'torn'", "Entry 2 of 'strahd' is damaged"),
    ],
)
def test_a_damaged_campaign_is_named_and_the_others_play_on(db, store, other, change, sentence):
    record(store, [adjust("a"), adjust("b"), adjust("c")])

    tamper(db, f"{change} WHERE originator_id = 'strahd' AND originator_version = 2")

    with pytest.raises(StoreError, match=sentence):
        other.campaign("strahd")
    assert record(other, [adjust("a")], "another")[0].position == 1
