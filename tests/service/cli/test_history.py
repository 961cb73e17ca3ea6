import json
from datetime import UTC, datetime

import pytest

from tests.support.command_line import GRAPPLE, CommandLine

ESCAPES = "[bold]\x1b[2J\x9b31m\u202e\r\n"

UNDONE_NEXT_TIME = [
    {"type": "end_session", "id": "end"},
    {"type": "rules", "id": "next", "set": {"margin": 4}},
    {"type": "undo", "id": "u", "targets": ["hit"]},
]


@pytest.fixture
def cli(db):
    cli = CommandLine(db)
    cli.apply(*GRAPPLE)
    return cli


def test_status_as_json_has_the_position_every_rule_and_the_characters(cli):
    status = cli.status()

    assert list(status) == ["position", "rules", "characters"]
    assert (status["position"], status["rules"]["default_dc"], status["rules"]["start"]) == (4, None, 12)
    sheet = {"momentum": 14, "reset": 12, "max": 20, "conditions": [], "exhaustion": 0}
    assert status["characters"] == [{"id": "mira", "name": "Mira", **sheet}]


def test_status_at_a_position_or_session_knows_nothing_of_later_corrections(cli):
    cli.apply(*UNDONE_NEXT_TIME)

    assert cli.scores() == cli.scores("--at", 3) == cli.scores("--session", 2) == {"mira": 12}
    assert cli.scores("--at", 4) == cli.scores("--session", 1) == {"mira": 14}
    assert cli.scores("--at", 0) == {}
    assert "as it was known at #5 of 7" in cli("status", "strahd", "--session", 1).stdout


def test_the_log_as_json_has_each_command_amended_with_then_and_now(cli):
    cli.apply(
        {"type": "amend", "id": "a", "targets": ["grab"], "dc": 10, "total": 18},
        {"type": "condition", "id": "p", "character": "mira", "name": "Prone", "active": False},
        {"type": "undo", "id": "u", "targets": ["#4"], "reason": "a test roll"},
    )

    _, grab, resist, hit, amend, prone, undo = cli.log()

    assert (grab["position"], grab["die"], grab["total"], grab["dc"]) == (2, 14, 18, 10)
    assert (grab["then"]["outcome"], grab["now"]["outcome"], grab["now"]["after"]) == (
        "unknown",
        "success",
        13,
    )
    assert (resist["npc"], resist["then"], resist["now"]) == (True, None, None)
    assert (hit["undone"], hit["then"]["after"], hit["now"]) == (True, 14, None)
    assert (amend["type"], amend["targets"], amend["dc"]) == ("amend", ["grab"], 10)
    assert (prone["type"], prone["name"], prone["active"]) == ("condition", "Prone", False)
    assert (undo["targets"], undo["reason"], undo["undone"]) == (["hit"], "a test roll", False)
    assert "command line" in undo["sent_by"]
    assert datetime.fromisoformat(undo["sent_at"]).tzinfo == UTC


def test_the_log_reads_in_plain_words_with_then_only_where_it_differs(cli):
    cli.apply({"type": "amend", "id": "a", "targets": ["hit"], "die": 2, "total": 7, "reason": "misread"})

    lines = [line.strip() for line in cli("log", "strahd").stdout.splitlines()]

    assert lines[0].startswith("Session 1 · ")
    assert "Mira: check 19 (d20: 14) · needs a DC  [" in lines[2]
    assert lines[3] == "no outcome, stays 12"
    assert "Mira: attack 7 (d20: 2) · AC 15  [" in lines[5]
    assert lines[6:9] == [
        "then: attack 25 (d20: 20) · success, 12 → 14 · natural 20",
        "now:  failure, 12 → 11 · missed the DC by 5 or more",
        "amended by #5",
    ]
    assert lines[-1] == "reason: misread"


@pytest.mark.parametrize(
    ("filters", "ids"),
    [
        (["--character", "MIR"], ["c", "grab", "hit", "u"]),
        (["--character", "ogre"], ["resist"]),
        (["--session", 2], ["next", "u"]),
        (["--kind", "roll", "--last", 2], ["resist", "hit"]),
        (["--corrected"], ["hit", "u"]),
        (["--needs-dc"], ["grab"]),
        (["--needs-dc", "--session", 2], []),
    ],
)
def test_the_log_filters(cli, filters, ids):
    cli.apply(*UNDONE_NEXT_TIME)

    assert [row["id"] for row in cli.log(*filters)] == ids


def test_why_walks_from_the_last_reset_to_the_score(cli):
    cli.apply({"type": "burn", "id": "b", "character": "mira"}, GRAPPLE[3] | {"id": "again"})

    told = cli("why", "strahd", "mira").stdout

    summary = "Mira has 14 momentum. The last burn left it at 12. Since then: +2 from naturals."
    assert told.startswith(f"{summary}\n\nMira had 14, and then:\n#5 ")
    assert "14 → 12 · burned for a success" in told and "12 → 14 · natural 20" in told
    assert "#4" not in told
    assert told.endswith("So Mira has 14 (reset 12, maximum 20).\n")


