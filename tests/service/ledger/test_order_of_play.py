"""Entries that go before others: the fold must equal that of a log which arrived in the order of play."""

from random import Random

import pytest
from msgspec.structs import replace

from momentum_service.ledger import fold
from momentum_service.ledger.campaign import Campaign
from tests.support.random_play import RandomPlay
from tests.support.table import Table

PLACED = ("roll", "adjust", "condition", "rules", "end_session")  # these name no other entry


def as_ruled(campaign):
    steps = [(campaign[position].id, step) for position, step in campaign.rulings.steps()]
    spans = (*campaign.sessions(), *campaign.sessions(public=True))
    sessions = [(each.number, campaign[each.first].id, campaign[each.last].id) for each in spans]
    return steps, list(campaign.states.items()), campaign.rules, sessions


def rearranged(campaign):
    played = (campaign[position] for position in campaign.order.after(0))
    return Campaign(replace(entry, position=n, before=None) for n, entry in enumerate(played, start=1))


@pytest.mark.parametrize("seed", range(12))
def test_entries_placed_anywhere_are_ruled_as_if_they_had_come_in_that_order(seed, monkeypatch):
    monkeypatch.setattr(fold, "STRIDE", 4)
    random, table, log = Random(seed), Table(), {}
    play, campaign = RandomPlay(random), table.campaign
    table.do("rules", set={"estimate_dcs": seed % 3 > 0})
    for _ in range(50):
        table.wait(random.choice([700, 700, 700, 90_000]))
        was, version = as_ruled(campaign), campaign.version
        for command in (play.next(log) for _ in range(random.randint(1, 3))):
            if command["type"] in PLACED and campaign.version > 1 and random.random() < 0.6:
                campaign.seek(random.randint(2, version) if version > 1 else 0)
            else:
                campaign.seek()
            table.send(command, preview=True)
            table.wait(700)
            if table.send(command)["type"] == "accepted":
                log[command["id"]] = command
        campaign.seek()
        assert as_ruled(campaign) == as_ruled(Campaign(campaign.entries)) == as_ruled(rearranged(campaign))

        follower = Campaign(campaign.entries[:version])
        follower.extend(campaign.entries[version:])
        assert as_ruled(follower) == as_ruled(campaign)
        follower.back_to(version)
        assert as_ruled(follower) == was
    assert any(entry.before for entry in campaign.entries)
