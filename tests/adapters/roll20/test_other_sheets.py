import pytest

from momentum_adapters import roll20
from momentum_adapters.readings import Dice
from momentum_adapters.roll20 import reasons
from tests.support.roll20_chat import Roll, card, d, d20, default_card, div, number, read_both, read_one

DAMAGE = Roll("1d8", 5, d(8, 5))


def power(name, fields, rows, *rolls):
    drawn = "".join(f"<tr><td>{row}</td></tr>" for row in rows)
    return card(
        "dnd4epower", {"name": name} | fields, f"<table><tr><th>{name}</th></tr>{drawn}</table>", *rolls
    )


def test_a_4e_power_is_an_attack_with_no_dc():
    fields = {"attack": "$[[0]] vs Reflex", "damage": "$[[1]]"}

    test = read_one(power("Cleave", fields, ["Attack: $[[0]] vs Reflex", "Hit: $[[1]]"], d20(11, 7), DAMAGE))

    assert (test.kind, test.label, test.die, test.total, test.dc) == ("attack", "Cleave", 11, 18, None)


def test_a_4e_power_counts_only_the_targets_that_were_asked_for():
    fields = {
        "attack": "$[[0]]",
        "multiattack2": "$[[1]]",
        "multiattack3": "$[[2]]",
        "multiattacktoggle": "$[[3]]",
    }
    rows = ["Attack: $[[0]]", "Attack 2: $[[1]]"]

    tests = read_both(power("Burst", fields, rows, d20(3), d20(9), d20(20), number(2)))

    assert [test.die for test in tests] == [3, 9]


def test_a_4e_skill_on_a_power_card_is_a_check():
    test = read_one(power("Thievery", {"effect": "$[[0]]"}, ["Effect: $[[0]]"], d20(11, 7)))

    assert (test.kind, test.label) == ("check", "Thievery")


@pytest.mark.parametrize(
    ("title", "row", "reading"),
    [
        ("Old Tam rolled an Ability Check!", "Strength", ("check", "Strength", 16)),
        ("Old Tam attacks with Spear!", "to hit", ("attack", "Spear", None)),
    ],
)
def test_knave_names_the_character_in_a_sentence(title, row, reading):
    test = read_one(default_card(title, {row: "$[[0]]"}, d20(12, 3)))

    assert (test.speaker.name, test.kind, test.label, test.dc) == ("Old Tam", *reading)


def test_knave_damage_is_ignored():
    chat = default_card("Old Tam hits with Spear!", {"dealing": "$[[0]]"}, DAMAGE)

    assert read_one(chat).reason == reasons.DAMAGE


@pytest.mark.parametrize(
    ("title", "rows", "kind", "label"),
    [
        ("Bite", {"Accuracy": "$[[0]] vs 12", "Damage": "$[[1]]"}, "attack", "Bite"),
        ("Skill", {"Arcane Theory:": "$[[0]]"}, "check", "Arcane Theory"),
        ("Constitution save", {"Result": "$[[0]]"}, "save", "Constitution save"),
    ],
)
def test_the_default_template_is_read_by_its_words(title, rows, kind, label):
    test = read_one(default_card(title, rows, d20(12, 3), DAMAGE))

    assert (test.kind, test.label, test.total, test.bare) == (kind, label, 15, False)


def test_initiative_on_the_default_template_is_ignored():
    assert read_one(default_card("Initiative", {"Result": "$[[0]]"}, d20(12))).reason == reasons.INITIATIVE


@pytest.mark.parametrize(
    ("header", "type", "kind"),
    [("Athletics", "Skill", "check"), ("Fortitude", "Saving Throw", "save"), ("Rapier", "Attack", "attack")],
)
def test_an_unknown_sheet_gives_its_first_d20(header, type, kind):
    fields = {"charactername": "Mira", "header": header, "roll01": "$[[0]]", "roll01_type": type}
    fields |= {"roll02": "$[[1]]"}
    drawn = (
        div("charactername", "Mira")
        + div("header", header)
        + div("row", type, " $[[0]]")
        + div("row", "$[[1]]")
    )

    test = read_one(card("rolls", fields, drawn, d20(12, 9), d20(20, 4), who="Ann"))

    assert (test.speaker.name, test.kind, test.label, test.die, test.other) == (
        "Mira",
        kind,
        header,
        12,
        None,
    )


@pytest.mark.parametrize(("mode", "die", "other"), [("always", 3, Dice(18, 20)), ("advantage", 18, None)])
def test_an_unknown_sheet_may_roll_two(mode, die, other):
    fields = {"rname": "Survival", "r1": "$[[0]]", "r2": "$[[1]]", mode: 1}
    drawn = (
        div("grey" if mode == "advantage" else "adv", "$[[0]]")
        + div("adv", "$[[1]]")
        + div("label", "SURVIVAL")
    )

    test = read_one(card("skill", fields, drawn, d20(3, 2), d20(18, 2)))

    assert (test.label, test.die, test.other) == ("Survival", die, other)


@pytest.mark.parametrize("bonus", [11, 6], ids=["hasted", "iterative"])
def test_each_attack_of_a_full_attack_counts_and_no_confirmation_does(bonus):
    fields = {"name": "Falchion", "attack": "$[[0]]", "damage": "$[[1]]", "crit_confirm": "$[[2]]"}
    fields |= {"attack2": "$[[3]] vs AC 18", "damage2": "$[[1]]"}
    rows = [
        "Falchion",
        "Attack $[[0]]",
        "Damage $[[1]]",
        "Confirm the attack $[[2]]",
        "2nd Attack $[[3]] vs AC 18",
    ]
    rolls = d20(20, 11), DAMAGE, d20(2, 11), d20(9, bonus)
    chat = card("pf_attack", fields, "".join(div("row", row) for row in rows), *rolls)

    first, second = read_both(chat)

    assert (first.die, first.dc, first.other) == (20, None, None)
    assert (second.id, second.kind, second.die, second.dc) == (f"{first.id}:2", "attack", 9, 18)


@pytest.mark.parametrize(
    ("fields", "dice"),
    [
        ({"roll": "$[[0]]", "type": "attack", "roll1": "$[[1]]", "roll1dmg1": "3"}, [4, 9]),
        ({"attack1": "$[[0]]", "attack2": "$[[1]]"}, [4, 9]),
        ({"attack1": "$[[0]]", "attack2": "$[[1]]", "fullattackflag": "$[[2]]"}, [4]),
        ({"attack1": "$[[0]]", "attack2": "$[[3]]"}, [4]),
    ],
    ids=["with its own damage", "with its own bonus", "switched off", "a second die"],
)
def test_a_later_d20_is_an_attack_only_where_the_card_makes_it_one(fields, dice):
    chat = card("pc", {"name": "Axe"} | fields, "", d20(4, 6), d20(9, 1), number(0), d20(15, 6))

    assert [test.die for test in roll20.read(chat.fed)] == dice
