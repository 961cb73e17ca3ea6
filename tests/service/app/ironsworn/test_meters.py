"""The VTT's own meter and our score."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.ironsworn import (
    ENDURE_HARM,
    FACE_DANGER,
    GATHER,
    MISS,
    STRIKE,
    STRONG,
    WEAK,
    IronswornTable,
    foundry_actor,
    foundry_move,
    has,
    roll20_move,
)


@pytest.fixture
def table():
    return IronswornTable(None)


def written(reply):
    return {effect["stat"]: effect["value"] for effect in reply.get("effects", ())}


@pytest.mark.parametrize("toolset", ["ironsworn", "starforged"])
def test_a_sheet_starts_the_game_and_is_not_written_back(table, toolset):
    sheet = foundry_actor(6, health=3, reset=3, debilities=["wounded"], toolset=toolset)
    assert written(table.send(sheet)) == {}
    assert (table.campaign.ruleset.name, *table.kira("momentum", "reset", "health")) == (toolset, 6, 2, 3)
    has(table.send(sheet), type="ignored")


def test_a_reward_is_written_and_its_echo_is_ignored(table):
    table.send(foundry_actor())
    assert written(table.send(foundry_move("m", STRONG, GATHER, meter=2))) == {"momentum": 4}
    has(table.send(foundry_actor(4)), type="ignored")
    assert written(table.say("undo")) == {"momentum": 2}


def test_a_trade_writes_health(table):
    table.send(foundry_actor())
    table.say("trade epic")
    assert written(table.send(foundry_move("m", WEAK, STRIKE, meter=2))) == {"health": 2}


def test_a_click_is_an_adjustment_that_a_later_choice_still_moves(table):
    table.send(foundry_move("m", WEAK, FACE_DANGER, meter=2))
    assert written(table.send(foundry_actor(5))) == {}
    assert table.logged()[-1] == "adjust"
    assert written(table.say("choose 1")) == {"momentum": 4}


def test_a_meter_above_the_maximum_is_written_down(table):
    table.send(foundry_actor(10))
    for _ in range(2):
        assert written(table.send(foundry_actor(10, debilities=["shaken"]))) == {"momentum": 9}


def test_the_meter_on_a_card_wins_and_the_reward_is_still_written(table):
    table.send(foundry_actor(6))
    assert written(table.send(foundry_move("m", STRONG, FACE_DANGER, meter=5))) == {"momentum": 6}


@pytest.mark.parametrize(
    ("move", "dice", "after"), [(FACE_DANGER, MISS, 3), (GATHER, WEAK, 4), (ENDURE_HARM, MISS, 2)]
)
def test_a_burn_from_the_systems_card_counts_once(table, move, dice, after):
    table.send(foundry_actor(9))
    table.send(foundry_move("m", dice, move, meter=9))
    table.send(foundry_actor(2))
    burned = foundry_move("m", dice, move, meter=9, burned=True)
    has(table.send(burned)["rulings"][0], outcome="strong_hit", score=9, after=after, flags=[])
    has(table.send(burned), duplicate=True)
    has(table.send(foundry_move("m", dice, move, meter=9)), duplicate=True)
    assert (table.kira("momentum"), table.logged().count("burn")) == (after, 1)


def test_undo_takes_back_the_systems_burn_for_good(table):
    table.send(foundry_move("m", MISS, meter=9))
    table.send(foundry_actor(2))
    table.send(foundry_move("m", MISS, meter=9, burned=True))
    has(table.say("redo"), code="unknown_target")
    assert written(table.say("undo")) == {"momentum": 9}
    has(table.send(foundry_move("m", MISS, meter=9, burned=True)), duplicate=True)


def test_the_systems_burn_uses_a_click_made_after_the_roll(table):
    table.send(foundry_move("m", MISS, meter=8))
    table.send(foundry_actor(9))
    table.send(foundry_actor(2))
    has(
        table.send(foundry_move("m", MISS, meter=8, burned=True))["rulings"][0], outcome="strong_hit", after=2
    )
    assert table.kira("momentum") == 2


def test_burning_with_our_button_and_then_the_systems_counts_once(table):
    table.send(foundry_move("m", MISS, FACE_DANGER, meter=9))
    table.say("burn")
    table.send(foundry_actor(2))
    assert written(table.send(foundry_move("m", MISS, FACE_DANGER, meter=9, burned=True))) == {"momentum": 3}


def test_the_systems_burn_on_an_older_move_stays_a_click(table):
    table.send(foundry_move("old", MISS, FACE_DANGER, meter=9))
    table.send(foundry_move("new", MISS, meter=9))
    table.send(foundry_actor(2))
    table.send(foundry_move("old", MISS, FACE_DANGER, meter=9, burned=True))
    assert (table.kira("momentum"), "burn" in table.logged()) == (2, False)


def test_a_blind_rolls_meter_gives_nothing_away():
    table = IronswornTable()
    table.viewer_saw.clear()
    assert written(table.send(foundry_move("m", STRONG, GATHER, meter=7, blind=True))) == {}
    assert table.viewer_saw == []


def test_roll20s_meter_counts_only_when_it_changes(table):
    befores = [
        table.send(roll20_move(STRONG, "face-danger", meter))["rulings"][0]["before"]
        for meter in (5, 5, 5, 8, 3, 3)
    ]
    assert befores == [5, 6, 7, 8, 3, 4]
    assert table.logged().count("adjust") == 2


_DICE = st.lists(st.integers(1, 10), min_size=2, max_size=2)
_ACTS = st.one_of(
    st.tuples(st.just("roll"), st.tuples(_DICE, st.sampled_from([GATHER, STRIKE, FACE_DANGER, ENDURE_HARM]))),
    st.tuples(st.just("momentum"), st.integers(-6, 10)),
    st.tuples(st.just("health"), st.integers(0, 5)),
    st.tuples(st.just("debilities"), st.sets(st.sampled_from(["wounded", "cursed"]))),
    st.tuples(
        st.just("say"), st.sampled_from(["undo", "redo", "burn", "choose 1", "trade epic", "+1", "replay"])
    ),
    st.tuples(st.just("burn"), st.none()),
)


@settings(max_examples=150)
@given(st.lists(_ACTS, min_size=5, max_size=25))
def test_foundrys_sheet_and_our_score_never_disagree_and_never_echo(acts):
    table, sheet, last = IronswornTable(), {"momentum": 2, "health": 5, "debilities": ()}, None

    def write(reply):
        if values := written(reply):
            sheet.update(values)
            has(table.send(foundry_actor(**sheet)), type="ignored")

    table.send(foundry_actor(**sheet))
    for number, (act, detail) in enumerate(acts):
        if act == "roll":
            last = (f"m{number}", *detail, sheet["momentum"])
            write(table.send(foundry_move(*last)))
        elif act == "say":
            write(table.say(detail))
        elif act != "burn":
            sheet[act] = detail
            write(table.send(foundry_actor(**sheet)))
        elif last:
            sheet["momentum"] = min(sheet["momentum"], table.kira("reset"))
            write(table.send(foundry_actor(**sheet)))
            write(table.send(foundry_move(*last, burned=True)))
        assert table.kira("momentum", "health") == (sheet["momentum"], sheet["health"])
