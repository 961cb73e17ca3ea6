"""The score, the outcome, burning, and what a move pays."""

import pytest

from momentum_service.games.ironsworn.rules.moves import MOVES, PROGRESS_MOVES, named
from tests.support.ironsworn import (
    ENDURE_HARM,
    FACE_DANGER,
    GATHER,
    MAKE_CAMP,
    MISS,
    STRONG,
    WEAK,
    IronswornTable,
    has,
)


@pytest.fixture(params=["ironsworn", "starforged"])
def table(request):
    return IronswornTable(request.param)


def test_a_character_starts_at_2_with_full_health_and_spirit(table):
    table.move(MISS)
    assert table.kira("momentum", "reset", "max", "health", "spirit") == (2, 2, 10, 5, 5)


def test_negative_momentum_cancels_an_action_die_of_its_size(table):
    table.set(-3)
    has(table.move([1, 3], action_die=3), score=2, outcome="weak_hit", reasons=["cancelled"])
    has(table.move([1, 3], action_die=4), score=6, outcome="strong_hit", reasons=[])


def test_momentum_neither_cancels_nor_burns_on_a_progress_roll(table):
    table.set(-3)
    has(table.move([2, 6], progress=3), score=3, outcome="weak_hit")
    table.set(8)
    has(table.move([5, 6], progress=3), outcome="miss")
    code, message = table.refusal("burn", character="kira")
    assert (code, table.kira("momentum")) == ("burn_not_allowed", 8)
    assert "progress roll" in message


def test_the_score_stops_at_10_and_a_tie_beats_no_die(table):
    has(table.move([10, 1], action_die=6, bonus=5), score=10, outcome="weak_hit", match=False)
    has(table.move([6, 6]), outcome="miss", match=True)


def test_a_burn_with_no_move_named(table):
    table.set(5)
    table.move([3, 4], action_die=1, bonus=1)
    has(table.then("burn", character="kira"), outcome="strong_hit", score=5, before=5, after=2)


def test_face_danger_burned_to_a_strong_hit_ends_on_3(table):
    table.set(9)
    table.move(MISS, FACE_DANGER)
    has(table.then("burn", character="kira"), outcome="strong_hit", after=3, reasons=["burned", "reward"])


def test_a_burn_uses_the_momentum_held_before_the_move_and_pays_only_the_final_outcome(table):
    table.set(8)
    has(table.move(WEAK, GATHER), after=9)
    assert table.refusal("burn", character="kira") == (
        "burn_not_allowed",
        "Burning 8 momentum would not improve the outcome.",
    )
    table.move(WEAK, GATHER)
    has(table.then("burn", character="kira"), score=9, after=4)


def test_a_burn_is_once_and_only_for_ones_own_latest_move(table):
    assert "no move" in table.refusal("burn", character="kira")[1]
    table.set(9)
    table.move(MISS, id="first")
    table.move(MISS, id="second")
    table.move(MISS, character="bran", id="brans")
    assert "latest move" in table.refusal("burn", character="kira", target="first")[1]
    assert "of their own" in table.refusal("burn", character="kira", target="brans")[1]
    assert table.refusal("burn", character="kira", target="none")[0] == "unknown_target"
    has(table.then("burn", character="kira"), entry="second")
    assert "already" in table.refusal("burn", character="kira")[1]


def test_debilities_lower_the_maximum_the_reset_and_the_score(table):
    table.set(10)
    seen = []
    for name in ("wounded", "Shaken", "cursed"):
        table.do("condition", character="kira", name=name, active=True)
        seen.append(table.kira("momentum", "reset", "max"))
    assert seen == [(9, 1, 9), (8, 0, 8), (7, 0, 7)]
    table.sheet(reset_bonus=1)
    table.do("condition", character="kira", name="cursed", active=False)
    assert table.kira("momentum", "reset", "max") == (7, 1, 8)


def test_a_misspelt_debility_is_refused_with_the_nearest_name(table):
    table.set(2)
    code, message = table.refusal("condition", character="kira", name="wonded", active=True)
    assert (code, table.kira("max", "reset")) == ("invalid", (10, 2))
    assert "did you mean 'wounded'" in message


def test_a_custom_debility_counts_and_comes_off_like_any_other(table):
    table.do("condition", character="kira", name="oathbreaker", active=True, custom=True)
    assert table.kira("max") == 9
    table.do("condition", character="kira", name="oathbreaker", active=False)
    assert table.kira("max") == 10


@pytest.mark.parametrize(("game", "name"), [("ironsworn", "doomed"), ("starforged", "maimed")])
def test_each_game_has_its_own_debilities(game, name):
    assert IronswornTable(game).refusal("condition", character="kira", name=name, active=True)[0] == "invalid"


def test_a_gain_stops_at_the_maximum_and_a_loss_past_the_minimum_is_a_setback(table):
    table.set(9)
    has(table.move(STRONG, GATHER), after=10, reasons=["reward", "at_maximum"], setback=0)
    table.set(-5)
    table.move(MISS, "move:classic/quest/swear_an_iron_vow", id="vow")
    has(table.then("choose", target="vow", options=[0]), after=-6, setback=1)


