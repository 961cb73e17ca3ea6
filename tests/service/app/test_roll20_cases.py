"""Roll20's messages through the real table. The cases are model-labelled."""

import json
from pathlib import Path

import pytest

from momentum_adapters import roll20
from tests.support.roll20_chat import GM, Roll, d, d20, drawn_page, msgdata_page, said, typed
from tests.support.table import plain

CASES = [json.loads(line) for line in Path(__file__).with_name("roll20_cases.jsonl").read_text().splitlines()]
D20_CASES = [case for case in CASES if all("die" in roll for roll in case["expect"])]
EVENING = [
    said("Roll for it", who="Gus (GM)", player=GM),
    typed(d20(20, 3)),
    said("Attack $[[0]]\nAttack $[[1]]", d20(1, 5), d20(12, 5)),
    typed(Roll("2d10", 11, d(10, 9, 2))),
    typed(d20(20), who="Wolf", player=GM),
    said("sneaks $[[0]]", d20(7), type="emote", who="Ben"),
]


def forward(table, message, **frame):
    return table.send(type="message", source="roll20", message=message, **frame)


def logged(table):
    entries = (table.campaign.log[position] for position in range(1, table.campaign.version + 1))
    return [{"id": entry.id, "dc": None} | plain(entry.event) for entry in entries]


@pytest.mark.parametrize("case", D20_CASES, ids=lambda case: case["name"])
def test_a_case_logs_the_expected_rolls(table, case):
    replies = [forward(table, message) for message in case["messages"]]

    fields = case["expect"][0] if case["expect"] else ["id"]
    rolls = [{name: roll[name] for name in fields} for roll in logged(table)]
    assert rolls == case["expect"], case["why"]
    assert {reply["type"] for reply in replies} <= {"accepted", "ignored"}


@pytest.mark.parametrize("live", ["fed", "drawn"])
@pytest.mark.parametrize("saved", [drawn_page, msgdata_page])
def test_an_import_after_live_play_adds_and_changes_nothing(table, tmp_path, live, saved):
    for chat in EVENING:
        forward(table, getattr(chat, live), actor={"gm": chat.player == GM})
    before = logged(table)
    (tmp_path / "chat.html").write_text(saved(EVENING), encoding="utf-8")

    result = table.import_chat(roll20.read_archive(tmp_path))

    assert (result.counted, result.repeated, result.amended) == ([], 5, 0)
    assert logged(table) == before


def test_the_pages_form_of_a_message_from_the_feed_is_a_duplicate(table):
    forward(table, EVENING[1].fed)

    reply = forward(table, EVENING[1].drawn)

    assert reply["duplicate"]
    assert table.campaign.version == 1


def test_a_message_that_cannot_be_read_is_refused_with_its_field(table):
    reply = forward(table, EVENING[1].fed | {"content": "17"})

    assert (reply["type"], reply["code"]) == ("refused", "invalid")
    assert "`content`" in reply["message"]
