"""Foundry's d20 messages through the real table, live and imported. The cases are model-labelled."""

import json
from pathlib import Path

import pytest

from momentum_adapters.saved import read_saved
from momentum_service.views.history.records import record
from tests.support.foundry_chat import MIRA, WOLF, check, message, roll
from tests.support.foundry_worlds import write_lines, write_world
from tests.support.service import read_lines
from tests.support.table import plain

CASES = [
    json.loads(line) for line in Path(__file__).with_name("foundry_cases.jsonl").read_text().splitlines()
]


def forward(table, document, system="dnd5e", **frame):
    reply = table.send(type="message", source="foundry", system=system, message=document, **frame)
    assert reply["type"] in ("accepted", "ignored"), reply


def import_saved(table, path):
    return table.import_chat(read_saved(path))


def rolls(table, *fields):
    campaign = table.campaign
    entries = (plain(record(campaign, campaign.log[n])) for n in range(1, campaign.version + 1))
    return [{name: entry[name] for name in fields} for entry in entries if entry["type"] == "roll"]


def fields_of(case):
    return case["expect"][0] if case["expect"] else ["id"]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_a_case_played_live(table, case):
    for document in case["messages"] * 2:  # a rescan sends them all again
        forward(table, document, case["system"])

    assert rolls(table, *fields_of(case)) == case["expect"], case["why"]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_a_case_imported(table, tmp_path, case):
    import_saved(table, write_lines(tmp_path / "chat.jsonl", case["messages"]))

    assert rolls(table, *fields_of(case)) == case["expect"], case["why"]


def test_an_import_after_live_play_adds_only_what_was_missed(table, tmp_path):
    chat = [check(1, face=20), message(id="talk"), check(2), check(3, face=1)]
    for document in chat[:3]:
        forward(table, document, actor=MIRA)

    result = import_saved(table, write_world(tmp_path, messages=chat, actors=[MIRA]))

    assert (result.counted, result.repeated, result.amended) == (["foundry:m3"], 2, 0)


def test_one_dc_settles_a_group_whatever_each_players_language(table):
    forward(table, check(1, flavor="Dexterity (Stealth) Check (Advantage)"))
    forward(table, check(2, actor="brom", alias="Brom", flavor="Fertigkeitswurf: Heimlichkeit"))
    forward(table, check(3, actor="cass", alias="Cass", details={"skillId": "prc"}))

    table.do("press", command={"type": "settle", "target": "foundry:m1", "dc": 15})

    assert rolls(table, "dc") == [{"dc": 15}, {"dc": 15}, {"dc": None}]


def test_an_attack_that_a_module_moves_to_another_message_counts_once(table):
    attack = roll(20, 25, "D20Roll")
    forward(table, message(attack, id="first", flavor="Axe - Attack Roll"))

    forward(table, message(attack, id="card", flavor="vanilla", flags={"rsr5e": {"renderAttack": True}}))

    assert rolls(table, "id", "die") == [{"id": "foundry:first", "die": 20}]


def test_the_command_imports_a_world_once(momentum, tmp_path):
    chat = [check(1, face=20), check(2, actor="wolf", alias="Wolf"), message(id="talk"), check(3, face=21)]
    world = write_world(tmp_path / "barovia", messages=chat, actors=[MIRA, WOLF])

    first, again = (momentum("import", "strahd", world).stdout for _ in range(2))

    log = read_lines(momentum("log", "strahd", "--json", "--kind", "roll").stdout)
    assert [(entry["id"], entry["npc"]) for entry in log] == [("foundry:m1", False), ("foundry:m2", True)]
    assert "Mira" in first and "not a roll" in first and "Record m3" in first
    assert "Already in the log: 2" in again
