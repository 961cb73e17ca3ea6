"""Replies, ids, previews and refusals."""

import json
from random import Random

import pytest

from momentum_service.views.table.updates import Screen
from tests.support.foundry_chat import dnd5e, roll
from tests.support.random_play import RandomPlay
from tests.support.table import Table

ROLL = {"type": "roll", "id": "r1", "character": "mira", "kind": "check", "die": 14, "total": 20, "dc": 15}


def test_the_same_command_again_is_a_duplicate_with_todays_values(table):
    table.send(ROLL)
    table.do("amend", targets=["r1"], dc=25)

    again = table.send(dict(reversed(ROLL.items())) | {"secret": False})

    assert (again["duplicate"], again["position"], again["rulings"][0]["after"]) == (True, 1, 11)
    assert table.campaign.version == 2


def test_a_repeated_undo_or_undone_roll_still_says_what_ceased(table):
    table.send(ROLL)
    table.roll(20, character="tor", id="r2")
    table.roll(20, character="orc", id="r3", npc=True)
    table.roll(20)
    undo = {"type": "undo", "id": "u", "targets": ["r1", "r2", "r3"]}
    first, again, old = table.send(undo), table.send(undo), table.send(ROLL)

    for reply in (first, again):
        assert (reply["withdrawn"], reply["removed"]) == (["r1", "r2"], ["tor"])
        assert reply["characters"] == [table.character()]
    assert (old["withdrawn"], old["characters"]) == (["r1"], [table.character()])


def test_a_character_named_before_the_game_is_chosen_starts_anew_in_it(table):
    table.do("character", character="kira", name="Kira")

    reply = table.do("rules", set={"game": "ironsworn"})

    for told in (reply, table.viewer_saw[-1]):
        assert [(each["name"], each["momentum"], each["health"]) for each in told["characters"]] == [
            ("Kira", 2, 5)
        ]
    assert "effects" not in reply


def test_half_an_emoji_in_a_message_does_not_cost_the_roll(table):
    dice = json.dumps(roll(20, 23, "D20Roll", flavor="\ud83e"))
    message = dnd5e("skill", alias="Fox \U0001f98a\ud83e") | {"rolls": [dice]}

    (fox,) = table.do("message", source="foundry", system="dnd5e", message=message)["characters"]

    assert (fox["name"], fox["momentum"]) == ("Fox 🦊\ufffd", 14)


def test_the_same_id_with_other_content_is_a_conflict(table):
    table.send(ROLL)
    assert table.send(ROLL | {"total": 21})["code"] == "id_conflict"


def test_a_preview_is_the_real_reply_and_stores_nothing(table):
    preview = table.send(ROLL | {"preview": True})
    assert (table.campaign.version, table.viewer_saw) == (0, [])
    assert preview == table.send(ROLL)


def test_an_undo_withdraws_the_ruling_and_removes_a_character_with_no_other_entry(table):
    table.send(ROLL)
    reply = table.do("undo", targets=["#1"])
    assert (reply["withdrawn"], reply["removed"], reply["rulings"]) == (["r1"], ["mira"], [])


def test_an_npc_has_no_ruling_and_makes_no_character(table):
    reply = table.roll(20, character="orc", npc=True)
    assert (reply["rulings"], reply["characters"], table.viewer_saw) == ([], [], [])


def test_a_second_name_joins_its_character_for_the_whole_timeline(table):
    table.roll(20, character="bear")
    table.roll(20)

    reply = table.do("character", character="bear", same_as="mira")

    assert (reply["removed"], table.momentum()) == (["bear"], 16)


def test_a_late_dc_that_would_have_failed_a_later_roll_is_told_to_the_gm_alone(table):
    table.do("adjust", character="mira", to=10)
    table.roll(5, id="early")
    table.roll(11, dc=10, id="later")

    reply = table.do("amend", targets=["early"], dc=15)

    assert "“mira: check 11 (d20: 11)” would now be failure, and stands as played" in reply["summary"]
    assert "stands as played" in table.card("later")["gm_line"]
    assert table.card("later", gm=False).keys() == {"entry", "character", "name"}
    assert table.viewer_saw[-1]["rulings"][-1]["outcome"] == "success"


