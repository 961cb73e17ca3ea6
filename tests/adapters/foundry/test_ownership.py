"""Foundry lets a player roll in the name of a character that is not theirs."""

import pytest

from momentum_adapters.foundry import read, reasons
from momentum_adapters.readings import D20Test, Ignored
from tests.support.foundry_chat import MIRA, check

OWNED = MIRA | {"players": {"ana": True, "ben": False}}


@pytest.mark.parametrize("actor", [OWNED, OWNED | {"type": "npc", "hasPlayerOwner": True}])
def test_a_roll_for_another_players_actor_does_not_count(actor):
    (reading,) = read(check(1, author="ben"), "dnd5e", actor)
    assert isinstance(reading, Ignored) and reading.reason == reasons.NOT_THEIRS


@pytest.mark.parametrize(
    ("author", "actor"),
    [("ana", OWNED), ("gwen", OWNED), ("ben", OWNED | {"type": "npc", "hasPlayerOwner": False})],
)
def test_the_owners_roll_a_gms_and_one_for_nobodys_monster_are_read(author, actor):
    (reading,) = read(check(1, author=author), "dnd5e", actor)
    assert isinstance(reading, D20Test)
