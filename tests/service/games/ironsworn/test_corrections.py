"""Undo, amend and replay on moves and on what followed them."""

import pytest

from tests.support.ironsworn import GATHER, MISS, STRIKE, STRONG, WEAK, has
from tests.support.service import json_lines, read_lines


def test_undoing_a_move_takes_back_its_trade_its_reroll_and_gives_the_declaration_back(table):
    table.do("declare", character="kira", trade_blows="epic", risky_strike=True)
    table.move(STRONG, STRIKE, id="m")
    table.do("reroll", target="m", challenge=[1, 1])
    assert table.do("undo", targets=["m"])["withdrawn"] == ["m"]
    assert table.kira("health") == 5
    has(table.move(WEAK, STRIKE), harm_taken=3)


def test_a_burn_that_a_correction_makes_illegal_stands_flagged(table):
    table.do("adjust", character="kira", to=9, id="nine")
    table.move(MISS, id="m")
    table.do("burn", character="kira")
    has(table.then("undo", targets=["nine"]), flags=["burn_not_allowed"], reasons=["burned"], after=2)


def test_a_reroll_whose_declaration_is_undone_stands_flagged(table):
    table.do("declare", character="kira", risky_strike=True, id="d")
    table.move(STRONG, STRIKE, id="m")
    table.do("reroll", target="m", challenge=[1, 9])
    has(table.then("undo", targets=["d"]), flags=["reroll_not_allowed"], outcome="weak_hit", harm_dealt=4)


def test_undoing_a_reroll_returns_the_spirit_spent_on_it_and_allows_another(table):
    table.sheet(abilities=["risky_striker_3"])
    table.move(STRONG, STRIKE, risky_strike=True, id="m")
    table.do("reroll", target="m", challenge=[9, 9], id="r")
    table.do("ignore", target="m", dice=[True, True])
    has(table.then("undo", targets=["r"]), harm_dealt=3, flags=[])
    assert table.kira("spirit") == 5
    has(table.then("reroll", target="m", challenge=[1, 1]), harm_dealt=5)
    assert table.kira("spirit") == 5


def test_an_amended_move_keeps_its_place_and_later_moves_are_ruled_again(table):
    table.set(-3)
    table.move(MISS, GATHER, id="m")
    has(table.move([1, 3], action_die=3, id="later"), score=2)
    table.do("amend", targets=["m"], challenge=STRONG)
    has(table.ruling("later"), before=-1, score=5)


def test_an_amendment_keeps_to_the_kind_of_roll(table):
    table.move(MISS, id="action")
    table.move(MISS, progress=3, id="progress")
    assert "no 'progress'" in table.refusal("amend", targets=["action"], progress=9)[1]
    assert "no 'bonus'" in table.refusal("amend", targets=["progress"], bonus=9)[1]
    has(table.then("amend", targets=["progress"], progress=9), outcome="strong_hit")


def test_a_replay_takes_the_next_dice_of_the_same_kind_and_keeps_the_move(table):
    table.move(MISS, GATHER, id="m")
    table.do("replay", target="m", id="again")
    has(table.move(MISS, progress=9, id="vow"), entry="vow")
    has(table.move(STRONG), entry="m", outcome="strong_hit", after=4)
    has(table.then("undo", targets=["again"]), entry="m", outcome="miss", after=2)


@pytest.mark.parametrize("made_already", [False, True])
def test_a_replay_leaves_a_reroll_behind_with_the_old_dice_until_it_is_undone(table, made_already):
    table.sheet(abilities=["risky_striker_3"])
    table.move(STRONG, STRIKE, risky_strike=True, id="m")
    table.do("reroll", target="m", challenge=[10, 10])
    table.do("ignore", target="m", dice=[True, False])

    if made_already:
        table.move(STRONG, id="new")
        table.do("replay", target="m", id="again", **{"with": "new"})
    else:
        table.do("replay", target="m", id="again")
        table.move(STRONG)

    has(table.ruling("m"), outcome="strong_hit", reasons=[], flags=[])
    assert table.kira("spirit") == 5
    has(table.then("reroll", target="m", challenge=[9, 8], id="anew"), outcome="miss", flags=[])
    table.do("undo", targets=["anew", "again"])
    has(table.ruling("m"), outcome="weak_hit", match=True)
    assert table.kira("spirit") == 4


def test_a_blind_move_changes_nothing_and_shows_nothing_until_released(table):
    table.set(9)
    table.viewer_saw.clear()
    has(table.move(WEAK, GATHER, secret=True, id="m"), outcome="held", after=9)
    assert "blind roll" in table.refusal("burn", character="kira", target="m")[1]
    assert table.viewer_saw == []
    has(table.then("amend", targets=["m"], secret=False), outcome="weak_hit", after=10)


def test_a_fight_reads_back_from_disk_with_its_declaration_first(momentum):
    dice = {"character": "kira", "action_die": 4, "bonus": 2, "challenge": STRONG, "move": STRIKE}
    commands = [
        {"type": "rules", "set": {"game": "ironsworn"}},
        {"type": "sheet", "character": "kira", "abilities": ["risky_striker_3"]},
        {"type": "adjust", "character": "kira", "to": 9},
        {"type": "declare", "character": "kira", "trade_blows": "epic", "risky_strike": True},
        {"type": "move", **dice},
        {"type": "reroll", "target": "#5", "challenge": [8, 10]},
        {"type": "ignore", "target": "#5", "dice": [False, True]},
        {"type": "burn", "character": "kira"},
    ]
    momentum("apply", "saga", "-", input=json_lines({"id": f"c{n}", **c} for n, c in enumerate(commands)))

    log = read_lines(momentum("log", "saga", "--json").stdout)
    assert [row["type"] for row in log] == [command["type"] for command in commands]
    has(log[4]["then"], score=6, harm_dealt=4, after=9)
    has(log[4]["now"], score=9, harm_dealt=6, harm_taken=3, after=2)
    assert "deals 6 harm, takes 3" in momentum("log", "saga").stdout
    (status,) = read_lines(momentum("status", "saga", "--json").stdout)
    has(status["characters"][0], momentum=2, health=2, spirit=4)
