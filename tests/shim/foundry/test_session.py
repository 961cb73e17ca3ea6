"""A whole evening, with a GM and two players."""

import json
import re

from playwright.sync_api import expect

GM_ONLY = {"gm_line", "rulings", "position", "summary", "effects", "request", "approves", "dc", "token"}
OWN_REQUEST = ("waiting", "granted", "closed")  # all that a player's notice may say under "request"


def keys_and_values(value):
    if isinstance(value, dict):
        for key, inner in value.items():
            if not (key == "request" and inner in OWN_REQUEST):
                yield key
            if key not in ("from", "id", "entry", "to"):  # ids, which may hold any digits
                yield from keys_and_values(inner)
    elif isinstance(value, list):
        for inner in value:
            yield from keys_and_values(inner)
    else:
        yield str(value)


def test_a_session_ends_on_the_right_scores_and_tells_players_no_secret(game, gm, momentum):
    ana, ben = game.join("ana"), game.join("ben")
    ana.shows(mira=12, tor=12)

    # An attack. Its AC sticks for the fight. Every DC tonight is a number that no score can be.
    attack = ana.roll("mira", "attack", 18, 29)
    gm.fill_in(attack, "Another AC", 23)
    expect(ana.card(attack)).to_have_text("Momentum 12 → 13 · beat the DC by 5 or more")
    expect(gm.card(attack)).to_contain_text("AC 23: success")
    expect(gm.panel).to_contain_text("This fight's AC: 23")
    miss = ben.roll("tor", "attack", 3, 8)
    expect(ben.card(miss)).to_have_text("Momentum 12 → 11 · a weak roll")

    # A check, settled by one click.
    check = ana.roll("mira", "prc", 15, 19)
    gm.press(check, "Undo, replay and other corrections", "Made it by a lot")
    ben.shows(mira=14, tor=11)

    # A group check: one DC settles both rolls.
    first, second = ana.roll("mira", "ste", 19, 32), ben.roll("tor", "ste", 17, 33)
    expect(gm.card(second).get_by_role("button").first).to_be_attached()
    gm.fill_in(first, "Another DC", 27)
    ana.shows(mira=15, tor=12)

    # A burn asks the GM, who answers with one click.
    ana.press(ana.seat("mira"), re.compile("sure success"))
    expect(ana.toast).to_have_text("The GM has been asked.")
    expect(gm.request).to_contain_text("Mira asks to burn momentum. Is the DC below 15?")
    gm.press(gm.request, "Yes, burn")
    ben.shows(mira=12)
    expect(gm.request).to_have_count(0)

    # A contest, undone, declared again and replayed.
    shove = ben.roll("tor", "ath", 16, 21)
    gm.roll("ogre", "ath", 6, 9)
    more = "Undo, replay and other corrections"
    gm.press(shove, more, "Contest with…", re.compile("^Ogre"))
    expect(gm.card(shove).locator(".mo-preview")).to_contain_text("Tor 12 → 13")
    ben.shows(tor=12)
    gm.press(shove, "Confirm")
    ben.shows(tor=13)
    gm.press(shove, more, "Not a contest", "Confirm")
    ben.shows(tor=12)
    expect(ben.card(shove)).to_be_empty()
    gm.type("/mo redo")
    ben.shows(tor=13)
    gm.press(shove, more, "Replay the contest: Both sides roll again", "Confirm")
    expect(ben.page.locator(".chat-message").last).to_contain_text("Tor: roll again.")
    again = ben.roll("tor", "ath", 2, 7)
    gm.roll("ogre", "ath", 15, 18)
    ben.shows(tor=11)
    expect(ben.card(again)).to_contain_text("Momentum 12 → 11")

    # A blind roll changes nothing that a player can see.
    blind = ana.roll("mira", "ins", 20, 37, blind=True, whisper=["gwen"])
    expect(gm.card(blind)).to_contain_text("Blind roll, held")
    gm.fill_in(blind, "Another DC", 31)
    expect(gm.card(blind)).to_contain_text("DC 31")

    # The service dies, play goes on, and both a GM's and a player's page are reloaded meanwhile.
    gm.wait_for_rescan()
    game.service.kill()
    expect(ben.light).to_contain_text("Waiting for the GM's Momentum Bridge")
    natural = ben.roll("tor", "prc", 20, 24)
    expect(gm.light).to_contain_text("1 waiting")
    gm.reload()
    ana.reload()
    expect(gm.light).to_contain_text("Momentum Bridge is not answering")
    game.service.start()
    for window in (gm, ana, ben):
        window.shows(mira=12, tor=13)
        expect(window.card(natural)).to_contain_text("Momentum 11 → 13 · natural 20")
        expect(window.card(attack)).to_contain_text("Momentum 12 → 13")
    ana.type("/momentum")
    expect(ana.note).to_contain_text("Mira 12/20")

    # Then: what reached the players, by the module's socket, in chat and on their pages.
    token = game.pairing.partition("#")[2]
    for window in (ana, ben):
        packets = game.server.received[window.user]
        found = set(keys_and_values(packets))
        assert "Momentum 11 → 13 · natural 20" in found
        assert not found & GM_ONLY
        assert blind not in json.dumps(packets)
        drawn = window.page.locator(".mo").all_text_contents()
        assert not re.findall(r"\b(?:23|27|31|37|AC|Ogre)\b", " ".join([*found, *drawn, *game.said()]))
        assert token not in json.dumps([packets, window.page.evaluate("({...localStorage})")])
        assert window.sent == []
    assert token not in json.dumps(list(game.server.documents.values()))
    assert not [m for m in game.server.all("ChatMessage") if "momentum-bridge" in m["flags"]]

    # The GM releases the blind roll and ends the session.
    gm.press(blind, "Release: Count this blind roll, and show its change")
    ben.shows(mira=14, tor=13)
    gm.press(gm.panel, "End session", "Confirm")
    expect(ana.page.locator(".chat-message").last).to_contain_text("Mira 12 → 14")
    assert [said[:12] for said in game.said()] == ["Mira burns m", "Tor: roll ag", "Session 1<br"]
    party = json.loads(momentum("status", "strahd", "--json").stdout)["characters"]
    assert {each["id"]: each["momentum"] for each in party} == {"mira": 14, "tor": 13}