def test_a_choice_changes_nothing_until_made_and_the_latest_wins(table):
    has(table.move(WEAK, FACE_DANGER, id="m"), after=2)
    table.move(STRONG, GATHER)
    reply = table.do("choose", target="m", options=[0])
    assert [(ruling["before"], ruling["after"]) for ruling in reply["rulings"]] == [(2, 1), (1, 3)]
    has(table.then("choose", target="m", options=[3]), after=2)


def test_a_choice_lapses_with_its_outcome_and_returns_with_it(table):
    table.set(9)
    table.move(WEAK, ENDURE_HARM)
    table.move(WEAK, FACE_DANGER, id="m")
    table.do("choose", target="m", options=[0])
    has(table.then("burn", character="kira", id="b"), after=3)
    has(table.then("undo", targets=["b"]), after=8)
    has(table.then("amend", targets=["m"], move=MAKE_CAMP), after=9)


@pytest.mark.parametrize(
    ("move", "dice", "options", "words"),
    [
        (MAKE_CAMP, WEAK, [0, 1], "only 1"),
        (MAKE_CAMP, STRONG, [0, 1, 2], "only 2"),
        (MAKE_CAMP, STRONG, [0, 0], "only once"),
        (MAKE_CAMP, STRONG, [5], "0 to 4"),
        (MAKE_CAMP, STRONG, [-1], "0 to 4"),
        (FACE_DANGER, STRONG, [0], "no options"),
    ],
)
def test_a_choice_that_the_move_does_not_allow(table, move, dice, options, words):
    table.move(dice, move, id="m")
    code, message = table.refusal("choose", target="m", options=options)
    assert code == "invalid"
    assert words in message


def test_draw_the_circle_pays_its_point_before_any_boast(table):
    has(table.move(STRONG, "move:classic/relationship/draw_the_circle", id="m"), after=3)
    has(table.then("choose", target="m", options=[2]), after=5)


@pytest.mark.parametrize("move", [None, "my own move", "move:classic/relationship/aid_your_ally"])
def test_an_unknown_custom_or_special_move_is_ruled_and_pays_nothing(table, move):
    ruling = table.move(STRONG, move)
    has(ruling, outcome="strong_hit", after=2)
    assert "harm_dealt" not in ruling


def test_manual_rewards_pay_nothing_but_a_burn_still_resets(table):
    table.do("rules", set={"rewards": "manual"})
    table.set(9)
    table.move(WEAK, FACE_DANGER, id="m")
    has(table.then("choose", target="m", options=[0]), after=9)
    has(table.then("burn", character="kira"), outcome="strong_hit", after=2)


def test_an_outcome_set_by_hand_overrides_the_dice(table):
    has(table.move(MISS, GATHER, outcome="strong_hit"), outcome="strong_hit", after=4)


@pytest.mark.parametrize(
    ("fields", "named_field"),
    [
        ({"action_die": 7, "bonus": 0, "challenge": [1, 1]}, "'action_die'"),
        ({"action_die": 0, "bonus": 0, "challenge": [1, 1]}, "'action_die'"),
        ({"action_die": 1, "bonus": 0, "challenge": [11, 1]}, "from 1 to 10"),
        ({"action_die": 1, "bonus": 0, "challenge": [1]}, "'challenge'"),
        ({"action_die": 1, "challenge": [1, 1]}, "'bonus'"),
        ({"action_die": 1, "bonus": 0, "progress": 3, "challenge": [1, 1]}, "not both"),
        ({"progress": 11, "challenge": [1, 1]}, "'progress'"),
    ],
)
def test_impossible_dice_are_refused(table, fields, named_field):
    code, message = table.refusal("move", character="kira", **fields)
    assert code == "invalid"
    assert named_field in message


def test_another_games_commands_are_refused(table):
    code, message = table.refusal("roll", character="kira", kind="check", die=3, total=3)
    assert (code, "belongs to d20" in message) == ("invalid", True)
    assert table.refusal("burn", character="kira", dc=10)[0] == "invalid"
    d20 = IronswornTable(None)
    assert "belongs to ironsworn" in d20.refusal("move", character="kira", progress=3, challenge=MISS)[1]


def test_every_move_in_the_table_can_be_played_and_drawn_with_every_option():
    table = IronswornTable()
    for move, rewards in MOVES.items():
        for dice, outcome in ((STRONG, "strong_hit"), (WEAK, "weak_hit"), (MISS, "miss")):
            table.set(2)
            table.sheet(health=3, spirit=3)
            kind = {"progress": 6} if move in PROGRESS_MOVES else {}
            ruling, reward = table.move(dice, move, **kind), rewards[outcome]
            assert ruling["after"] == 2 + reward.momentum
            assert len(table.buttons(ruling["entry"])) == len(reward.options)
            for index, option in enumerate(reward.options):
                chosen = table.then("choose", target=ruling["entry"], options=[index])
                assert chosen["after"] == ruling["after"] + option.momentum
                assert table.kira("health", "spirit") == (3 + option.health, 3 + option.spirit)


def test_a_sheets_name_for_a_move_finds_the_one_of_its_game():
    assert named("Face Danger", "ironsworn") == FACE_DANGER
    assert named("Check your gear", "ironsworn") == "move:delve/delve/check_your_gear"
    assert named("Secure an Advantage", "starforged") == "move:starforged/adventure/secure_an_advantage"
    assert named("Endure Harm", "ironsworn") == ENDURE_HARM
    assert named("Harm", "ironsworn") is None
