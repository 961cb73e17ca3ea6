"""What the ledger keeps between entries must equal what the log alone gives."""

from random import Random

import pytest
from msgspec.structs import replace

from momentum_service.ledger import sessions
from momentum_service.ledger.campaign import Campaign
from momentum_service.ledger.snapshot import snapshot
from momentum_service.protocol.limits import MAX_CONDITIONS
from momentum_service.views.history.records import record
from tests.support.random_play import RandomPlay
from tests.support.table import Table, plain


@pytest.mark.parametrize("seed", range(10))
def test_an_entry_is_undone_while_an_undo_of_it_counts_however_they_are_chained(seed):
    random, table = Random(seed), Table()
    table.roll(id="1")
    targets = {1: []}
    for position in range(2, 60):
        anywhere = random.sample(range(1, position), min(position - 1, random.randint(1, 2)))
        table.do("undo", targets=[str(random.randrange(1, position))], preview=True)
        targets[position] = [position - 1] if random.random() < 0.7 else anywhere
        table.do("undo", id=str(position), targets=list(map(str, targets[position])))

        undone = set()
        for undo in reversed(targets):
            undone.update(() if undo in undone else targets[undo])
        for campaign in (table.campaign, Campaign(table.campaign.entries)):
            assert set(filter(campaign.log.is_undone, targets)) == undone
            assert (campaign.rulings.step(1) is None) == (1 in undone)


def test_a_long_chain_of_undos_still_names_its_roll():
    table = Table()
    table.roll(20, dc=10, id="0")
    replies = [table.do("undo", id=str(n + 1), targets=[str(n)]) for n in range(1200)]

    assert [reply["summary"].split()[0] for reply in replies] == ["Undo", "Redo"] * 600
    assert (table.momentum(), table.campaign.imports.is_void(1201)) == (14, False)


def as_read(campaign):
    rows = [plain(record(campaign, entry)) for entry in campaign.entries]
    states = [campaign.party.states_at(entry.position) for entry in campaign.entries]
    return rows, states, list(campaign.sessions()), list(campaign.sessions(public=True)), campaign.rules


@pytest.mark.parametrize("seed", range(8))
def test_sessions_follow_corrections_and_a_snapshot_does_not(seed, monkeypatch):
    monkeypatch.setattr(sessions, "NEAR", 3)
    random, table, log, taken = Random(seed), Table(), {}, []
    play, campaign = RandomPlay(random), table.campaign
    for number in range(80):
        table.wait(random.choice([60, 60, 60, 60, 15_000, 90_000, -90_000]))
        table.send(play.next(log), preview=True)
        if table.send(command := play.next(log))["type"] == "accepted":
            log[command["id"]] = command
        reloaded = Campaign(campaign.entries)
        for public in (False, True):
            assert list(campaign.sessions(public)) == list(reloaded.sessions(public))
        if number % 20 == 10:
            taken.append((snapshot(campaign), reloaded))

    assert all(as_read(copy) == as_read(then) for copy, then in taken)


def cursed(table, number, active=True):
    return table.send(type="condition", character="mira", name=f"curse {number}", active=active)


def test_one_condition_too_many_is_refused_until_another_ends():
    table = Table()
    assert {cursed(table, number)["type"] for number in range(MAX_CONDITIONS)} == {"accepted"}

    refused = cursed(table, "more")
    assert (refused["code"], "100 conditions" in refused["message"]) == ("too_large", True)
    assert [cursed(table, *each)["type"] for each in ((0,), (1, False), ("more",))] == ["accepted"] * 3


def test_stored_play_past_the_limit_on_conditions_opens_whole_and_goes_on():
    table = Table()
    cursed(table, 0)
    first = table.campaign[1]
    table.campaign = Campaign(
        replace(first, position=n, id=f"old{n}", edition=1, event=replace(first.event, name=f"curse {n}"))
        for n in range(1, 151)
    )

    table.roll(20, dc=10)
    table.do("undo", targets=[cursed(table, 7, active=False)["id"]])
    assert (len(table.character()["conditions"]), cursed(table, "more")["code"]) == (150, "too_large")
