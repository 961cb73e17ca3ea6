import sqlite3
from contextlib import closing

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.command_line import GRAPPLE, CommandLine
from tests.support.service import read_lines


@pytest.fixture
def cli(db):
    return CommandLine(db)


def test_campaigns_are_listed(cli):
    assert "no campaigns yet" in cli("campaigns").stdout
    cli.apply(*GRAPPLE)
    cli.apply({"type": "rules", "id": "g", "set": {"game": "starforged"}}, campaign="The Forge")

    listed = read_lines(cli("campaigns", "--json").stdout)

    assert [(c["name"], c["game"], c["characters"], c["entries"], bool(c["last_roll"])) for c in listed] == [
        ("strahd", "d20", 1, 4, True),
        ("The Forge", "starforged", 0, 1, False),
    ]
    assert cli("campaigns").stdout.splitlines()[1].split()[:4] == ["strahd", "d20", "1", "4"]


def test_a_damaged_campaign_is_named_and_the_others_are_listed(cli):
    cli.apply(*GRAPPLE)
    cli.apply(*GRAPPLE, campaign="other")
    with closing(sqlite3.connect(cli.db)) as raw, raw:
        raw.execute("DELETE FROM stored_events WHERE originator_id = 'strahd' AND originator_version = 2")

    done = cli("campaigns", "--json", check=False)

    assert [each["name"] for each in read_lines(done.stdout)] == ["other"]
    assert (done.returncode, "Entry 2 of 'strahd'" in done.stderr) == (1, True)


@pytest.mark.parametrize("command", [("apply", "Strahd", "-"), ("token", "STRAHD")])
def test_a_slip_of_letter_case_is_pointed_out_once(cli, command):
    cli.apply(*GRAPPLE)

    assert "is a new campaign; did you mean 'strahd'" in cli(*command).stderr
    assert cli(*command).stderr == ""


def test_an_empty_database_is_blamed_before_the_name(cli):
    assert "check --db" in cli.refusal("status", "strahd")


def test_tokens_are_listed_without_giving_them_away(cli):
    token = cli("token", "strahd").stdout.strip()
    cli("token", "other", "--role", "viewer")

    assert [each["role"] for each in read_lines(cli("tokens", "--json").stdout)] == ["gm", "viewer"]
    assert [each["campaign"] for each in read_lines(cli("tokens", "other", "--json").stdout)] == ["other"]
    assert token[:8] not in cli("tokens").stdout
    assert "did you mean 'strahd'" in cli.refusal("tokens", "strad")


def test_revoking_closes_that_tokens_connections_and_no_others(cli, service):
    gm, viewer = service.client(), service.client(role="viewer")
    listed = read_lines(cli("tokens", "strahd", "--json").stdout)

    cli("revoke", listed[1]["id"])

    with pytest.raises(ConnectionClosed):
        viewer.receive()
    assert gm.send(type="ping")["type"] == "noted"
    assert "There is no token" in cli.refusal("revoke", listed[1]["id"])


@pytest.mark.parametrize(
    "form", ["{}", "ws://127.0.0.1:8765/ws#{}", "http://127.0.0.1:8765/#view={}&page=history"]
)
def test_a_token_is_revoked_as_it_was_handed_out(cli, form):
    cli("revoke", form.format(cli("token", "strahd").stdout.strip()))

    assert cli("tokens").stdout == "There are no tokens.\n"


def test_a_name_may_be_in_a_script_that_writes_vowels_as_marks(db):
    cli = CommandLine(db)
    cli("token", "strahd")

    cli("rename", "strahd", "जादू की दुनिया")

    assert cli.scores(campaign="जादू की दुनिया") == {}
