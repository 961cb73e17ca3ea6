"""Estimates that are kept in step one entry at a time must equal those of a fresh load."""

from random import Random

import pytest
from msgspec.structs import replace

from momentum_service.games.d20.rules import estimates
from momentum_service.ledger.campaign import Campaign
from momentum_service.ledger.ruleset import Clue
from tests.support.table import Table


@pytest.fixture
def short_searches(monkeypatch):
    """So that a short game reaches the end of every kind of search."""
    attacks, saves = (replace(topic, before=4, after=3) for topic in (estimates.ATTACKS, estimates.SAVES))
    known = {kind: replace(topic, before=3) for kind, topic in estimates.KNOWN.items()}
    monkeypatch.setattr(estimates, "ATTACKS", attacks)
    monkeypatch.setattr(estimates, "SAVES", saves)
    monkeypatch.setattr(estimates, "KNOWN", known)
    for kind, topic in (("attack", attacks), ("save", saves)):
        monkeypatch.setitem(estimates.TOPICS, kind, (topic, known[kind]))
        monkeypatch.setitem(estimates._WITHOUT_DC, kind, Clue((topic,)))


def any_command(random, campaign):
    recent = [entry.id for entry in campaign.entries[1:][-random.choice([1, 8]) :]]
    target = {"targets": random.sample(recent, min(1, len(recent)))}
    roll = {
        "type": "roll",
        "character": random.choice(["mira", "tor", "yara"]),
        "kind": random.choice(["attack", "attack", "save"]),
        "label": random.choice(["Dexterity", "Wisdom"]),
        "die": 10,
        "total": 14,
        "dc": random.choice([None, None, random.randint(5, 25)]),
        "secret": random.random() < 0.15,
    }
    corrections = [
        {"type": "undo", **target},
        {"type": "amend", "dc": random.choice([None, random.randint(5, 25)]), **target},
        {"type": "amend", "character": "tor", **target},
        {"type": "amend", "secret": random.random() < 0.5, **target},
        {"type": "end_fight"},
    ]
    return random.choice([roll] * 7 + corrections)


@pytest.mark.parametrize("seed", range(12))
def test_live_estimates_equal_a_reloads_wherever_a_search_stops(seed, short_searches):
    random, table, bases = Random(seed), Table(), set()
    table.do("rules", set={"estimate_dcs": True})
    for _ in range(120):
        table.wait(random.choice([0, 0, 0, 1, 70, 1000]))
        table.send(any_command(random, table.campaign), preview=random.random() < 0.2)

        steps = list(table.campaign.rulings.steps())
        assert steps == list(Campaign(table.campaign.entries).rulings.steps())
        bases.update(step.effective.estimate.basis for _, step in steps if step.effective.estimate)

    assert bases == {"roll", "median"}


def test_a_search_follows_an_end_of_the_fight_that_is_undone_and_redone():
    table = Table()
    table.do("rules", set={"estimate_dcs": True})
    table.roll(kind="attack", id="open")
    table.do("end_fight", id="end")
    table.do("amend", targets=["open"], total=12)  # its search now stops at that end
    table.do("undo", id="slip", targets=["end"])
    table.roll(kind="attack", dc=16)
    assert table.campaign.rolls.step("open").effective.estimate.dc == 16

    table.do("undo", targets=["slip"])
    assert table.campaign.rolls.step("open").effective.estimate is None
