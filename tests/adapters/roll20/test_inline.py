import pytest

from momentum_adapters import roll20
from momentum_adapters.readings import Dice
from momentum_adapters.roll20 import reasons
from tests.support.roll20_chat import Roll, d, d20, read_both, read_one, said

DAMAGE = Roll("1d8", 5, d(8, 5))


@pytest.mark.parametrize(
    ("text", "kind", "label"),
    [
        ("Perception: $[[0]]", "check", "Perception"),
        ("braces against the door $[[0]] (Strength Check)", "check", "Strength"),
        ("$[[0]] (Saving Throw)", "save", "Saving Throw"),
        ("Longsword\nAttack: $[[0]] for $[[1]] damage", "attack", "Longsword"),
        ("$[[0]] vs AC, damage $[[1]]", "attack", "vs AC"),
        ("Wisdom save\n$[[0]]", "save", "Wisdom save"),
        ("$[[0]] damage $[[1]]", "check", None),
    ],
)
def test_the_words_beside_an_inline_d20_say_what_it_is(text, kind, label):
    test = read_one(said(text, d20(12, 4), DAMAGE))

    assert (test.kind, test.label, test.die, test.total) == (kind, label, 12, 16)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("$[[0]] (Initiative)", reasons.INITIATIVE),
        ("Fireball damage $[[0]]", reasons.DAMAGE),
        ("Momentum: Mira rolled $[[0]]", reasons.TALK),
    ],
)
def test_an_inline_d20_that_is_no_test_is_ignored(text, reason):
    assert read_one(said(text, d20(12))).reason == reason


def test_talk_that_looks_like_a_roll_is_talk():
    assert read_one(said("rolling 1d20 = 20")).reason == reasons.TALK


def test_each_further_test_has_an_id_of_its_own():
    chat = said("Attack $[[0]]\nAttack $[[1]]", d20(3, 5), d20(18, 5))

    tests = read_both(chat)

    assert [(test.id, test.die) for test in tests] == [(f"roll20:{chat.id}", 3), (f"roll20:{chat.id}:2", 18)]


@pytest.mark.parametrize("between", [" | ", " or ", " (adv: "])
def test_a_second_die_beside_the_first_is_kept_for_a_switch(between):
    test = read_one(said(f"Stealth $[[0]]{between}$[[1]]", d20(3, 5), d20(18, 5)))

    assert (test.die, test.other) == (3, Dice(18, 23))


@pytest.mark.parametrize("between", [" / ", ", ", " "])
def test_the_unnamed_d20s_after_an_attack_on_its_line_are_attacks(between):
    text = "Full attack " + between.join(f"$[[{n}]]" for n in range(3))

    tests = read_both(said(f"{text}\n$[[3]]", d20(12, 11), d20(20, 6), d20(1, 1), d20(7)))

    assert [(test.kind, test.die, test.bare) for test in tests] == [
        *(("attack", die, False) for die in (12, 20, 1)),
        ("check", 7, True),
    ]


@pytest.mark.parametrize("whose", ["vs Troll's", "against the troll’s Athletics:"])
def test_an_opponents_d20_is_the_number_to_reach_and_not_the_speakers_roll(whose):
    test = read_one(said(f"Grapple $[[0]] {whose} $[[1]]", d20(12, 3), d20(20, 4)))

    assert (test.die, test.dc) == (12, 24)


def test_a_roll_to_confirm_a_critical_is_no_second_attack():
    assert read_one(said("Attack $[[0]] confirm $[[1]]", d20(20, 5), d20(2, 5))).die == 20


def test_a_roll_that_is_shown_twice_counts_once():
    assert len(roll20.read(said("Stealth $[[0]], I repeat: $[[0]]", d20(9)).fed)) == 1


def test_a_table_of_d20s_is_ignored():
    text = "\n".join(f"Goblin: $[[{n}]]" for n in range(21))

    assert read_one(said(text, *[d20(5)] * 21)).reason == reasons.TOO_MANY


def test_rolls_that_firebase_turned_into_a_map_are_found():
    fed = said("$[[1]]", DAMAGE, d20(9)).fed
    fed["inlinerolls"] = {"1": fed["inlinerolls"][1]}

    assert roll20.read(fed)[0].die == 9


def test_a_tooltip_that_was_hovered_over_is_still_read():
    drawn = said("$[[0]]", d20(9)).drawn
    drawn["html"] = drawn["html"].replace(" title=", ' title="" original-title=')

    assert roll20.read(drawn)[0].die == 9


def test_a_line_for_a_mod_script_is_ignored():
    assert roll20.read(said("!power $[[0]]", d20(9), type="api").fed)[0].reason == reasons.SCRIPT
