"""A click on a meter that is behind the score first pays off what the sheet is owed."""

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

KIRA = {"_id": "kira", "name": "Kira", "type": "character"}


@pytest.fixture
def table():
    """Kira has made two strong hits at 2, and her sheet has had neither reward."""
    made = IronswornTable(None)
    made.send(foundry_actor())
    for name in "ab":
        move(made, name, 2, watched=True)
    return made


def move(table, name, meter, dice=STRONG, burned=False, **known):
    frame = foundry_move(name, dice, FACE_DANGER, meter, burned=burned, _stats={"createdTime": 100})
    return table.send(frame, actor=KIRA | {"known": known})


def click(table, sheet, **known):
    return table.send(sheet, actor=sheet["actor"] | {"known": known})


@pytest.mark.parametrize(
    ("clicks", "momentum"), [([1], 3), ([1, 0], 2), ([3], 4), ([3, 4], 4), ([3, 4, 5], 5), ([6], 6)]
)
def test_a_click_down_is_a_cost_and_a_click_up_first_pays_off_the_rewards(table, clicks, momentum):
    for last, shown in zip([2, *clicks], clicks, strict=False):
        reply = click(table, foundry_actor(shown), momentum=last)

    written = [effect["value"] for effect in reply.get("effects", ())]
    assert (table.kira("momentum"), written) == (momentum, [momentum] * (momentum != shown))


def test_the_gm_is_told_what_was_made_of_it_but_not_of_an_ordinary_click(table):
    text = (
        "Kira's momentum was moved from 2 to 1 on the sheet, which should have shown 4 by then."
        " That counts on top, so it is now 3."
    )
    assert click(table, foundry_actor(1), momentum=2)["notices"] == [{"text": text, "to": "gm"}]
    (notice,) = click(table, foundry_actor(2), momentum=1)["notices"]
    assert notice["text"].endswith("Nothing counts twice, so it is now 3.")
    assert "notices" not in click(table, foundry_actor(2), momentum=3)


def test_a_click_whose_reply_was_lost_counts_once(table):
    sheet = foundry_actor(1) | {"id": "click"}
    for _ in range(2):
        click(table, sheet, momentum=2)

    assert table.kira("momentum") == 3


def test_a_cost_that_shows_only_on_the_next_moves_card_counts_too(table):
    reply = move(table, "c", 1, MISS, momentum=2)

    assert (table.kira("momentum"), len(reply["notices"])) == (3, 1)


@pytest.mark.parametrize(("shown", "health"), [(4, 2), (2, 2), (1, 1)])
def test_harm_that_is_owed_and_clicked_in_counts_once(table, shown, health):
    table.say("trade epic")
    table.send(foundry_move("strike", WEAK, STRIKE))

    click(table, foundry_actor(health=shown), momentum=2, health=5)

    assert table.kira("health") == health


def test_the_systems_burn_is_no_cost(table):
    click(table, foundry_actor(9), momentum=2)
    move(table, "c", 9, watched=True)
    move(table, "d", 9, MISS, watched=True)
    click(table, foundry_actor(2), momentum=9)

    (ruling,) = move(table, "d", 9, MISS, burned=True, watched=True)["rulings"]

    assert (ruling["score"], table.kira("momentum")) == (10, 3)


def test_a_card_from_before_the_record_says_nothing_of_the_meter(table):
    click(table, foundry_actor(2), momentum=4, since={"momentum": 100}, moves=["b", "a"])

    assert table.kira("momentum") == 2
