"""Cards with several d20s, from sheets that have no reader of their own."""

import pytest

from momentum_adapters import roll20
from tests.support.roll20_chat import card, d20, div, read_one

ROLLS = d20(4, 6), d20(17, 6), d20(9, 6), d20(2, 6)


@pytest.mark.parametrize(
    ("template", "fields"),
    [
        ("pc", {"type": "attack", "roll": "$[[0]]", "critconfirm": "$[[1]]", "roll1": "$[[2]]"}),
        ("npc", {"type": "attackdamage", "roll": "$[[0]]", "roll1": "$[[2]]", "critconfirm1": "$[[3]]"}),
        ("pf_attack", {"attack": "$[[0]]", "attack2": "$[[2]]"}),
        ("other", {"attack1": "$[[0]]", "attack2name": "Claw", "attack2": "$[[2]]"}),
    ],
)
def test_attacks_with_one_bonus_each_count(template, fields):
    tests = roll20.read(card(template, {"name": "Claws"} | fields, "", *ROLLS).fed)

    assert [(test.kind, test.die, test.unread) for test in tests] == [
        ("attack", 4, None),
        ("attack", 9, None),
    ]


@pytest.mark.parametrize(("label", "unread"), [("Swim", "Roll20, rolls"), ("Damage", None)])
def test_a_further_d20_is_unread_unless_the_card_calls_it_no_test(label, unread):
    fields = {"name": "Athletics", "climb": "$[[0]]", label.lower(): "$[[1]]"}
    drawn = div("name", "Athletics") + div("row", "Climb $[[0]]") + div("row", f"{label} $[[1]]")

    test = read_one(card("rolls", fields, drawn, d20(12, 9), d20(20, 4)))

    assert (test.die, test.unread) == (12, unread)


@pytest.mark.parametrize("name", ["Sword of Healing", "Save-Breaker"])
@pytest.mark.parametrize(
    ("template", "fields"),
    [
        ("pc", {"type": "attackdamage", "roll": "$[[0]]", "roll1": "$[[2]]"}),
        ("pf_attack", {"attack": "$[[0]]", "attack2": "$[[2]]"}),
    ],
)
def test_a_full_attack_is_one_whatever_its_weapon_is_called(template, fields, name):
    tests = roll20.read(card(template, {"name": name} | fields, "", *ROLLS).fed)

    assert [(test.kind, test.label, test.die) for test in tests] == [("attack", name, 4), ("attack", name, 9)]


def test_a_third_d20_with_the_same_bonus_is_unread():
    fields = {"name": "Athletics", "climb": "$[[0]]", "swim": "$[[1]]", "jump": "$[[2]]"}

    (test,) = roll20.read(card("rolls", fields, "", *ROLLS[:3]).fed)

    assert (test.die, test.unread) == (4, "Roll20, rolls")
