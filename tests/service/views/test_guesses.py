"""A DC that is only guessed moves the score, and players are told no outcome and no word of a DC."""

import json
import re
from random import Random

import pytest

from tests.support.foundry_chat import MIRA, check
from tests.support.onlookers import all_that_others_get
from tests.support.roll20_chat import ANN, d20, typed
from tests.support.table import Table

TOLD_AS_FACT = re.compile(r"success|(?<!momentum )failure|beat|missed|\bDC\b|\bAC\b")


@pytest.fixture
def table(table):
    table.do("rules", id="usual", set={"default_dc": 15})
    return table


def seen(table):
    (ruling,) = table.viewer_saw[-1]["rulings"]
    return ruling["outcome"], ruling["after"], ruling["reasons"]


def test_players_hear_of_a_strong_roll_until_the_gm_gives_the_dc(table):
    reply = table.roll(17, 20, id="r", label="Insight")

    assert (reply["rulings"][0]["outcome"], reply["rulings"][0]["reasons"]) == ("success", ["beat_by_5"])
    assert reply["cards"][0]["gm_line"] == "usual DC 15: success"
    assert reply["public"]["cards"][0]["line"] == "Momentum 12 → 13 · a strong roll"
    assert seen(table) == ("unknown", 13, [])
    assert table.ask("log", False)["rows"][0]["now"]["line"] == "no outcome, 12 → 13"

    table.do("settle", target="r", dc=22)
    assert seen(table) == ("failure", 12, [])


def test_a_dc_that_bears_the_guess_out_is_told_too(table):
    table.roll(3, id="r")
    assert table.card("r", gm=False)["line"] == "Momentum 12 → 11 · a weak roll"

    reply = table.do("settle", target="r", dc=15)

    assert seen(table) == ("failure", 11, ["missed_by_5"])
    assert reply["public"]["cards"][0]["line"] == "Momentum 12 → 11 · missed the DC by 5 or more"


@pytest.mark.parametrize(
    ("score", "roll", "told"),
    [
        (12, {"die": 20}, ("unknown", 14, ["natural_20"])),
        (12, {"die": 20, "kind": "attack"}, ("success", 14, ["natural_20"])),
        (12, {"die": 1, "kind": "attack"}, ("failure", 10, ["natural_1"])),
        (7, {"die": 13, "total": 3}, ("failure", 6, ["low_momentum"])),
    ],
)
def test_naturals_and_low_momentum_are_facts(table, score, roll, told):
    table.do("adjust", character="mira", to=score)
    table.roll(**roll)

    assert seen(table) == told


def test_an_estimate_and_the_fights_ac_are_guesses(table):
    table.do("rules", set={"estimate_dcs": True})
    table.roll(10, kind="attack", character="tor", dc=5)

    table.roll(10, kind="attack")
    assert seen(table) == ("unknown", 13, [])

    table.do("rules", set={"fight_dc": 5})
    table.roll(10, kind="attack")
    assert seen(table) == ("unknown", 14, [])


def test_an_ac_is_a_fact_only_for_the_attack_that_it_was_given_for(table):
    def told():
        return [row["now"]["outcome"] for row in table.ask("log", False)["rows"][::-1]]

    for foe in ("knight", "goblin"):
        table.roll(17, kind="attack", id=foe)
    table.do("settle", target="goblin", dc=12)
    table.roll(17, kind="attack", id="dragon")
    assert (told(), table.momentum()) == (["unknown", "success", "unknown"], 15)
    assert table.card("knight", gm=False)["line"] == "Momentum 12 → 13 · a strong roll"

    table.do("settle", target="knight", dc=12)
    assert seen(table) == ("success", 13, ["beat_by_5"])


def test_a_group_check_has_one_dc_so_each_roll_gets_its_outcome(table):
    table.roll(17, label="Stealth", character="tor")
    table.roll(17, label="Stealth", id="r")
    table.do("settle", target="r", dc=12)

    assert [row["now"]["outcome"] for row in table.ask("log", False)["rows"]] == ["success"] * 2


def test_a_guessed_outcome_does_not_surface_when_a_fights_ac_reaches_back(table):
    table.do("rules", set={"fight_dc": 19})
    table.do("rules", id="over", set={"fight_dc": None})
    table.roll(16, kind="attack")

    table.do("undo", targets=["over"])

    assert table.ask("log", False)["rows"][0]["now"]["outcome"] == "unknown"


@pytest.mark.parametrize(("first", "told"), [({}, False), ({"dc": 15}, True)])
def test_the_recap_tells_of_a_changed_outcome_only_if_players_had_the_first(table, first, told):
    table.roll(16, id="r", **first)
    table.do("amend", targets=["r"], total=14, dc=15)

    assert ("went from success to failure" in all_that_others_get(table)["markdown"]) == told


def guessed_evening(seed):
    """Mira's rolls never get a DC. An ogre's saves have one, from which hers are estimated."""
    table, random, rolls, replies = Table(), Random(seed), [], []
    table.do("rules", set={"default_dc": 12, "estimate_dcs": True})
    for number in range(80):
        turn, die = random.random(), random.randint(2, 19)
        if turn < 0.2:
            actor = {"gm": False, "characters": [{"name": "Mira", "controlledby": ANN}]}
            message = typed(d20(die, 3), player=ANN).fed
            reply = table.do("message", source="roll20", message=message, actor=actor)
        elif turn < 0.4:
            message = check(number, random.randint(1, 20), whisper=[])
            reply = table.do("message", source="foundry", system="dnd5e", message=message, actor=MIRA)
        elif turn < 0.6 or not rolls:
            reply = table.roll(die, kind=random.choice(["save", "attack"]), label="Wisdom")
        else:
            ogre = {"character": "ogre", "npc": True, "kind": "save", "label": "Wisdom", "die": 9, "total": 9}
            command = random.choice(
                [
                    {"type": "roll", "dc": die, **ogre},
                    {"type": "amend", "targets": [random.choice(rolls)], "total": die},
                    {"type": "undo", "targets": [f"#{random.randint(1, table.campaign.version)}"]},
                    {"type": "rules", "set": {"default_dc": random.choice([None, die])}},
                    {"type": "rules", "set": {"fight_dc": random.choice([None, die])}},
                    {"type": "adjust", "character": "mira", "to": random.choice([11, 19])},
                    {"type": "end_session"},
                ]
            )
            replies.append(table.send(command))
            continue
        rolls.append(reply["id"])
        replies.append(reply)
    return table, replies


@pytest.mark.parametrize("seed", range(8))
def test_nothing_that_was_ruled_by_a_guess_reaches_a_player_as_a_fact(seed):
    table, replies = guessed_evening(seed)

    told = json.dumps(all_that_others_get(table, replies), ensure_ascii=False)

    low_momentum = (
        r'failure.{0,80}?low.momentum(?: fails this die", "outcome_name": "failure)?'  # needs no DC
    )
    facts = f"{low_momentum}|A sure success against a DC below"  # the second is the Burn button
    assert TOLD_AS_FACT.findall(re.sub(facts, "", told)) == []
    assert {"a strong roll", "a weak roll"} & set(re.findall(r"a \w+ roll", told))
    assert {"success", "failure"} <= set(TOLD_AS_FACT.findall(json.dumps(replies)))
