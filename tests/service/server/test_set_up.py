import json
import sys
from base64 import b64encode
from pathlib import Path

import pytest

from tests.support import foundry_chat
from tests.support.dashboard import at_home
from tests.support.service import PATIENCE, Client, Service

# A second loopback address stands in for the home network.
ON_A_NETWORK = """
from momentum_service.cli import main
from momentum_service.server import phones
phones.home_addresses = lambda: ["127.0.0.2"]
main()
"""


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    command = at_home(home, [sys.executable, "-c", ON_A_NETWORK], TMPDIR=home)
    with Service(str(home / "momentum.db"), command) as running:
        yield running


def owner(service):
    return service.client("", "owner")


def piece(set_up, file, data, offset=0):
    return set_up.send(type="drop_piece", id="p", file=file, offset=offset, data=b64encode(data).decode())


@pytest.mark.parametrize("role", ["gm", "viewer"])
def test_only_the_owner_reaches_set_up(service, role):
    reply = service.client(role=role).send(type="make_token", id="t", campaign="strahd", role="gm")

    assert reply["type"] == "refused"


@pytest.mark.parametrize(
    ("frame", "sentence"),
    [
        ("{", "not valid JSON"),
        ({"type": "roll", "id": "r"}, "Without a 'campaign'"),
        ({"type": "make_token", "id": "t", "campaign": "my-campain", "role": "gm"}, "did you mean"),
        (
            {"type": "make_token", "id": "t", "campaign": "my-campaign", "role": "owner"},
            "That must be one of gm, viewer",
        ),
        ({"type": "revoke_token", "id": "t", "token": "abc"}, "There is no token 'abc'"),
        ({"type": "make_campaign", "id": "c", "name": "x", "rules": {"defaut_dc": 1}}, "'default_dc'"),
        ({"type": "make_campaign", "id": "c", "name": "x", "rules": {}, "keep_rolls": True}, "drop it again"),
        ({"type": "try_rules", "id": "t", "set": {"default_dc": 1}}, "drop it again"),
        ({"type": "read_drop", "id": "r", "chat": "lost.json"}, "no file or folder at lost.json"),
        (
            {"type": "install_shim", "id": "i", "shim": "foundry", "folder": "~nobody-here"},
            "data folder is not",
        ),
    ],
)
def test_a_bad_request_gets_a_sentence_and_makes_nothing(service, frame, sentence):
    set_up = owner(service)

    assert sentence in set_up.send(frame)["message"]
    assert "x" not in set_up.send(type="get_state", id="l")["result"]["campaigns"]


@pytest.mark.parametrize("name", ["../outside", "", ".", "a\0b"])
def test_a_dropped_file_stays_in_its_scratch_folder(service, name):
    assert "cannot name a file" in piece(owner(service), name, b"x")["message"]


def test_a_chat_is_put_together_from_pieces_and_none_is_taken_twice(service):
    set_up, chat = owner(service), json.dumps([foundry_chat.check(1, 17)]).encode()

    piece(set_up, "chat.json", chat[:50])
    assert "went missing" in piece(set_up, "chat.json", chat[:50])["message"]
    piece(set_up, "chat.json", chat[50:], 50)

    assert set_up.send(type="read_drop", id="r", chat="chat.json")["result"]["rolls"] == 1


def test_the_first_runs_answers_are_not_undone_by_a_bare_undo(service):
    owner(service).send(type="make_campaign", id="c", name="Answers", rules={"default_dc": 13})

    assert "nothing to undo" in service.client("Answers").send(type="chat", id="u", text="undo")["message"]


def test_phones_reach_it_only_once_they_are_let_in_and_still_after_a_restart(service):
    from_a_phone, token = f"ws://127.0.0.2:{service.port}/ws", service.token(role="viewer")
    with pytest.raises(ConnectionRefusedError):
        Client(from_a_phone, token)

    owner(service).send(type="set_phones", id="p", on=True)
    service.restart()

    assert Client(from_a_phone, token).welcome["role"] == "viewer"
    made = owner(service).send(type="make_token", id="t", campaign="strahd", role="viewer")["result"]
    assert made["links"][0].startswith(f"http://127.0.0.2:{service.port}/#view=")
    owner(service).send(type="set_phones", id="p", on=False)
    with pytest.raises(ConnectionRefusedError):
        Client(from_a_phone, token)


def test_with_its_database_gone_set_up_says_so_and_can_still_stop(db):
    with Service(db) as running:
        client = owner(running)
        Path(db).unlink()

        refused = client.send(type="get_state", id="1")
        assert (refused["code"], "was deleted" in refused["message"]) == ("invalid", True)
        client.socket.send(json.dumps({"type": "quit", "id": "2"}))
        assert running.process.wait(PATIENCE) == 0
