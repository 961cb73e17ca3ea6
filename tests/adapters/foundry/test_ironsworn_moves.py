import pytest

from momentum_adapters.foundry import reasons
from momentum_adapters.readings import Unreadable
from tests.support.foundry_chat import MIRA, die, message, move, read_one, roll


def read(document, actor=None):
    return read_one(document, "foundry-ironsworn", actor)


def test_a_move_has_its_dice_bonus_meter_and_game():
    reading = read(move(adds=1, momentum=-3, moveDsId="move:starforged/adventure/face_danger"))

    assert (reading.action_die, reading.bonus, reading.challenge, reading.meter) == (4, 3, (3, 8), -3)
    assert (reading.game, reading.label, reading.burned) == ("starforged", "Face Danger", False)
    assert reading.move == "move:starforged/adventure/face_danger"


def test_a_stat_roll_has_no_move_or_meter_and_takes_its_game_from_the_sheet():
    reading = read(move(), MIRA | {"toolset": "ironsworn"})

    assert (reading.move, reading.meter, reading.label, reading.game) == (
        None,
        None,
        "Roll +edge",
        "ironsworn",
    )


def test_a_move_from_before_datasworn_goes_by_its_name():
    reading = read(move(moveDfId="Ironsworn/Moves/Combat/Enter_the_Fray"))

    assert (reading.move, reading.label, reading.game) == (None, "Enter The Fray", "ironsworn")


def test_a_progress_roll_has_no_action_die():
    reading = read(move(action_die=None, stat=None, progress={"value": 0}))

    assert (reading.progress, reading.action_die, reading.bonus) == (0, None, None)


def test_dice_and_outcomes_set_by_hand_come_first():
    reading = read(
        move(presetActionDie={"value": 6}, presetChallenge2={"value": 1}, automaticOutcome={"value": 0})
    )

    assert (reading.action_die, reading.challenge, reading.outcome) == (6, (3, 1), "miss")


def test_extra_challenge_dice_wait_for_the_choice():
    chosen = {"replacedChallenge1": {"value": 2}, "replacedChallenge2": {"value": 5}}

    assert read(move(challenge=(2, 9, 5))).reason == reasons.UNRESOLVED
    assert read(move(challenge=(2, 9, 5), after=chosen)).challenge == (2, 5)


def test_a_replaced_outcome_is_a_burn():
    assert read(move(after={"replacedOutcome": {"value": 2}})).burned


def test_an_oracle_is_no_move():
    assert read(message(roll(die(42, faces=100), 42))).reason == reasons.NOT_A_MOVE


@pytest.mark.parametrize(
    ("document", "field"),
    [
        (move(action_die=7), "rawActionDieValue"),
        (move(challenge=(3, 11)), "rawChallengeDiceValues"),
        (move(challenge=(3,)), "rawChallengeDiceValues"),
        (move(stat=None), "stat.value"),
        (message(content="<p data-ironswornroll='{'>"), "data-ironswornroll"),
    ],
)
def test_an_impossible_move_is_refused_by_its_field(document, field):
    with pytest.raises(Unreadable, match=field):
        read(document)


def test_a_worlds_own_move_is_told_from_a_bare_stat_roll():
    reading = read(move(moveId="feint00000000000"))

    assert (reading.move, reading.label) == (None, "Custom move")
