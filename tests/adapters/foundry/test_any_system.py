"""What the reader makes of a system that it has no file for, and of typed rolls in any system."""

import json
from urllib.parse import quote

import pytest

from momentum_adapters import foundry
from momentum_adapters.foundry import reasons
from momentum_adapters.saved import read_saved
from tests.support.foundry_chat import dice_of, die, dnd5e, message, read_one, roll, shown, summed
from tests.support.foundry_worlds import write_lines

D8, D100 = summed(die(5, faces=8), 2), summed(die(71, faces=100))


def totals(document, system="homebrew"):
    return [(each.kind, each.total) for each in foundry.read(document, system)]


def link(thrown):
    return f'<a class="inline-roll inline-result" data-roll="{quote(json.dumps(thrown))}"><i></i>0</a>'


def old_school(title, face, result=""):
    return message(
        content=f'<div class="ose chat-card"><h2>{title}</h2>{result}{shown(face, total=face)}</div>'
    )


@pytest.mark.parametrize(
    ("formula", "total", "counts"),
    [
        ("1d20 + 5", 23, True),
        ("1d20 + 5", 2318, False),
        ("1d20 + 5", 22, False),
        ("2d20kh + 3[Dexterity] +  - 1 + 1d4", 24, True),
        ("2d20kh + 3[Dexterity] +  - 1 + 1d4", 25, False),
        ("1d20 - 1d4", 19, False),
        ("(1d20 + 5) * 2", 46, True),
    ],
)
def test_a_total_must_be_one_that_the_formula_can_give(formula, total, counts):
    reading = read_one(dnd5e("skill", roll(18, total) | {"formula": formula}))

    if counts:
        assert reading.total == total
    else:
        assert (reading.reason, reading.unread) == (reasons.IMPOSSIBLE, "dnd5e")


def test_a_bonus_that_is_in_the_terms_alone_counts():
    assert read_one(message(summed(18, 5) | {"formula": "1d20"})).total == 23


@pytest.mark.parametrize("total", ['23<span class="die-icon">18</span>', "<b>23</b><i>18</i>"])
def test_a_badge_is_no_part_of_a_drawn_total(total):
    assert read_one(message(content=shown(18, total=total)), "homebrew").total == 23


def test_a_drawn_total_that_no_die_can_give_is_unread():
    assert read_one(message(content=shown(18, total=2318)), "homebrew").unread == "homebrew"


@pytest.mark.parametrize(
    ("document", "system"),
    [
        (message(summed(1)), "dragonbane"),
        (old_school("Strength check", 1), "ose"),
        (old_school("Stärke", 15, '<div class="roll-fail"><b>Fehlschlag</b> (12)</div>'), "a-fork"),
        (message(summed(3), system={"success": True, "target": 12}), "homebrew"),
        (message(summed(20), flags={"homebrew": {"test": {"isSuccess": False, "target": 12}}}), "homebrew"),
        (message(summed(3, rollUnder=True)), "homebrew"),
        (message(summed(3), flags={"homebrew": {"RollType": "LuckCheckRollUnder"}}), "homebrew"),
        (message(summed(3), flavor="Dexterity (roll under 12)"), "dnd5e"),
        (message(roll(3, 1) | {"formula": "1d20cs<=12"}), "dnd5e"),
    ],
)
def test_a_roll_under_test_is_ignored(document, system):
    reading = read_one(document, system)

    assert (reading.reason, reading.unread) == (reasons.ROLL_UNDER, None)


@pytest.mark.parametrize(
    ("document", "system", "kind"),
    [
        (old_school("Death Save", 15, '<div class="roll-success">Success (12)</div>'), "ose", "save"),
        (old_school("Attacks with Mace", 4), "ose", "attack"),
        (message(summed(20), system={"success": True, "target": 25}), "homebrew", "check"),
        (message(summed(1, 15), system={"success": False, "target": 12}), "homebrew", "check"),
        (message(summed(3, rollUnder=False)), "homebrew", "check"),
    ],
)
def test_a_roll_over_test_still_counts(document, system, kind):
    assert read_one(document, system).kind == kind


@pytest.mark.parametrize(
    "rolls",
    [
        [D100, summed(20)],
        [roll(20, 91) | {"terms": [die(20), die(71, faces=100)]}],
        [roll(20, 25) | {"terms": [die(20), *(die(1, faces=size) for size in (4, 6, 8, 10, 12))]}],
        [summed(die(1, faces=size)) for size in (4, 6, 8, 10, 12, 20)],
    ],
)
def test_a_d20_among_odd_dice_is_no_test(rolls):
    assert read_one(message(*rolls)).reason == reasons.ODD_DICE


