"""A meter that is behind the score is owed the difference. Only a person's change moves the score."""

import pytest

from tests.support.ironsworn import (
    FACE_DANGER,
    MISS,
    STRIKE,
    STRONG,
    WEAK,
    IronswornTable,
    foundry_actor,
    foundry_move,
)


@pytest.fixture
def table():
    made = IronswornTable(None)
    made.send(foundry_actor())
    return made


def danger(table, name, meter, dice=STRONG, burned=False, **known):
    actor = {"_id": "kira", "name": "Kira", "type": "character", "known": known} if known else None
    return table.send(foundry_move(name, dice, FACE_DANGER, meter=meter, burned=burned), actor=actor)


def report(table, sheet, **known):
    """What the reply tells the shim to write."""
    reply = table.send(sheet, actor=sheet["actor"] | {"known": known})
    return {effect["stat"]: effect["value"] for effect in reply.get("effects", ())}


@pytest.mark.parametrize("known", [{}, {"watched": True}, {"momentum": 2}])
def test_three_rewards_that_were_never_written_add_up(table, known):
    for name in "abc":
        danger(table, name, 2, **known)

    assert (table.kira("momentum"), "adjust" in table.logged()) == (5, False)


def test_a_sheet_that_nobody_changed_is_given_what_it_is_owed(table):
    table.say("trade epic")
    table.send(foundry_move("strike", WEAK, STRIKE, meter=2))
    danger(table, "a", 2)
    before = table.logged()

    assert report(table, foundry_actor(), momentum=2, health=5, spirit=5) == {"momentum": 3, "health": 2}
    assert table.logged() == before


def test_each_meter_is_judged_by_itself(table):
    danger(table, "a", 2)

    assert report(table, foundry_actor(spirit=1), momentum=2, health=5, spirit=5) == {"momentum": 3}
    assert table.kira("momentum", "spirit") == (3, 1)


def test_a_click_that_nobody_watched_counts_once_and_later_rewards_are_still_owed(table):
    danger(table, "a", 6, momentum=2)
    danger(table, "b", 6, momentum=2, moves=["a"])

    assert report(table, foundry_actor(6), momentum=2, moves=["never sent", "b", "a"]) == {"momentum": 8}
    assert table.logged().count("adjust") == 1


def test_a_click_back_to_the_written_value_is_a_click(table):
    danger(table, "a", 6, momentum=2)

    assert report(table, foundry_actor(2), momentum=2, moves=["a"]) == {"momentum": 3}
    assert table.kira("momentum") == 3


def test_a_burn_that_nobody_watched_keeps_its_reward(table):
    danger(table, "a", 9, MISS, burned=True, momentum=2)

    assert report(table, foundry_actor(2), momentum=2, moves=["a"]) == {"momentum": 3}


def test_a_sheet_of_which_nothing_is_known_is_believed(table):
    danger(table, "a", 2)

    assert report(table, foundry_actor(2, health=1), moves=[]) == {}
    assert table.kira("momentum", "health") == (2, 1)


@pytest.mark.parametrize(("way_back", "momentum"), [("undo", 7), ("character", 6)])
def test_meters_that_were_clicked_in_retirement_stand_when_the_character_is_back(table, way_back, momentum):
    table.do("character", id="gone", character="kira", retired=True)
    clicked = table.send(foundry_actor(6, health=2))
    danger(table, "a", 6, watched=True)

    table.do(
        way_back, **({"targets": ["gone"]} if way_back == "undo" else {"character": "kira", "retired": False})
    )

    assert (clicked["characters"], "chat" in clicked) == ([], False)
    assert table.kira("momentum", "health") == (momentum, 2)
    owed = report(table, foundry_actor(6, health=2), momentum=6, health=2, spirit=5)
    assert owed == ({} if momentum == 6 else {"momentum": 7})
