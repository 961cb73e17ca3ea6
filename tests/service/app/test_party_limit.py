"""A party that has reached its limit plays on, and takes no one new."""

import pytest
from msgspec.structs import replace

from momentum_service.ledger.campaign import Campaign
from momentum_service.protocol.limits import MAX_PARTY
from momentum_service.views.table.updates import Screen
from tests.support.table import Table

NEWCOMER = {"type": "roll", "id": "new", "character": "newcomer", "kind": "check", "die": 9, "total": 9}


@pytest.fixture
def full():
    table = Table(Screen.SCRIPT)
    table.roll(character="c0", id="r0")
    (first,) = table.campaign.entries
    table.campaign = Campaign(
        replace(first, position=n + 1, id=f"r{n}", event=replace(first.event, character=f"c{n}"))
        for n in range(MAX_PARTY - 1)
    )
    table.roll(character="last")
    return table


def test_one_more_is_refused_until_another_is_dropped(full):
    refused = full.send(NEWCOMER)
    assert (refused["code"], "2,000 characters" in refused["message"]) == ("too_large", True)
    assert full.campaign.version == len(full.campaign.states) == MAX_PARTY

    dropped = full.do("character", character="c0", tracked=False)
    assert full.send(NEWCOMER)["type"] == "accepted"
    assert full.send(type="undo", targets=[dropped["id"]])["code"] == "too_large"


def test_its_members_and_npcs_still_roll(full):
    assert full.roll(15, character="c0", dc=10)["rulings"][0]["reasons"] == ["beat_by_5"]
    assert full.send(NEWCOMER, npc=True)["type"] == "accepted"
