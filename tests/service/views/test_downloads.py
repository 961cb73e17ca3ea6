"""The queries that need the stored bytes."""

import pytest

from momentum_service.exports import queries
from momentum_service.store.store import Store
from momentum_service.views.audience import Gm
from tests.support.command_line import GRAPPLE, CommandLine
from tests.support.foundry_chat import check
from tests.support.foundry_worlds import write_lines


@pytest.fixture
def cli(db):
    cli = CommandLine(db)
    cli.apply(*GRAPPLE, *({**GRAPPLE[1], "id": f"r{n}", "secret": n == 2} for n in range(5)))
    return cli


@pytest.mark.parametrize(
    ("form", "players", "parts"),
    [("jsonl", False, 3), ("csv", False, 3), ("csv", True, 2), ("html", False, 1), ("html", True, 1)],
)
def test_the_parts_of_a_download_make_the_file_that_the_command_writes(
    cli, db, monkeypatch, form, players, parts
):
    monkeypatch.setattr(queries, "PART", 3)
    store, texts, cursor = Store.open(db), [], None
    export = queries.queries_of(store, "strahd")["export"]

    for _ in range(parts):
        part = export.ask(
            Gm(store.campaign("strahd")),
            export.shape(type="query", id="q", format=form, players=players, cursor=cursor),
        )
        texts, cursor = [*texts, part.text], part.cursor

    same = "".join(texts) == cli("export", "strahd", "--format", form, *["--players"] * players).stdout
    assert same and cursor is None
    assert part.filename == ("strahd-players." if players else "strahd.") + form


def test_over_the_socket_they_are_the_gms_alone(cli, service):
    gm, viewer = service.client(), service.client(role="viewer")
    verify = {"type": "query", "id": "q", "ask": "verify"}
    head = gm.send(type="end_session", id="end")["head"]
    export = verify | {"ask": "export", "format": "jsonl"}

    assert gm.send(verify, head=head)["result"]["head"] == head
    assert not gm.send(verify, head="0" * 64)["result"]["ok"]
    assert gm.send(export)["result"]["text"] == cli("export", "strahd").stdout
    assert gm.send(export, players=True, cursor="grab")["code"] == "invalid"
    assert {viewer.send(verify)["code"], viewer.send(export)["code"]} == {"forbidden"}
    assert gm.send(export, who={"name": "Ann", "id": "ann"})["code"] == "forbidden"


def test_a_download_of_the_whole_log_has_the_entries_that_history_leaves_out(cli, db, monkeypatch, tmp_path):
    monkeypatch.setattr(queries, "PART", 3)
    chat = write_lines(tmp_path / "chat.jsonl", map(check, range(4)))
    for verb in (("import", "strahd", chat), ("undo", "strahd", "--last-import"), ("import", "strahd", chat)):
        cli(*verb)
    store, text, cursor = Store.open(db), "", None
    export = queries.queries_of(store, "strahd")["export"]

    while cursor or not text:
        query = export.shape(type="query", id="q", format="jsonl", cursor=cursor)
        part = export.ask(Gm(store.campaign("strahd")), query)
        text, cursor = text + part.text, part.cursor

    assert text == cli("export", "strahd", "--format", "jsonl").stdout
