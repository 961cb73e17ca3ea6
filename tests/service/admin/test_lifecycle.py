"""Renaming, archiving, deleting and erasing a campaign."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.command_line import GRAPPLE
from tests.support.service import read_lines
from tests.support.storage import adjust

NEW = "Curse of Strahd: Part 2"
ON_A_NAME = [("status",), ("log",), ("verify",), ("export",), ("tokens",), ("token",), ("apply", "-")]
ON_A_NAME += [("rename", "other"), ("archive",), ("unarchive",), ("delete", "--yes"), ("undo",), ("overlay",)]


def names(cli, *options):
    return [each["name"] for each in read_lines(cli("campaigns", "--json", *options).stdout)]


def test_a_renamed_campaign_keeps_its_log_and_plays_on(cli):
    export, score = cli("export", "strahd").stdout, cli.scores()["mira"]

    cli("rename", "strahd", NEW)

    assert (names(cli), cli("export", NEW).stdout) == ([NEW], export)
    assert cli.apply(GRAPPLE[3], campaign=NEW)[0]["duplicate"]
    cli.apply(adjust("more"), campaign=NEW)
    cli("undo", NEW, "hit", "--yes")
    assert cli.scores(campaign=NEW) == {"mira": score - 2 + 1}
    assert "6 entries" in cli("verify", NEW).stdout


def test_a_rename_cuts_nobody_off_and_keeps_tokens_and_identity(cli, service):
    token = service.token()
    gm = service.client(token=token)

    cli("rename", "strahd", NEW)
    cli.apply(adjust("from a script"), campaign=NEW)

    assert gm.receive()["id"] == "from a script"
    assert gm.send(adjust("from the table"))["position"] == 6
    assert gm.send(type="query", id="q", ask="export", format="jsonl")["result"]["filename"] == f"{NEW}.jsonl"
    again = service.client(token=token).welcome
    assert (again["campaign"], again["campaign_id"], again["position"]) == (NEW, gm.welcome["campaign_id"], 6)
    assert [each["campaign"] for each in read_lines(cli("tokens", NEW, "--json").stdout)] == [NEW]


@pytest.mark.parametrize(
    ("change", "reason"),
    [(("rename", "strahd", NEW), f"renamed to {NEW!r}"), (("delete", "strahd", "--yes"), "was deleted")],
)
def test_an_old_name_is_refused_everywhere_with_the_reason(cli, tmp_path, change, reason):
    cli("export", "strahd", "-o", export := tmp_path / "strahd.jsonl")
    (chat := tmp_path / "messages.json").write_text("[]")
    cli("token", "second")
    cli(*change)
    listed = names(cli)

    for verb, *rest in [*ON_A_NAME, ("restore", export), ("import", chat)]:
        assert reason in cli.refusal(verb, "strahd", *rest), verb
    assert reason in cli.refusal("rename", "second", "strahd")
    assert names(cli) == listed
    cli("token", "a new name")
    assert names(cli) == [*listed, "a new name"]


def test_every_earlier_name_leads_to_the_latest_and_can_be_taken_again(cli):
    cli("rename", "strahd", "Strahd")
    cli("rename", "Strahd", "third")
    assert "renamed to 'third'" in cli.refusal("status", "strahd")

    cli("rename", "third", "strahd")

    assert (names(cli), len(cli.log())) == (["strahd"], 4)
    assert "renamed to 'strahd'" in cli.refusal("status", "third")


@pytest.mark.parametrize(
    ("new", "sentence"),
    [
        ("SECOND", "already a campaign 'second'"),
        ("a/b", "cannot name"),
        ("", "cannot name"),
        ("x" * 81, "80"),
    ],
)
def test_a_bad_new_name_is_refused(cli, new, sentence):
    cli("token", "second")

    assert sentence in cli.refusal("rename", "strahd", new)
    assert names(cli) == ["strahd", "second"]


def test_an_archived_campaign_is_listed_last_and_still_counts(cli):
    cli("token", "second")

    cli("archive", "strahd")

    listed = read_lines(cli("campaigns", "--json").stdout)
    assert [(each["name"], each["state"]) for each in listed] == [
        ("second", "active"),
        ("strahd", "archived"),
    ]
    assert cli.apply(adjust("late"))[0]["type"] == "accepted"
    cli("unarchive", "strahd")
    assert names(cli) == ["strahd", "second"]


@pytest.mark.parametrize("answer", [{"typed": "n\n"}, {"typed": "\n"}, {"input": ""}])
def test_delete_asks_first_even_in_a_script(cli, answer):
    done = cli("delete", "strahd", check=False, **answer)

    assert (done.returncode, "Delete 'strahd'?" in done.stdout, names(cli)) == (1, True, ["strahd"])
    cli("delete", "strahd", typed="y\n")
    assert (names(cli), names(cli, "--deleted")) == ([], ["strahd"])


def test_deleting_closes_its_connections_alone_and_is_taken_back_whole(cli, service):
    token = service.token()
    table = [service.client(token=token), service.client(role="viewer")]
    elsewhere = service.client("second")

    cli("delete", "strahd", "--yes")

    for client in table:
        with pytest.raises(ConnectionClosed):
            client.receive()
    assert elsewhere.send(adjust("a"))["type"] == "accepted"
    assert "was deleted" in service.client(token=token).welcome["message"]
    assert "strahd" not in cli("tokens").stdout
    cli("undelete", "strahd")
    assert service.client(token=token).send(adjust("a"))["position"] == 5


def test_the_service_starts_after_its_only_campaign_was_deleted(service, cli):
    cli("delete", "my-campaign", "--yes")
    cli("delete", "strahd", "--yes")

    service.restart()

    assert service.client("", "owner").welcome["state"]["campaigns"] == []


def test_erasing_leaves_no_entry_in_the_file_and_frees_the_name(cli, service):
    token, elsewhere = service.token(), service.client("second")
    cli("rename", "strahd", "renamed")
    service.client(token=token).send(adjust("a") | {"reason": "The duke is the vampire."})
    with closing(sqlite3.connect(cli.db)) as database:  # so that the service last saw that row end the file
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    elsewhere.seen()
    assert "delete 'renamed' first" in cli.refusal("erase", "renamed", "--yes")
    cli("delete", "renamed", "--yes")

    cli("erase", "renamed", "--yes")

    assert elsewhere.send(adjust("b"))["type"] == "accepted"
    assert b"vampire" not in Path(cli.db).read_bytes()
    assert "There is no campaign" in cli.refusal("undelete", "renamed")
    assert service.client("strahd").send(adjust("first"))["position"] == 1
    assert "revoked" in service.client(token=token).welcome["message"]
    assert "1 entry" in cli("verify", "strahd").stdout
