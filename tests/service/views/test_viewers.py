"""Two tables that differ only in what is hidden must look the same to a viewer and to a player."""

import json
import re

import pytest

from momentum_service.exports import spreadsheet
from momentum_service.exports.report import report
from momentum_service.protocol.replies import Refusal
from momentum_service.views.audience import Audience
from momentum_service.views.history.listing import History
from momentum_service.views.table.updates import Screen, welcome
from tests.support.table import plain
from tests.support.twins import HOUR, Twin


def refusal(table, question, **fields):
    with pytest.raises(Refusal) as refused:
        table.ask(question, False, **fields)
    return refused.value.code, refused.value.message


def all_that_a_viewer_gets(table):
    history = History(Audience(table.campaign))
    return {
        "welcome": plain(welcome("strahd", table.campaign, Screen.VIEWER)),
        "updates": table.viewer_saw,
        "page": table.ask("log", False, limit=7),
        "log": table.ask("log", False, limit=200),
        "sessions": [table.ask("log", False, character="mira", session=n) for n in (1, 2, 3)],
        "chart": table.ask("chart", False),
        "why": [table.ask("why", False, character=who) for who in history.party],
        "latest": table.ask("latest", False),
        "refusals": [
            refusal(table, "log", entry="blind"),
            refusal(table, "log", cursor="blind"),
            refusal(table, "log", entry="#3"),
            refusal(table, "log", character="spy"),
            refusal(table, "log", character="ogre"),
            refusal(table, "why", character="spy"),
            refusal(table, "why", character="the secret"),
            refusal(table, "chart", session=len(history.sessions) + 1),
        ],
        "csv": spreadsheet.heading(history) + "".join(spreadsheet.lines(history, history.entries())),
        "report": hash("".join(report(history, "strahd"))),  # megabytes would take ages to show
    }


def all_that_a_player_gets(table):
    return {
        "panel": plain(welcome("strahd", table.campaign, Screen.RELAY).public),
        "party": table.ask("party", False),
        "cards": table.ask("cards", False, entries=[*table.rolls, "blind"]),
        "told": table.players_saw,
    }


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("game", ["d20", "ironsworn"])
def test_viewers_and_players_cannot_tell_the_tables_apart(game, seed):
    tables = Twin(game, seed, secrets=False), Twin(game, seed, secrets=True)

    expected, seen = (all_that_a_viewer_gets(table) | all_that_a_player_gets(table) for table in tables)

    for part in expected:
        assert seen[part] == expected[part], part
    assert len(seen["log"]["rows"]) > 30
    assert tables[0].ask("chart") != tables[1].ask("chart")


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("game", ["d20", "ironsworn"])
def test_where_only_the_gm_sees_scores_nobody_else_is_told_one(game, seed):
    def scores_told(show_changes):
        table = Twin(game, seed, secrets=True, show_changes=show_changes)
        told = json.dumps([all_that_a_player_gets(table), table.viewer_saw], ensure_ascii=False)
        return re.findall(
            r'(?:has|Burning) -?\d+|Momentum (?:stays )?-?\d+|→|\d+/\d+|"momentum"|"after"', told
        )

    assert scores_told("gm") == []
    assert len(scores_told("everyone")) > 100


def numbers(table, gm):
    return [row["session"] for row in reversed(table.ask("log", gm)["rows"])]


def test_a_session_of_held_rolls_leaves_no_gap_until_one_is_released(table):
    for secret in (False, True, False):
        table.roll(secret=secret)
        table.wait(7 * HOUR)

    assert (numbers(table, gm=True), numbers(table, gm=False)) == ([1, 2, 3], [1, 2])
    assert table.send(type="end_session")["notices"][0]["text"].startswith("Session 2\n")

    table.do("amend", targets=["#2"], secret=False)
    assert numbers(table, gm=False) == [1, 2, 3, 3]


def test_a_held_roll_bridges_a_break_only_for_the_gm(table):
    for secret in (False, True, False):
        table.roll(secret=secret)
        table.wait(4 * HOUR)

    assert (numbers(table, gm=True), numbers(table, gm=False)) == ([1, 1, 1], [1, 2])


def test_only_the_gm_reads_that_a_burn_would_no_longer_be_allowed(table):
    table.roll(20, id="r")
    table.do("burn", character="mira", dc=13)

    table.do("undo", targets=["r"])

    assert table.ask("log", False)["rows"][0]["now"]["why"] == "burned for a success"
    assert "no longer be allowed" in table.ask("log", entry="#2")["rows"][0]["now"]["why"]


def test_a_viewer_reads_the_outcome_as_played(table):
    table.do("adjust", id="low", character="mira", to=8)
    table.roll(12, id="r", dc=10)

    table.do("undo", targets=["low"])

    assert [row["now"]["outcome"] for row in table.ask("log", False)["rows"]] == ["failure"]
    assert table.ask("log", entry="r")["rows"][0]["now"]["outcome"] == "success"


@pytest.mark.parametrize(
    ("question", "fields"),
    [
        ("whatif", {"set": {"margin": 3}}),
        ("open_rolls", {}),
        ("corrections", {"entry": "#1"}),
        ("log", {"needs_dc": True}),
        ("log", {"corrected": True}),
    ],
)
def test_what_would_hint_at_a_dc_is_the_gms(table, question, fields):
    assert refusal(table, question, **fields)[0] == "forbidden"


@pytest.mark.parametrize(
    ("question", "fields"), [("log", {}), ("latest", {}), ("chart", {}), ("why", {"character": "mira"})]
)
def test_where_only_the_gm_sees_scores_a_viewer_gets_no_history(table, question, fields):
    table.roll(20)
    table.do("rules", set={"show_changes": "gm"})

    assert refusal(table, question, **fields)[0] == "forbidden"
