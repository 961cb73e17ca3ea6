import pytest

from momentum_adapters import roll20
from momentum_adapters.roll20 import reasons
from tests.support.roll20_chat import ANN, Roll, comment, d, d20, group, read_one, said, typed

AT_LEAST_15 = {"comp": ">=", "point": 15}
FORMULAS = [
    (Roll("d20", 7, d(20, 7)), 7, 7, None),
    (Roll("1D20 - 2", -1, d(20, 1), "-2"), 1, -1, None),
    (Roll("1d4+1d20", 15, d(4, 1), "+", d(20, 14)), 14, 15, None),
    (Roll("{1d20+5}", 17, group([[d(20, 12), "+5"]], 17)), 12, 17, None),
    (Roll("{1d20+5}>15", 0, group([[d(20, 9), "+5"]], 14, success=AT_LEAST_15)), 9, 14, 15),
    (Roll("1d20>15", 1, d(20, 16, success=AT_LEAST_15)), 16, 16, 15),
    (Roll("1d20+5>15", 13, d(20, 8), "+5", comment(">15")), 8, 13, None),
    (Roll("1d20cs>19cf<2+4", 23, d(20, 19, customCrit=[{"comp": ">=", "point": 19}]), "+4"), 19, 23, None),
    (Roll("2d20kh1+3", 19, d(20, [4], 16), "+3"), 16, 19, None),
    (Roll("2d20kl", 4, d(20, 4, [16])), 4, 4, None),
    (Roll("3d20dl2", 18, d(20, [4], 18, [2])), 18, 18, None),
    (Roll("{1d20,1d20}kh1+2", 16, group([[d(20, 3)], [d(20, 14)]], [3], 14), "+2"), 14, 16, None),
    (Roll("{1d20+1,1d20+1}kl1", 4, group([[d(20, 3), "+1"], [d(20, 14), "+1"]], 4, [15]), ""), 3, 4, None),
    (Roll("{1d20,0d0+10}kh1+7", 17, group([[d(20, 1)], [d(0), "+10"]], [1], 10), "+7"), 10, 17, None),
    (Roll("1d20ro<1+2", 22, d(20, [1], 20, count=1), "+2"), 20, 22, None),
    (Roll("1d20!", 23, d(20, 20, 3, count=1)), 20, 23, None),
    (Roll("1d20+3[STR]+floor(5/2)", 15, d(20, 10), "+3+floor(5/2)"), 10, 15, None),
    (Roll("1d20+2.5", 12.5, d(20, 10), "+2.5"), 10, 12, None),
]


@pytest.mark.parametrize("send", [typed, lambda roll: said("$[[0]]", roll)], ids=["typed", "inline"])
@pytest.mark.parametrize(("roll", "die", "total", "dc"), FORMULAS, ids=[row[0].formula for row in FORMULAS])
def test_one_kept_d20_is_a_bare_check(send, roll, die, total, dc):
    test = read_one(send(roll))

    assert (test.kind, test.bare, test.die, test.total, test.dc) == ("check", True, die, total, dc)


@pytest.mark.parametrize(
    ("roll", "reason"),
    [
        (Roll("2d20+5", 22, d(20, 14, 3), "+5"), reasons.SEVERAL_D20S),
        (Roll("1d20+1d20", 17, d(20, 14), "+", d(20, 3)), reasons.SEVERAL_D20S),
        (Roll("1d200", 20, d(200, 20)), reasons.NO_D20),
        (Roll("2d10", 11, d(10, 9, 2)), reasons.NO_D20),
        (Roll("1d6 not a d20", 4, d(6, 4), comment(" not a d20")), reasons.NO_D20),
        (Roll("1d20<12", 1, d(20, 4, success={"comp": "<=", "point": 12})), reasons.ROLL_UNDER),
    ],
)
def test_other_dice_are_ignored_with_the_reason(roll, reason):
    assert read_one(typed(roll)).reason == reason


def with_words(words):
    return typed(Roll(f"1d20+5 {words}", 17, d(20, 12), "+5", comment(f" {words}")))


@pytest.mark.parametrize(
    ("words", "kind", "label", "dc"),
    [
        ("for stealth", "check", "Stealth", None),
        ("(lockpick)", "check", "Lockpick", None),
        ("str check", "check", "Strength", None),
        ("dex save", "save", "Dexterity save", None),
        ("death save", "save", "Death save", 10),
        ("2nd attack", "attack", "Attack", None),
        ("climb DC 15", "check", "Climb", 15),
        ("climb, needs 15", "check", "Climb, Needs", None),
    ],
)
def test_words_after_the_formula_name_the_roll_and_keep_no_number(words, kind, label, dc):
    test = read_one(with_words(words))

    assert (test.kind, test.label, test.dc, test.bare) == (kind, label, dc, False)


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("init", reasons.INITIATIVE),
        ("&{tracker}", reasons.INITIATIVE),
        ("falling damage", reasons.DAMAGE),
        ("wild magic", reasons.NO_TEST),
    ],
)
def test_words_can_say_that_a_d20_is_no_test(words, reason):
    assert read_one(with_words(words)).reason == reason


def test_a_roll_to_the_gm_is_like_any_other():
    chat = typed(d20(6, 1), type="gmrollresult")

    test = read_one(chat)

    assert (test.id, test.made_at, test.player) == (f"roll20:{chat.id}", chat.time, ANN)
    assert (test.total, test.secret, test.final) == (7, False, True)


@pytest.mark.parametrize("type", ["secretrollresult", "supersecretrollresult"])
def test_a_roll_hidden_from_its_roller_is_secret(type):
    [test] = roll20.read(typed(d20(6), type=type).fed)

    assert test.secret


def test_a_message_that_was_hidden_is_ignored():
    chat = typed(d20(6))
    fed = chat.fed | {"type": "hidden", "original_type": "rollresult"}
    drawn = {"id": chat.id, "html": chat.html().replace("message ", "message hidden-message ", 1)}

    assert [roll20.read(form)[0].reason for form in (fed, drawn)] == [reasons.HIDDEN] * 2
