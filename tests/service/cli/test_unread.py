"""A d20 that cannot be read is counted on every way in, and the GM is told once."""

from contextlib import closing

import pytest

from momentum_service.app.unread import note_unread
from momentum_service.protocol.replies import Accepted
from momentum_service.store.databases.sqlite_file import BRIEFLY
from momentum_service.store.store import Store
from tests.service.faults.mishaps import locked
from tests.support import roll20_chat
from tests.support.command_line import CommandLine
from tests.support.foundry_chat import MIRA, check, message, summed
from tests.support.foundry_worlds import write_world

DRAWN = '<div class="fancy-dice"><span class="die d20">17</span></div>'
SOURCE = "dnd5e with fancy-dice"


def odd(id):
    return message(id=id, content=DRAWN, flags={"fancy-dice": {}})


def frame(document, **fields):
    return {"type": "message", "source": "foundry", "system": "dnd5e", "message": document} | fields


@pytest.fixture
def cli(db):
    return CommandLine(db)


def findings(cli):
    return [line for line in cli("doctor", check=False).stdout.splitlines() if "held a d20" in line]


def test_the_gm_hears_once_of_each_kind_and_doctor_counts_each_message(service, cli):
    gm = service.client()
    scripted = roll20_chat.said(f"<div>{roll20_chat.d20(9)}</div>", player="API").fed
    sent = [frame(odd("a")), frame(odd("a")), frame(odd("b")), frame(odd("c"), system="pf2e")]

    replies = [
        gm.send(each) for each in (*sent, {"type": "message", "source": "roll20", "message": scripted})
    ]

    assert [len(reply.get("notices", ())) for reply in replies] == [1, 0, 0, 1, 1]
    assert replies[0]["notices"][0]["to"] == "gm" and SOURCE in replies[0]["notices"][0]["text"]
    assert "2 messages in live play" in findings(cli)[0] and SOURCE in findings(cli)[0]
    assert (len(findings(cli)), cli.log()) == (3, [])


def test_a_preview_and_a_message_that_is_read_after_an_update_are_no_misses(cli):
    cli.apply(frame(odd("m1")), frame(odd("seen"), preview=True))
    assert "1 message in live play" in findings(cli)[0]

    cli.apply(frame(check(1)))

    assert findings(cli) == []


def test_an_import_counts_them_once_and_explain_finds_the_first(cli, tmp_path):
    world = write_world(tmp_path, True, messages=[check(1), odd("a"), odd("b")], actors=[MIRA])

    summaries = [cli("import", "strahd", world).stdout for _ in range(2)]

    assert all(f"2  {SOURCE}" in summary for summary in summaries)
    assert ["2 messages in imported chat" in line for line in findings(cli)] == [True]
    assert "foundry:a: not counted" in cli("explain", world).stdout


def test_a_miss_beside_a_roll_that_counts_is_told_and_counted_on_every_way_in(service, cli, tmp_path):
    card = message(summed(9), summed(18, 5) | {"total": 2318})
    world = write_world(tmp_path, True, messages=[card], actors=[MIRA])

    reply = service.client().send(frame(card))

    assert (reply["type"], "could not be read" in reply["notices"][0]["text"]) == ("accepted", True)
    assert "1 message in live play" in findings(cli)[0]
    assert "could not be read: 1" in cli("import", "strahd", world).stdout
    assert "that cannot be read" in cli("explain", world).stdout


def test_a_stored_roll_stays_accepted_if_the_miss_beside_it_cannot_be_counted(db):
    stored = Accepted(id="foundry:card", rulings=(), characters=(), unread="dnd5e")

    with closing(Store.open(db)) as store:
        store.create("strahd")
        store.recorder.datastore.lock_wait = BRIEFLY
        with locked(db):
            reply = note_unread(store, "strahd", stored)

    assert (type(reply), "could not be read" in reply.notices[0].text) == (Accepted, True)
