"""A message's newest version stands, in whatever order its versions arrive."""

from itertools import permutations

import pytest

from momentum_service.ledger.campaign import Campaign
from tests.support.foundry_chat import MIRA, START, check
from tests.support.table import Table

ORDERS = list(permutations((1, 2, 3)))


def version(number, face=1, blind=False):
    stats = {"createdTime": START, "modifiedTime": START + number}
    message = check(1, face, blind=blind, whisper=["gm"] * blind) | {"_stats": stats}
    return {"type": "message", "source": "foundry", "system": "dnd5e", "message": message, "actor": MIRA}


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize("order", ORDERS)
def test_blind_revealed_and_blind_again_ends_held(table, order, restart):
    for number in order:
        entry = table.send(version(number, blind=number != 2))["id"]
        if restart:
            table.campaign = Campaign(table.campaign.entries)

    assert (table.ruling(entry)["outcome"], table.momentum()) == ("held", 12)


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize("order", ORDERS)
def test_a_die_that_was_changed_and_changed_back_ends_as_it_began(table, order, restart):
    for number in order:
        table.send(version(number, face=20 if number == 2 else 1))
        if restart:
            table.campaign = Campaign(table.campaign.entries)

    assert table.momentum() == 10


def test_versions_that_change_nothing_are_shown_nowhere(table):
    replies = [table.send(version(number)) for number in range(1, 20)]

    (row,) = table.ask("log")["rows"]
    table.send(version(19))

    first = Table()
    first.send(version(1))
    assert (row, table.viewer_saw) == (first.ask("log")["rows"][0], first.viewer_saw)
    assert table.campaign.version == 19
    assert all(reply["duplicate"] for reply in replies[1:])
