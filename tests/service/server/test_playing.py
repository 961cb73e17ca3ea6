"""A connected player's character stays in sight on every screen."""

import pytest


def absent(frame):
    return [seat["character"] for seat in frame["party"]["seats"] if seat.get("absent")]


def roll(client, id, character="mira", **more):
    return client.send(type="roll", id=id, character=character, kind="check", die=20, total=20, **more)


@pytest.fixture
def vtt(service):
    """The VTT of a table where Tor has missed two sessions."""
    relay = service.client(relay=True)
    roll(relay, "first", "tor")
    for number in range(2):
        relay.send(type="end_session", id=f"end{number}")
        last = roll(relay, f"roll{number}")
    assert absent(last) == ["tor"]
    return relay


def test_every_screen_keeps_the_seat_until_the_vtt_goes(service, vtt):
    dashboard, overlay = service.client(), service.client(role="viewer")

    assert vtt.send(type="playing", characters=["tor"])["type"] == "noted"

    assert absent(vtt.seen()[-1]) == absent(vtt.updates[-1]["public"]) == []
    assert absent(dashboard.receive()) == absent(told := overlay.receive()) == []
    assert not {"position", "public"} & set(told)
    assert "latest" not in told["party"]
    assert absent(roll(vtt, "next")) == absent(dashboard.receive()) == absent(overlay.receive()) == []
    assert absent(service.client().welcome) == []

    vtt.close()
    assert absent(dashboard.receive()) == absent(overlay.receive()) == ["tor"]


def test_nobody_is_told_unless_a_seat_that_they_see_moves(service, vtt):
    roll(vtt, "blind", "spy", secret=True)
    overlay = service.client(role="viewer")

    vtt.send(type="playing", characters=["mira", "spy", "stranger"])
    assert overlay.seen() == vtt.seen() == []

    vtt.send(type="rules", id="keep", set={"show_changes": "gm"})
    overlay.seen().clear()
    vtt.send(type="playing", characters=["tor"])
    assert overlay.seen() == []


def test_a_merged_sheets_player_counts_for_the_character(vtt):
    vtt.send(type="character", id="add", character="old-tor", name="Old Tor", tracked=True)
    vtt.send(type="character", id="merge", character="old-tor", same_as="tor")
    for number in range(2):
        vtt.send(type="end_session", id=f"later{number}")
        last = roll(vtt, f"again{number}")
    assert absent(last) == ["tor"]

    vtt.send(type="playing", characters=["old-tor"])

    assert absent(vtt.seen()[-1]) == []


def test_a_viewer_cannot_say_who_plays(service, vtt):
    assert service.client(role="viewer").send(type="playing", characters=["tor"])["code"] == "forbidden"
    assert vtt.send(type="playing", characters="tor")["code"] == "invalid"
    assert absent(service.client().welcome) == ["tor"]
