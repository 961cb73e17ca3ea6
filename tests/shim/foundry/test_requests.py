"""A player's request waits for a GM's click, and counts once."""

import json

import pytest
from playwright.sync_api import expect

LOSE_REPLY = """() => {
    const { send } = WebSocket.prototype;
    WebSocket.prototype.send = function (text) {
        if (text.includes('"id":"answer:')) this.onmessage = null;
        send.call(this, text);
    };
}"""


def burned_by(game):
    return [entry["sent_by"] for entry in game.log() if "burn" in entry["event"]["type"].lower()]


@pytest.fixture
def ana(game, gm):
    """Mira is at 14, and Ana has asked to burn."""
    window = game.join("ana")
    window.roll("mira", "ath", 20, 25)
    window.shows(mira=14)
    window.type("/mo burn")
    expect(gm.request).to_contain_text("Mira asks to burn")
    return window


def test_a_request_outlasts_the_gms_reload_and_reaches_no_player(game, gm, ana):
    game.service.restart()
    gm.reload()
    gm.is_connected()

    gm.press(gm.request, "Yes, burn")

    ana.shows(mira=12)
    expect(gm.request).to_have_count(0)
    gm.reload()
    gm.shows(mira=12)
    expect(gm.request).to_have_count(0)
    assert burned_by(game) == ["Ana"]
    in_her_browser = json.dumps([game.server.received["ana"], ana.page.evaluate("({...localStorage})")])
    for secret in ("asks to burn", game.pairing.partition("#")[2]):
        assert secret not in in_her_browser


def test_a_yes_whose_reply_was_lost_in_a_reload_counts_once(game, gm, ana):
    gm.page.evaluate(LOSE_REPLY)
    gm.press(gm.request, "Yes, burn")
    gm.wait_for(lambda: burned_by(game))
    expect(gm.request).to_have_count(1)

    gm.reload()

    gm.shows(mira=12)
    expect(gm.request).to_have_count(0)
    assert burned_by(game) == ["Ana"]


def test_a_gm_who_comes_later_is_asked_and_one_who_comes_back_is_not_asked_again(game, gm, ana):
    hal = game.join("hal")
    expect(hal.request).to_have_count(1)
    hal.pair_in_settings(game.pairing)
    gm.page.close()
    hal.wait_for_rescan()

    hal.press(hal.request, "No")
    expect(ana.toast).to_have_text("The GM says: not this time.")
    expect(hal.request).to_have_count(0)

    expect(game.join("gwen").request).to_have_count(0)


def test_the_question_follows_the_score_and_dismissing_it_tells_the_player(gm, ana):
    ana.roll("mira", "ath", 20, 25)
    expect(gm.request).to_contain_text("Is the DC below 16?")

    gm.press(gm.request, "Dismiss")

    expect(ana.toast).to_have_text("The GM says: not this time.")
    expect(gm.request).to_have_count(0)


def test_a_request_stays_with_its_campaign(game, gm, ana):
    gm.pair_in_settings(game.service.pairing("other"))

    expect(gm.panel).to_contain_text("Connected to other")
    expect(gm.request).to_have_count(0)
    gm.pair_in_settings(game.pairing)
    expect(gm.request).to_contain_text("Mira asks to burn")
