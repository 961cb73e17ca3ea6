"""A session as Markdown, and exports of one session or one character."""

import csv
import io

import pytest

from tests.support.command_line import CommandLine


def roll(id, character, die, **fields):
    return {
        "type": "roll",
        "id": id,
        "character": character,
        "kind": "check",
        "die": die,
        "total": die,
        **fields,
    }


@pytest.fixture
def cli(db):
    cli = CommandLine(db)
    cli.apply(
        roll("a", "mira", 20),
        {"type": "burn", "id": "b", "character": "mira"},
        {"type": "adjust", "id": "c", "character": "tor", "to": 7},
        roll("d", "tor", 13, dc=10),
        roll("e", "mira", 9, dc=11),
        {"type": "amend", "id": "f", "targets": ["e"], "dc": 8, "reason": "the door was ajar"},
        roll("blind", "spy", 1, secret=True),
        roll("npc", "ogre", 5, npc=True),
        {"type": "undo", "id": "g", "targets": ["npc"], "reason": "no ogre"},
        {"type": "end_session", "id": "h", "title": "The mill"},
        roll("i", "tor", 20),
    )
    return cli


def md(cli, *options):
    return cli("export", "strahd", "--format", "md", *options).stdout


def test_players_get_arcs_burns_failures_and_the_corrections_that_they_heard(cli):
    assert md(cli, "--session", 1, "--players").splitlines() == [
        "**Momentum · Session 1: The mill**",
        "- **mira** 12 → 12 (high 14) · 2 rolls, 1 natural 20, 1 burn",
        "- **tor** 7 → 7 · 1 roll, 1 low-momentum failure",
        "- Correction: a roll of mira went from failure to success",
    ]


def test_the_gm_gets_every_correction_with_its_reason(cli):
    assert all(part in md(cli, "--session", 1) for part in ("DC 8", "the door was ajar", "no ogre"))
    assert "tor" not in md(cli, "--session", 1, "--character", "mira")


def test_by_default_it_is_the_latest_session_and_it_may_replace_an_earlier_recap(cli, tmp_path):
    for _ in range(2):
        cli("export", "strahd", "-o", file := tmp_path / "recap.md")
    assert file.read_text("utf-8") == "**Momentum · Session 2**\n- **tor** 7 → 9 · 1 roll, 1 natural 20\n"

    file.write_text(file.read_text("utf-8") + "\nMy own notes.\n", "utf-8")
    assert "no export" in cli.refusal("export", "strahd", "-o", file)


def test_with_scores_hidden_the_players_recap_has_none(cli):
    cli.apply({"type": "rules", "id": "hide", "set": {"show_changes": "gm"}})

    assert md(cli, "--players").splitlines()[1:] == ["- **tor** 1 roll, 1 natural 20"]


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("@everyone", "@\u200beveryone"),
        ("<@123>", "\\<@\u200b123\\>"),
        ("[a](https://b.example)", "\\[a\\](https:\u200b//b.\u200bexample)"),
        ("**Sir_B**\n# x", "\\*\\*Sir\\_B\\*\\*\\\\n\\# x"),
    ],
)
def test_a_name_is_no_link_mention_or_markup(cli, name, shown):
    cli.apply({"type": "character", "id": "name", "character": "tor", "name": name})

    assert md(cli).splitlines()[1] == f"- **{shown}** 7 → 9 · 1 roll, 1 natural 20"


def test_other_exports_take_a_session_and_a_character(cli):
    only = "--session", 1, "--character", "tor"
    rows = csv.DictReader(io.StringIO(cli("export", "strahd", "--format", "csv", *only).stdout))
    page = cli("export", "strahd", "--format", "html", *only).stdout

    assert [row["id"] for row in rows] == ["c", "d"]
    assert ("tor 7 → 7" in page, "mira 12" in page, "tor 7 → 9" in page) == (True, False, False)
    assert "whole log" in cli.refusal("export", "strahd", *only)