def test_with_changes_shown_to_the_gm_only_players_hear_nothing_but_a_failure(table):
    table.do("rules", set={"show_changes": "gm"})
    table.viewer_saw.clear()
    table.do("adjust", character="mira", to=9)

    gain, low = table.roll(20), table.roll(1) and table.roll(11)

    assert "line" not in gain["public"]["cards"][0]
    assert "party" not in gain["public"]
    assert low["public"]["cards"][0]["line"] == "Low momentum: this roll fails"
    assert table.viewer_saw == []


@pytest.mark.parametrize(
    ("frame", "code", "sentence"),
    [
        (ROLL | {"die": 0}, "invalid", "The field 'die' must be a whole number from 1 to 20."),
        (ROLL | {"die": 21}, "invalid", "The field 'die' must be a whole number from 1 to 20."),
        (ROLL | {"die": "7"}, "invalid", "The field 'die' must be a whole number from 1 to 20."),
        (ROLL | {"die": True}, "invalid", "The field 'die' must be a whole number from 1 to 20."),
        (ROLL | {"kind": "damage"}, "invalid", "The field 'kind' must be one of attack, check, save."),
        (ROLL | {"totl": 3}, "invalid", "There is no field 'totl'; did you mean 'total'?"),
        (ROLL | {"verdict": "above"}, "invalid", "Give either 'dc' or 'verdict', not both."),
        (ROLL | {"other": {"die": 30, "total": 1}}, "invalid", "The field 'other.die' must be a whole"),
        (ROLL | {"character": ""}, "invalid", "The field 'character' must be text that is not empty."),
        (
            ROLL | {"character": "x" * 201},
            "too_large",
            "The field 'character' is longer than the limit of 200.",
        ),
        (ROLL | {"id": "foundry:x"}, "invalid", "The field 'id' may not start with"),
        (ROLL | {"id": "#2"}, "invalid", "The field 'id' may not be '#2', which names a position."),
        (ROLL | {"id": 7}, "invalid", "The field 'id' must be text"),
        ({"type": "burn"}, "invalid", "The field 'character' is missing."),
        ({"type": "adjust", "character": "mira"}, "invalid", "An adjustment needs either 'to' or 'by'"),
        (
            {"type": "rules", "set": {"defalt_dc": 1}},
            "invalid",
            "There is no house rule 'defalt_dc'; did you",
        ),
        ({"type": "rules", "set": {"naturals": 1}}, "invalid", "The house rule 'naturals' must be one of"),
        ({"type": "rules", "set": {"game": "ironsworn"}}, "invalid", "This campaign's 'game' is d20"),
        ({"type": "undo", "targets": []}, "invalid", "The field 'targets' must be a list that is not empty."),
        ({"type": "undo", "targets": ["first", "nope"]}, "unknown_target", "There is no entry 'nope'."),
        ({"type": "undo", "targets": ["#" + "9" * 150]}, "unknown_target", "There is no entry '#999"),
        ({"type": "undo", "targets": ["first"] * 501}, "too_large", "The field 'targets' is longer"),
        ({"type": "amend", "targets": ["first", "set"], "dc": 5}, "invalid", "The target 'set' is no roll"),
        ({"type": "amend", "targets": ["first"]}, "invalid", "An amendment needs at least one of"),
        ({"type": "contest", "x` - at `$.rolls[7]": 1}, "invalid", "There is no field"),
        ({"type": "contest", "rolls": ["first", "#1"]}, "invalid", "The 'rolls' of a contest must differ"),
        (
            {"type": "character", "character": "a", "same_as": "a"},
            "invalid",
            "That would make 'same_as' a cycle",
        ),
    ],
)
def test_a_refusal_names_the_cause_and_stores_nothing(table, frame, code, sentence):
    table.roll(id="first")
    table.do("adjust", character="mira", by=1, id="set")

    refusal = table.send(frame)

    assert (refusal["code"], refusal["message"][: len(sentence)]) == (code, sentence)
    assert (table.campaign.version, table.momentum()) == (2, 13)


@pytest.mark.parametrize("seed", range(10))
def test_a_script_gets_the_gms_reply_without_the_drawing(seed):
    script, gm, play, log = Table(Screen.SCRIPT), Table(Screen.GM), RandomPlay(Random(seed)), {}
    for _ in range(100):
        reply = gm.send(command := play.next(log))
        assert script.send(command) == {
            k: v for k, v in reply.items() if k not in ("cards", "party", "stale")
        }
        if reply["type"] == "accepted":
            log[command["id"]] = command
