"""Harm, Trading Blows and Risky Strike."""

import pytest

from tests.support.ironsworn import (
    CLASH,
    ENDURE_HARM,
    FACE_DANGER,
    MISS,
    STRIKE,
    STRONG,
    WEAK,
    IronswornTable,
    has,
)

RANKS = ["troublesome", "dangerous", "formidable", "extreme", "epic"]


def risk(table, dice, faces, **fields):
    table.move(dice, STRIKE, risky_strike=True, id="m")
    return table.then("reroll", target="m", challenge=faces, **fields)


@pytest.mark.parametrize(
    ("move", "dice", "dealt"),
    [(STRIKE, STRONG, 3), (STRIKE, WEAK, 2), (STRIKE, MISS, 0), (CLASH, STRONG, 2), (CLASH, WEAK, 2)],
)
def test_harm_dealt(table, move, dice, dealt):
    has(table.move(dice, move), harm_dealt=dealt, harm_taken=0)


def test_harm_comes_from_the_move_or_else_the_sheet(table):
    table.sheet(harm=1)
    has(table.move(WEAK, STRIKE), harm_dealt=1)
    has(table.move(WEAK, STRIKE, harm=3), harm_dealt=3)


def test_a_clash_may_choose_harm(table):
    table.move(STRONG, CLASH, id="m")
    has(table.then("choose", target="m", options=[1]), harm_dealt=3, after=2)
    has(table.then("choose", target="m", options=[0]), harm_dealt=2, after=3)


@pytest.mark.parametrize(
    ("abilities", "taken"), [([], [1, 1, 2, 2, 3]), (["master_at_trading_blows_1"], [1, 1, 1, 1, 2])]
)
def test_a_trade_deals_one_more_and_takes_half_the_foes_harm(table, abilities, taken):
    for rank, harm in zip(RANKS, taken, strict=True):
        table.sheet(abilities=abilities, health=5)
        has(table.move(WEAK, CLASH, trade_blows=rank), harm_dealt=3, harm_taken=harm, after=2)
        assert table.kira("health") == 5 - harm


def test_a_miss_is_no_trade_until_it_is_burned_to_a_hit(table):
    table.sheet(abilities=["master_at_trading_blows_2"])
    table.set(8)
    has(table.move(MISS, STRIKE, trade_blows="epic"), harm_dealt=0, harm_taken=0, after=8)
    has(table.then("burn", character="kira"), outcome="weak_hit", harm_dealt=3, harm_taken=3, after=3)


def test_harm_that_health_cannot_absorb_comes_off_momentum(table):
    table.sheet(health=1)
    has(table.move(WEAK, STRIKE, trade_blows="epic"), harm_taken=3, after=0)
    table.set(-5)
    has(table.move(WEAK, STRIKE, trade_blows="epic"), after=-6, setback=2)
    assert table.kira("health") == 0


def test_gains_and_costs_are_summed_before_the_limits_hold(table):
    table.sheet(health=0, abilities=["master_at_trading_blows_2"])
    table.set(10)
    has(table.move(WEAK, STRIKE, trade_blows="dangerous"), after=10)


@pytest.mark.parametrize(("between", "score"), [([], 7), ([FACE_DANGER], 6), ([ENDURE_HARM], 6)])
def test_the_third_mastery_helps_only_the_very_next_move(table, between, score):
    table.sheet(abilities=["master_at_trading_blows_3"])
    table.move(WEAK, STRIKE, trade_blows="dangerous")
    for move in between:
        table.move(WEAK, move)
    has(table.move(WEAK, ENDURE_HARM), score=score)


def test_a_declaration_waits_for_the_next_strike_or_clash_and_is_then_spent(table):
    table.do("declare", character="kira", trade_blows="extreme")
    table.do("declare", character="kira", risky_strike=True)
    table.move(STRONG, FACE_DANGER)
    has(table.move(STRONG, STRIKE, id="m"), harm_taken=2)
    has(table.then("reroll", target="m", challenge=[1, None]), harm_dealt=5, harm_taken=2)
    has(table.move(STRONG, STRIKE, id="next"), harm_taken=0)
    assert table.refusal("reroll", target="next", challenge=[1, None])[0] == "reroll_not_allowed"


def test_a_declaration_can_be_taken_back_and_never_reaches_a_roll_already_made(table):
    table.move(STRONG, STRIKE, id="m")
    table.do("declare", character="kira", trade_blows="epic", risky_strike=True)
    assert "before the roll" in table.refusal("reroll", target="m", challenge=[1, 1])[1]
    table.do("declare", character="kira", trade_blows=None)
    has(table.move(STRONG, STRIKE), harm_taken=0)


@pytest.mark.parametrize(
    ("dice", "faces", "outcome", "dealt", "with_penalty"),
    [
        (STRONG, [1, None], "strong_hit", 4, 4),
        (STRONG, [None, 9], "weak_hit", 3, 1),
        (STRONG, [1, 5], "strong_hit", 5, 5),
        (STRONG, [1, 9], "weak_hit", 4, 2),
        (STRONG, [6, 9], "miss", 0, 0),
        (WEAK, [5, None], "weak_hit", 3, 3),
        (WEAK, [6, None], "miss", 0, 0),
    ],
)
def test_the_new_result_of_a_risky_strike_stands(dice, faces, outcome, dealt, with_penalty):
    has(risk(IronswornTable(), dice, faces), outcome=outcome, harm_dealt=dealt, after=2)
    has(risk(IronswornTable(risky_strike_penalty=True), dice, faces), harm_dealt=with_penalty)
    has(risk(IronswornTable(risky_strike_cost=True), dice, faces), after=faces.count(None))