def test_characters_who_share_a_name_are_offered_by_id(cli):
    cli.apply({"type": "character", "id": "twin", "character": "x9", "name": "Mira"})

    assert cli.refusal("why", "strahd", "Mira").endswith("ids: mira (Mira), x9 (Mira).")
    assert "Mira has 12" in cli("why", "strahd", "x9").stdout


def test_whatif_compares_and_stores_nothing(cli):
    told = cli("whatif", "strahd", "--set", "default_dc=10", "--set", "burn-above-reset=yes").stdout

    rows = [" ".join(line.split()) for line in told.splitlines()]
    assert {"Mira (2 rolls) As played What if", "Score now 14 15", "Burn open 50% 0%"} <= set(rows)
    assert cli.status()["position"] == 4


@pytest.mark.parametrize(
    ("typed", "value"), [("prone", ["prone"]), ("prone, on fire", ["prone", "on fire"]), ("none", [])]
)
def test_a_list_of_names_is_typed_with_commas(cli, typed, value):
    found = json.loads(cli("whatif", "strahd", "--json", "--set", f"ignored_conditions={typed}").stdout)

    assert found["set"] == {"ignored_conditions": value}


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["status", "strad"], "did you mean 'strahd'?"),
        (["status", "strahd", "--at", 5], "no position 5: the log has 4 entries"),
        (["status", "strahd", "--at", -1], "no position -1"),
        (["status", "strahd", "--at", 1, "--session", 1], "not both"),
        (["log", "strahd", "--session", 0], "no session 0: this campaign has 1 session"),
        (["log", "strahd", "--kind", "rolls"], "Choose from actor, adjust"),
        (["log", "strahd", "--character", "tor"], "Nobody is called 'tor'. The party: Mira."),
        (["why", "strahd", " "], "Nobody is called"),
        (["why", "strahd", "\udcff"], "Nobody is called"),
        (["whatif", "strahd", "--set", "default_cd=15"], "did you mean 'default_dc'?"),
        (["whatif", "strahd", "--set", "default_dc=hard"], "'default_dc' must be a whole number"),
        (["whatif", "strahd", "--set", "default_dc"], "needs a name and a value"),
        (["whatif", "strahd", "--set", "naturals=\udcff"], "not valid UTF-8"),
        (["whatif", "strahd", "--set", "game=ironsworn"], "cannot change the 'game'"),
    ],
)
def test_bad_input_gets_one_sentence(cli, args, cause):
    assert cause in cli.refusal(*args)


@pytest.mark.parametrize(
    "args",
    [
        ["status"],
        ["status", "--json"],
        ["log"],
        ["log", "--json"],
        ["why", "mira"],
        ["whatif", "--set", "margin=3"],
        ["undo", "4", "--preview"],
        ["export", "--format", "csv"],
        ["export", "--format", "jsonl"],
    ],
)
def test_terminal_escapes_stay_text(cli, args):
    cli.apply(
        {"type": "character", "id": ESCAPES, "character": "mira", "name": ESCAPES},
        {"type": "condition", "id": "p", "character": "mira", "name": ESCAPES, "active": True},
        {"type": "adjust", "id": "a", "character": "mira", "by": 1, "reason": ESCAPES},
        {"type": "end_session", "id": "end", "title": ESCAPES},
    )

    told = cli(args[0], "strahd", *args[1:]).stdout

    assert "[bold]" in told
    assert not set("\x1b\x9b\u202e") & set(told)


def test_an_ironsworn_campaign_is_audited_the_same_way(db, tmp_path):
    cli = CommandLine(db)
    move = {"type": "move", "character": "kira", "action_die": 1, "bonus": 1, "challenge": [3, 4]}
    cli.apply(
        {"type": "rules", "id": "game", "set": {"game": "ironsworn"}},
        {"type": "adjust", "id": "a", "character": "kira", "to": 5},
        {**move, "id": "m", "move": "move:classic/adventure/face_danger"},
        {"type": "burn", "id": "b", "character": "kira"},
    )

    assert [(row["then"]["outcome"], row["now"]["outcome"]) for row in cli.log()[2:]] == [
        ("miss", "strong_hit"),
        ("strong_hit", "strong_hit"),
    ]
    assert cli.log("--corrected") == []  # a burn is play
    assert "strong hit, 5 → 3" in cli("why", "strahd", "kira").stdout
    assert "Score now 3 2" in " ".join(cli("whatif", "strahd", "--set", "rewards=manual").stdout.split())
    sheet = cli("export", "strahd", "--format", "csv").stdout
    assert '"3 and 4"' in sheet and sheet.count('"outcome"') == 1
    assert "kira 5 → 3" in cli("export", "strahd", "--format", "html", "--players").stdout

    cli("amend", "strahd", 3, "--set", "challenge=9,10")

    assert cli.log()[2]["now"]["flags"] == ["burn_not_allowed"]
    cli("restore", "copy", "-", input=cli("export", "strahd").stdout)
    assert cli.log(campaign="copy") == cli.log()
