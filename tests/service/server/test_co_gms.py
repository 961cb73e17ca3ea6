"""Two Roll20 browsers that bring the same chat."""

import json
import time
from contextlib import closing

import pytest

from momentum_service.store.store import Store
from tests.support.roll20_chat import d20, said, typed
from tests.support.storage import record


def brought(chat, browser, **sender):
    actor = {"gm": False, "browser": browser, "sender": {"id": chat.player, "name": "Ann", **sender}}
    return {"type": "message", "source": "roll20", "message": chat.fed, "actor": actor}


@pytest.fixture
def gms(service):
    clients = [service.client(relay=True), service.client(relay=True)]
    for client, name in zip(clients, ("Dana", "Hal"), strict=True):
        client.send(type="join", id="j", source="roll20", who={"id": name.lower(), "name": name, "gm": True})
    return clients


@pytest.fixture
def request_before_both(gms):
    roll, burn = typed(d20(20)), said("!momentum burn", type="api")
    gms[0].send(brought(roll, "a"))
    first, second = (gm.send(brought(burn, browser)) for gm, browser in zip(gms, "ab", strict=True))
    assert first["party"]["requests"] == gms[1].updates[-1]["party"]["requests"]
    assert ("notices" in first, "notices" in second) == (True, False)
    return first["party"]["requests"][0]


def test_commands_that_arrive_together_are_each_answered_once(gms):
    commands = [said("!momentum", type="api") for _ in range(50)]

    for command in commands:
        for gm, browser in zip(gms, "ab", strict=True):
            gm.socket.send(json.dumps(brought(command, browser)))

    for _ in commands:
        assert sorted(gm.reply()["type"] for gm in gms) == ["ignored", "noted"]


def test_a_browser_whose_old_connection_lingers_is_answered_again(gms):
    frame = brought(said("!momentum", type="api"), "a")

    assert gms[0].send(frame) == gms[1].send(frame)


def test_a_yes_after_the_other_gms_no_does_nothing(gms, request_before_both):
    yes, no = request_before_both["buttons"]
    press = {"type": "press", "id": f"answer:{request_before_both['entry']}"}

    gms[0].send(press, command=no["command"])
    late = gms[1].send(press, command=yes["command"], who=yes["approves"], approved=True)

    assert late["type"] == "ignored"
    assert gms[1].updates[-1]["id"] == press["id"]
    assert "requests" not in gms[1].updates[-1]["party"]


def test_a_request_outlasts_a_restart(service, request_before_both):
    service.restart()

    assert service.client(relay=True).welcome["party"]["requests"] == [request_before_both]


@pytest.mark.parametrize(
    ("sender", "reply"),
    [
        ({"id": "hal"}, "ignored"),
        ({"id": None, "name": "Hal (GM)"}, "ignored"),
        ({"id": None, "name": "Hal"}, "accepted"),
        ({"id": "ann", "name": "Hal (GM)"}, "accepted"),
    ],
)
def test_only_the_other_gms_own_roll_is_left_to_their_browser(gms, sender, reply):
    assert gms[0].send(brought(typed(d20(20)), "a", **sender))["type"] == reply


@pytest.mark.parametrize(("minutes_ago", "shown"), [(1, 1), (11, 0)])
def test_a_request_from_long_ago_does_not_come_back(service, monkeypatch, minutes_ago, shown):
    token = service.token()
    monkeypatch.setattr(
        "momentum_service.store.store.now", lambda: int(time.time() - 60 * minutes_ago) * 1000
    )
    burn = {
        "type": "press",
        "id": "p",
        "command": {"type": "burn", "character": "mira"},
        "who": {"name": "Ann"},
    }
    with closing(Store.open(service.db)) as store:
        record(store, [burn], "strahd")

    gm = service.client(token=token)

    for party in (gm.welcome["party"], gm.send(type="query", id="q", ask="party")["result"]):
        assert len(party.get("requests", [])) == shown
