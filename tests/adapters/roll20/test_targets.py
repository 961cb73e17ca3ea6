"""A DC or an AC that is written with the roll, and rolls that the rule is not for."""

import pytest

from momentum_adapters import roll20
from momentum_adapters.roll20 import reasons
from tests.support.roll20_chat import (
    Roll,
    card,
    card_2024,
    comment,
    d,
    d20,
    default_card,
    div,
    number,
    read_both,
    read_one,
    said,
    typed,
)

BARE = Roll("1d20", 4, d(20, 4))


def with_words(words):
    return typed(Roll(f"1d20+5 {words}", 17, d(20, 12), "+5", comment(f" {words}")))


@pytest.mark.parametrize("send", [with_words, lambda words: said(f"$[[0]] {words}", d20(12, 5))])
@pytest.mark.parametrize(
    ("words", "kind", "dc"),
    [
        ("stealth DC 15", "check", 15),
        ("stealth (dc15)", "check", 15),
        ("climb, DC: 15", "check", 15),
        ("Athletics vs. 15", "check", 15),
        ("stealth vs passive perception 15", "check", 15),
        ("DC 15 con save", "save", 15),
        ("death save DC 15", "save", 15),
        ("vs AC 15", "attack", 15),
        ("longbow, AC 15", "attack", 15),
        ("attack vs 15 AC", "attack", 15),
        ("attack vs the troll's 15", "attack", 15),
        ("vs Reflex 15", "attack", 15),
        ("attack vs goblin 12", "attack", None),
        ("attack vs 2 goblins", "attack", None),
        ("attack vs 2nd goblin", "attack", None),
        ("to hit, then a DC 13 Con save", "attack", None),
        ("arcana, or a DC 13 Wis save", "save", 13),
        ("stealth DC 0", "check", None),
        ("stealth DC 150", "check", None),
        ("athletics vs 1d20", "check", None),
    ],
)
def test_the_words_beside_a_roll_give_its_dc(send, words, kind, dc):
    test = read_one(send(words))

    assert (test.kind, test.dc) == (kind, dc)
    assert "15" not in (test.label or "")


@pytest.mark.parametrize(
    ("title", "rows", "dc"),
    [
        ("Climb", {"Roll": "$[[0]]", "DC": "15"}, 15),
        ("Climb", {"Difficulty": "$[[1]]", "Roll": "$[[0]]"}, 15),
        ("Climb", {"Roll": "$[[0]]", "Target": "$[[1]]"}, 15),
        ("Climb (DC $[[1]])", {"Roll": "$[[0]]"}, 15),
        ("Dexterity save", {"Roll": "$[[0]]", "Save DC": "15"}, 15),
        ("Pike", {"Attack": "$[[0]] vs Troll's $[[1]]", "Damage": "$[[2]]"}, 15),
        ("Pike", {"Attack": "$[[0]] vs AC $[[1]] for $[[2]]"}, 15),
        ("Pike", {"Attack": "$[[0]]", "Target AC": "15"}, 15),
        ("Pike", {"Attack": "$[[0]] vs AC for $[[2]]"}, None),
        ("Pike", {"Attack": "$[[0]] vs AC, damage $[[1]]"}, None),
        ("Pike", {"Attack": "$[[0]] vs AC for $[[1]] damage"}, None),
        ("Sting", {"Attack": "$[[0]]", "DC": "15", "Effect": "poisoned"}, None),
        ("Arcana", {"Roll": "$[[0]]", "Save DC": "15"}, None),
        ("Climb", {"Roll": "$[[0]]", "Note": "the wall is DC 15 when wet"}, None),
    ],
)
def test_a_card_gives_the_dc_that_is_the_rolls_own(title, rows, dc):
    assert read_one(default_card(title, rows, d20(12, 5), number(15), Roll("1d8", 5, d(8, 5)))).dc == dc