def test_a_pool_that_only_bundles_rolls_has_the_d20s_own_total():
    bundle = {"terms": [{"class": "PoolTerm", "rolls": [summed(9, 2), D8]}], "total": 18}

    assert read_one(message(bundle)).total == 11


@pytest.mark.parametrize(
    ("content", "kind", "label", "bare"),
    [
        ("<header><img><h3>Lockpicking</h3></header>", "check", "Lockpicking", False),
        ('<div class="chat-title">Will Save</div>', "save", "Will Save", False),
        (shown(9, total=11), "check", None, True),
    ],
)
def test_a_heading_may_be_in_the_card(content, kind, label, bare):
    reading = read_one(message(summed(9, 2), content=content), "homebrew")

    assert (reading.kind, reading.label, reading.bare) == (kind, label, bare)


def test_an_attack_stays_one_whatever_its_item_is_called():
    document = message(
        summed(9, 2, type="attack"), summed(7, type="damage"), content="<h3>Healing Blade</h3>"
    )

    assert totals(document) == [("attack", 11)]


@pytest.mark.parametrize(
    ("document", "system", "expected"),
    [
        (message(summed(9, 2), D8, summed(9, 2)), "dnd5e", [("check", 11)] * 2),
        (
            dnd5e("attack", summed(9, 2, "D20Roll"), summed(4, 2, "D20Roll")),
            "dnd5e",
            [("attack", 11), ("attack", 6)],
        ),
        (
            message(
                summed(9),
                summed(4),
                flags={"lancer": {"attackData": {"targets": []}}},
                content="<h3>Pike</h3>",
            ),
            "lancer",
            [("attack", 9), ("attack", 4)],
        ),
        (
            message(content=f"<h3>Bite - Attack Roll</h3>{shown(9, total=11)}{shown(4, total=6)}"),
            "dnd5e",
            [("attack", 11), ("attack", 6)],
        ),
        (
            message(summed(20), summed(4, flavor="Critical Confirmation"), flavor="Attack"),
            "homebrew",
            [("attack", 20)],
        ),
        (message(summed(9), summed(4), content="<h3>Climb</h3>"), "homebrew", [("check", 9)]),
    ],
)
def test_several_d20s_in_one_message(document, system, expected):
    assert totals(document, system) == expected
    assert len({each.id for each in foundry.read(document, system)}) == len(expected)


def test_a_roll_shown_again_with_a_bonus_counts_once():
    first = summed(9, 2)
    again = first | {"formula": "1d20 + 2 + 1d10", "terms": [*first["terms"], die(4, faces=10)], "total": 15}

    assert totals(message(first, again)) == [("check", 11)]


def test_inline_rolls_go_by_the_words_before_them():
    content = f"Attack: {link(summed(9, 2))} for {link(D8)}<br>Will save {link(summed(4, 1))}"

    readings = foundry.read(message(content=content), "homebrew")

    assert [(*dice_of(each), each.label) for each in readings] == [
        ("attack", 9, 11, None, "Attack"),
        ("save", 4, 5, None, "Will save"),
    ]


@pytest.mark.parametrize(
    "content",
    [
        f"Damage: {link(summed(9))}",
        f"Initiative {link(summed(9))}",
        f"Sword {link(D8)} Cannon {link(summed(9))}",
        f'<div class="card-content">It lasts {link(summed(9))} days.</div>',
        '<a class="inline-result" data-roll="%7B">9</a>',
        pytest.param("inline-result <a " + 'data-roll="' * 100_000, id="a link with no end"),
    ],
)
def test_an_inline_d20_that_is_no_test(content):
    assert read_one(message(content=content)).unread is None


@pytest.mark.parametrize(
    ("document", "unread"),
    [
        (message(content=shown(9, total=11) * 2), "homebrew"),
        (
            message(flags={"clock": {"time": 1}, "dice-box": {"kept": json.dumps(summed(9))}}),
            "homebrew with dice-box",
        ),
        (message(system={"result": summed(9)}), "homebrew"),
        (message(summed(die(4, 15))), None),
        (message(content='Roll a d20 <i class="fas fa-dice-d20"></i> 2 times'), None),
    ],
)
def test_a_d20_that_cannot_be_read_is_named_by_its_system_and_module(document, unread):
    assert read_one(document, "homebrew").unread == unread


def test_an_import_counts_each_unread_message_once(tmp_path):
    missed = message(system={"result": summed(9)}, _stats={"systemId": "homebrew"})
    chat = [missed, missed, missed | {"_id": "m2"}, missed | {"_id": "m3"}, message(summed(9), id="m3")]

    assert read_saved(write_lines(tmp_path / "chat.jsonl", chat)).unread == {"homebrew": 2}
