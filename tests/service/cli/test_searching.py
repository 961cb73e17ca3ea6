import sqlite3
from contextlib import closing

import pytest

from tests.support.command_line import GRAPPLE, CommandLine

ROLL = {"type": "roll", "kind": "check", "die": 10, "total": 10}


@pytest.fixture
def cli(tmp_path):
    return CommandLine(str(tmp_path / "momentum.db"))


def test_log_searches(cli):
    cli.apply(*GRAPPLE)

    assert [entry["id"] for entry in cli.log("--search", "mira attack")] == ["hit"]


def test_status_tells_namesakes_apart(cli):
    cli.apply(*(ROLL | {"id": who, "character": who, "called": "Guard"} for who in ("g1", "g2")))

    shown = cli("status", "strahd").stdout

    assert "Guard (1)" in shown
    assert "Guard (2)" in shown


def test_why_and_log_do_not_answer_for_annabel(cli):
    cli.apply(ROLL | {"id": "a", "character": "Ann", "npc": True}, ROLL | {"id": "b", "character": "Annabel"})

    assert "is not tracked" in cli.refusal("why", "strahd", "Ann")
    assert [entry["id"] for entry in cli.log("--character", "Ann")] == ["a"]


def test_a_report_from_a_broken_chain_says_so(cli):
    cli.apply(*GRAPPLE)
    assert "chain is broken" not in cli("export", "strahd", "--format", "html").stdout
    with closing(sqlite3.connect(cli.db)) as database, database:
        changed = "CAST(replace(CAST(state AS TEXT), 'ogre', 'orge') AS BLOB)"
        database.execute(f"UPDATE stored_events SET state = {changed} WHERE originator_id = 'strahd'")

    gms, players = (cli("export", "strahd", "--format", "html", *more).stdout for more in ([], ["--players"]))

    assert ("chain is broken" in gms, "Entry 3" in gms) == (True, True)
    assert ("chain is broken" in players, "Entry 3" in players) == (True, False)


def test_a_session_keeps_its_end_and_its_head_through_a_later_correction(cli):
    cli.apply(*GRAPPLE, {"type": "end_session", "id": "end"})
    scores, head = cli.scores(), cli("verify", "strahd").stdout.split()[-1]

    cli.apply({"type": "undo", "id": "u", "targets": ["hit"]})

    assert cli.scores("--session", 1) == scores != cli.scores()
    page = cli("export", "strahd", "--format", "html").stdout
    assert (head in page, "Session 2" in page) == (True, False)