@pytest.mark.parametrize(
    ("text", "dcs"),
    [
        ("Stealth DC 15 $[[0]], Arcana DC 12 $[[1]]", [15, 12]),
        ("Attack $[[0]] vs AC 15 and attack $[[1]]", [15, None]),
        ("Stealth DC 15\n$[[0]]\nArcana DC 12\n$[[1]]", [15, 12]),
        ("Stealth $[[0]] | $[[1]] DC 15", [15]),
    ],
)
def test_each_roll_of_a_message_has_its_own_dc(text, dcs):
    assert [test.dc for test in read_both(said(text, d20(12, 5), d20(3, 5)))] == dcs


def test_an_unknown_sheet_gives_a_dc_in_a_field():
    drawn = div("header", "Climb") + div("row", "$[[0]]") + div("row", "DC 15")

    assert read_one(card("skill", {"name": "Climb", "roll": "$[[0]]", "dc": 15}, drawn, d20(12, 5))).dc == 15


@pytest.mark.parametrize(
    "chat",
    [
        with_words("roll under strength"),
        with_words("<= 12"),
        said("Sneaking $[[0]] ≤ $[[1]]", BARE, number(12)),
        said("$[[0]], needs 12 or less", BARE),
        said("$[[0]] vs STR $[[1]]", BARE, number(12)),
        default_card("Sneaking", {"Roll": "$[[0]]", "Skill level": "12"}, BARE),
        default_card("Sneaking", {"Roll": "$[[0]]", "Roll under": "12"}, BARE),
        default_card("Strength", {"Roll": "$[[0]]", "Target": "$[[1]]"}, BARE, number(12)),
        typed(Roll("1d20cs<1cf>20", 1, d(20, 1, customCrit=[{"comp": "<=", "point": 1}]))),
        typed(Roll("12-1d20", 8, "12-", d(20, 4))),
    ],
)
def test_a_roll_to_get_under_a_number_is_ignored(chat):
    assert read_one(chat).reason == reasons.ROLL_UNDER


EVERY_DIE = [Roll(f"1d{sides}", 2, d(sides, 2)) for sides in (4, 6, 8, 10, 12, 20)]


@pytest.mark.parametrize(
    "chat",
    [
        typed(Roll("1d20+1d100", 51, d(20, 1), "+", d(100, 50))),
        typed(
            Roll(
                "+".join(roll.formula for roll in EVERY_DIE),
                12,
                *(t for r in EVERY_DIE for t in (*r.terms, "+")),
                "0",
            )
        ),
        said("$[[0]] $[[1]] $[[2]] $[[3]] $[[4]] $[[5]]", *EVERY_DIE),
        said("$[[0]] $[[1]]", BARE, Roll("1d100", 50, d(100, 50))),
    ],
)
def test_a_d20_among_a_handful_of_dice_is_no_test(chat):
    assert read_one(chat).reason == reasons.HANDFUL


def test_an_attack_with_a_miss_chance_is_a_test():
    assert read_one(said("Attack $[[0]], concealment $[[1]]", d20(9), Roll("1d100", 50, d(100, 50)))).die == 9


@pytest.mark.parametrize(
    "chat",
    [
        typed(Roll("1d20+5", 2318, d(20, 18), "+5")),
        said("Stealth $[[0]]", Roll("1d20+5", 21, d(20, 18), "+5")),
        typed(Roll("1d20", 25, d(20, 25))),
        card_2024("Stealth", 18, 2318),
    ],
)
def test_a_total_that_the_dice_cannot_give_is_a_miss_and_no_roll(chat):
    ignored = read_one(chat)

    assert ignored.reason == reasons.IMPOSSIBLE
    assert ignored.unread.startswith("Roll20")


@pytest.mark.parametrize(
    "nameless", [{"name": None}, {"name": ""}, {"controlledby": "all"}, {"name": 7}, None]
)
def test_a_nameless_character_spoils_no_roll(nameless):
    assert roll20.read(typed(d20(9)).fed, {"characters": [nameless]})[0].die == 9


def test_an_impossible_total_is_a_miss_beside_a_roll_that_counts():
    test = read_one(said("Stealth $[[0]], Arcana $[[1]]", Roll("1d20+5", 21, d(20, 18), "+5"), d20(9)))

    assert (test.die, test.unread) == (9, "Roll20")
