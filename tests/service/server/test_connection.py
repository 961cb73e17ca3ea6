"""The websocket, against the real service."""

import json

import pytest
from websockets.exceptions import ConnectionClosed

from momentum_service.store.registry import token_hash
from momentum_service.store.store import Store
from tests.support.service import Client, json_lines


def roll(id, total=20, **fields):
    return {
        "type": "roll",
        "id": id,
        "character": "mira",
        "kind": "check",
        "die": 14,
        "total": total,
        **fields,
    }


def test_a_roll_is_answered_and_reaches_the_others(service):
    gm, second_gm, viewer = service.client(), service.client(), service.client(role="viewer")
    elsewhere = service.client("another")

    reply = gm.send(roll("r1", dc=15))

    assert (gm.welcome["position"], gm.welcome["characters"]) == (0, [])
    assert (reply["type"], reply["id"], reply["position"]) == ("accepted", "r1", 1)
    assert reply["rulings"] == [
        {
            "entry": "r1",
            "character": "mira",
            "outcome": "success",
            "before": 12,
            "after": 13,
            "reasons": ["beat_by_5"],
            "flags": [],
        }
    ]
    assert reply["cards"][0]["line"] == "Momentum 12 → 13 · beat the DC by 5 or more"
    assert second_gm.seen() == [reply | {"type": "update"}]
    assert [update["rulings"] for update in viewer.seen()] == [reply["rulings"]]
    assert gm.seen() == elsewhere.seen() == []


def test_an_acknowledged_roll_outlives_a_kill_and_counts_once(service):
    service.client().send(roll("r1", dc=15))

    service.restart()
    gm = service.client()
    again = gm.send(roll("r1", dc=15))

    assert (gm.welcome["position"], gm.welcome["characters"][0]["momentum"]) == (1, 13)
    assert (again["duplicate"], again["position"], again["characters"][0]["momentum"]) == (True, 1, 13)


def test_another_processs_writes_arrive_unasked_and_in_order(service, momentum):
    gm = service.client()

    momentum("apply", "strahd", "-", input=json_lines(roll(f"r{n}", dc=15) for n in range(50)))

    updates = [gm.receive() for _ in range(50)]
    assert [update["position"] for update in updates] == list(range(1, 51))
    assert [update["characters"][0]["momentum"] for update in updates[:3]] == [13, 14, 15]


def test_a_command_is_decided_against_what_another_process_just_wrote(service, momentum):
    gm = service.client()
    gm.send(type="adjust", id="low", character="mira", to=5)

    momentum("apply", "strahd", "-", input='{"type": "adjust", "id": "high", "character": "mira", "to": 18}')
    reply = gm.send(type="burn", id="b", character="mira")

    assert (reply["position"], reply["rulings"][0]["before"]) == (3, 18)
    assert [update["id"] for update in gm.updates] == ["high"]


@pytest.mark.parametrize(
    ("frame", "code", "named"),
    [
        ("{nope", "invalid", "not valid JSON"),
        ("[1]", "invalid", "JSON object"),
        (b"\xff\xfe", "invalid", "not valid JSON"),
        (roll("x", die=21), "invalid", "'die'"),
        (roll("x", dificulty=3), "invalid", "'dificulty'"),
        ({"type": "rol", "id": "x"}, "invalid", "did you mean 'roll'"),
        ({"type": "query", "id": "x", "ask": "prty"}, "invalid", "did you mean 'party'"),
        ({"type": "message", "source": "foundry", "message": {}}, "invalid", "_id"),
        ("[" * 100_000, "invalid", "JSON object"),
        (
            '{"type": "rules", "id": "x", "set": {"a": ' + "[" * 150_000 + "]" * 150_000 + "}}",
            "too_large",
            "nested",
        ),
        (roll("x", label="x" * 5 * 2**20), "too_large", "4 MB"),
    ],
    ids=range(11),
)
def test_a_bad_frame_is_refused_by_name_and_the_connection_goes_on(service, frame, code, named):
    gm = service.client()

    refusal = gm.send(frame)

    assert (refusal["type"], refusal["code"]) == ("refused", code)
    assert named in refusal["message"]
    assert gm.send(roll("r1"))["position"] == 1


@pytest.mark.parametrize(
    ("hello", "code"),
    [
        ({"token": "0" * 48}, "forbidden"),
        ({"protocol": 2}, "invalid"),
        ({"campaign": "another"}, "forbidden"),
    ],
)
def test_a_wrong_hello_is_refused_and_closed(service, hello, code):
    service.token("another")

    client = Client(service.address, **{"token": service.token()} | hello)

    assert (client.welcome["type"], client.welcome["code"]) == ("refused", code)
    with pytest.raises(ConnectionClosed):
        client.receive()


def test_a_viewer_sends_no_commands_and_hears_no_secret(service):
    gm = service.client()
    gm.send(roll("blind", character="shade", secret=True, dc=17))
    viewer = service.client(role="viewer")

    gm.send(roll("blind2", secret=True, dc=17))
    gm.send(roll("orc", character="orc", npc=True, dc=17))
    gm.send(roll("open", total=23, dc=17))
    refusal = viewer.send(type="burn", id="b", character="mira")
    asked = viewer.send(
        type="query", id="q", ask="cards", entries=["blind", "orc", "open"], who={"name": "Me", "gm": True}
    )

    assert refusal["code"] == "forbidden"
    assert [update["id"] for update in viewer.updates] == ["open"]
    heard = json.dumps([viewer.welcome, viewer.updates, asked])
    heard = heard.replace(viewer.welcome["campaign_id"], "")  # random hex, which may hold any number
    assert "13" in heard
    assert [word for word in ("17", "position", "blind", "shade", "orc") if word in heard] == []


def test_revoking_a_token_closes_its_connection_alone(service):
    token = service.token()
    revoked, kept = service.client(token=token), service.client()

    Store.open(service.db).revoke_token(token_hash(token))

    with pytest.raises(ConnectionClosed):
        revoked.receive()
    assert kept.send(roll("r1"))["type"] == "accepted"
    assert token not in service.output


def test_a_flood_is_answered_whole_and_in_order(service):
    gm = service.client()

    for n in range(1500):
        gm.socket.send(json.dumps(roll(f"r{n}")))

    assert [gm.reply()["position"] for _ in range(1500)] == list(range(1, 1501))


def test_one_relay_is_asked_to_announce_a_change_that_no_relay_made(service):
    relays, dashboard = [service.client(relay=True), service.client(relay=True)], service.client()

    dashboard.send(type="adjust", id="a1", character="mira", by=1)
    relays[0].send(type="adjust", id="a2", character="mira", by=1)

    updates = [update for client in (*relays, dashboard) for update in client.seen()]
    assert len(updates) == 4
    assert [update["id"] for update in updates if update.get("announce")] == ["a1"]
