"""What the service gives a Roll20 relay to say, and who hears it."""

import pytest

from tests.benchmarks.play import JOIN, foundry_frames
from tests.support.roll20_chat import ANN, GM, d20, typed

MIRA = {"name": "Mira", "id": ANN}
PLAYED = [{"name": "Mira", "controlledby": ANN}]


def roll(table, die, type="rollresult", player=ANN, **fields):
    message = typed(d20(die), type, player=player).fed | fields
    actor = {"gm": player == GM, "characters": PLAYED}
    return table.do("message", source="roll20", message=message, actor=actor)


def lines(reply):
    return reply.get("chat", {}).get("lines", [])


def test_an_open_roll_is_told_to_everyone_and_one_that_changes_nothing_is_not(table):
    assert roll(table, 20)["chat"] == {
        "lines": [{"text": "Mira: 12 → 14 · natural 20"}],
        "scores": "Mira is now at 14",
        "about": ["mira"],
    }
    assert lines(roll(table, 10)) == []


@pytest.mark.parametrize("privacy", [{"type": "gmrollresult"}, {"whisper": "gm"}, {"target": "gm"}])
def test_a_players_private_roll_and_its_corrections_reach_only_that_player(table, privacy):
    whispered = roll(table, 20, **privacy)
    amended = table.do("amend", targets=[whispered["id"]], die=1, total=1)
    undone = table.do("undo", targets=[whispered["id"]])

    assert lines(whispered) == [{"text": "Mira: 12 → 14 · natural 20", "to": MIRA}]
    assert lines(amended) == [{"text": "Mira: 12 → 10 · natural 1", "to": MIRA, "matters": True}]
    assert lines(undone) == [{"text": "Mira is now at 12", "to": MIRA, "matters": True}]


@pytest.mark.parametrize("secret_rolls", ["hold", "count"])
def test_only_the_score_of_the_gms_private_roll_is_told_until_it_is_released(table, secret_rolls):
    table.do("rules", set={"secret_rolls": secret_rolls})
    roll(table, 10)

    private = roll(table, 20, "gmrollresult", GM)

    assert lines(private) == [{"text": "Mira is now at 14"}] * (secret_rolls == "count")
    if secret_rolls == "hold":
        released = table.do("amend", targets=[private["id"]], secret=False)
        assert lines(released) == [{"text": "Mira: 12 → 14 · natural 20"}]


def test_a_late_dc_tells_its_roll_once_and_then_the_score_that_later_rolls_lead_to(table):
    first = roll(table, 17)["id"]
    roll(table, 20)

    given = table.do("amend", targets=[first], dc=11)
    changed = table.do("amend", targets=[first], dc=10)

    texts = [line["text"] for line in lines(given)]
    assert texts == ["Mira: 12 → 13 · beat the DC by 5 or more", "Mira is now at 15"]
    assert lines(changed) == []


def test_a_score_is_told_unless_a_burns_notice_has_it(table):
    mira = roll(table, 20)["rulings"][0]["character"]

    assert lines(table.do("adjust", character=mira, by=3)) == [{"text": "Mira is now at 17"}]
    assert lines(table.do("burn", character=mira)) == []
    assert lines(table.do("chat", text="undo")) == [{"text": "Mira is now at 17"}]


def test_with_the_scores_kept_to_the_gm_only_a_low_momentum_failure_is_told(table):
    table.do("rules", set={"show_changes": "gm"})
    first = roll(table, 20)

    assert lines(first) == lines(table.do("adjust", character=first["rulings"][0]["character"], to=7)) == []
    assert roll(table, 13)["chat"] == {
        "lines": [{"text": "Mira: Low momentum: this roll fails", "matters": True, "whole": True}],
        "scores": "",
        "about": ["mira"],
    }


@pytest.mark.parametrize("has_roll20", [False, True])
def test_a_foundry_roll_is_put_into_lines_only_for_a_campaign_that_has_a_roll20_game_too(table, has_roll20):
    table.send(JOIN)
    if has_roll20:
        table.do("join", source="roll20", world="7", adopt=True)

    told = [line for frame in foundry_frames(20) for line in lines(table.send(frame))]

    assert bool(told) == has_roll20