def test_the_penalty_stops_at_no_harm():
    table = IronswornTable(risky_strike_penalty=True)
    table.sheet(harm=0)
    has(risk(table, STRONG, [None, 9]), harm_dealt=0)


@pytest.mark.parametrize(
    ("dice", "fields", "rule"),
    [
        (MISS, {"challenge": [1, None]}, "After a miss"),
        (WEAK, {"challenge": [None, 1]}, "only the beaten die"),
        (WEAK, {"challenge": [1, 1]}, "only the beaten die"),
        (STRONG, {"challenge": [None, None]}, "at least one"),
        (STRONG, {"challenge": [9, None], "ignore": [True, False]}, "third ability"),
    ],
)
def test_a_reroll_that_the_rules_forbid(table, dice, fields, rule):
    table.move(dice, STRIKE, risky_strike=True, id="m")
    code, message = table.refusal("reroll", target="m", **fields)
    assert code == "reroll_not_allowed"
    assert rule in message


def test_a_reroll_is_once_never_after_a_burn_and_only_for_the_latest_strike(table):
    risk(table, STRONG, [1, None])
    assert "once per move" in table.refusal("reroll", target="m", challenge=[None, 1])[1]
    table.set(9)
    table.move(WEAK, STRIKE, risky_strike=True, id="burned")
    table.do("burn", character="kira")
    assert "after a burn" in table.refusal("reroll", target="burned", challenge=[1, None])[1]
    table.move(STRONG, STRIKE, risky_strike=True, id="older")
    table.do("declare", character="kira", risky_strike=True)
    table.move(STRONG, CLASH, id="clash")
    assert "latest move" in table.refusal("reroll", target="older", challenge=[1, None])[1]
    assert "Only a Strike" in table.refusal("reroll", target="clash", challenge=[1, None])[1]
    assert table.refusal("reroll", target="clash", challenge=[11, None])[0] == "invalid"


def test_a_bad_reroll_can_be_burned_and_keeps_its_harm(table):
    table.set(9)
    has(risk(table, STRONG, [8, 8]), outcome="miss", match=True)
    has(table.then("burn", character="kira"), outcome="strong_hit", harm_dealt=5, after=2)


@pytest.mark.parametrize(("faces", "bonus", "score"), [([6, 6], 2, 7), ([6, None], 2, 6), ([6, 6], 6, 10)])
def test_risky_striker_1_adds_to_the_score_for_both_dice(table, faces, bonus, score):
    table.sheet(abilities=["risky_striker_1"])
    table.move(STRONG, STRIKE, bonus=bonus, risky_strike=True, id="m")
    has(table.then("reroll", target="m", challenge=faces), score=score)


def test_risky_striker_2_pays_even_for_a_miss_but_not_for_a_declaration(table):
    table.sheet(abilities=["risky_striker_2"])
    has(table.move(STRONG, STRIKE, risky_strike=True), after=2)
    has(risk(table, STRONG, [9, 9]), outcome="miss", after=3)


def test_risky_striker_3_ignores_dice_for_spirit_and_then_for_momentum():
    table = IronswornTable(risky_strike_penalty=True)
    table.sheet(abilities=["risky_striker_3"], spirit=1)
    has(risk(table, STRONG, [9, 9], ignore=[True, False]), outcome="weak_hit", harm_dealt=2, after=2)
    assert "already" in table.refusal("ignore", target="m", dice=[True, False])[1]
    has(table.then("ignore", target="m", dice=[False, True]), outcome="strong_hit", harm_dealt=5, after=1)
    assert table.kira("spirit") == 0


def test_only_a_rerolled_die_can_be_ignored(table):
    table.sheet(abilities=["risky_striker_3"])
    table.move(WEAK, STRIKE, risky_strike=True, id="m")
    assert (
        "Only a re-rolled"
        in table.refusal("reroll", target="m", challenge=[1, None], ignore=[False, True])[1]
    )
    assert "Only a re-rolled" in table.refusal("ignore", target="m", dice=[False, True])[1]


@pytest.mark.parametrize(
    "fields", [{"move": FACE_DANGER, "trade_blows": "epic"}, {"move": CLASH, "risky_strike": True}]
)
def test_the_options_belong_to_their_moves(table, fields):
    assert (
        table.refusal("move", character="kira", action_die=1, bonus=1, challenge=MISS, **fields)[0]
        == "invalid"
    )


def test_starforged_has_no_harm_and_so_neither_option():
    table = IronswornTable("starforged")
    assert "harm_dealt" not in table.move(STRONG, STRIKE, id="m")
    dice = {"character": "kira", "action_die": 1, "bonus": 1, "challenge": MISS, "move": STRIKE}
    for kind, fields in [
        ("move", dice | {"trade_blows": "epic"}),
        ("move", dice | {"risky_strike": True}),
        ("declare", {"character": "kira", "risky_strike": True}),
        ("sheet", {"character": "kira", "abilities": ["risky_striker_1"]}),
        ("reroll", {"target": "m", "challenge": [1, 1]}),
    ]:
        assert "harm points" in table.refusal(kind, **fields)[1]
    assert table.refusal("rules", set={"risky_strike_cost": True})[0] == "invalid"
