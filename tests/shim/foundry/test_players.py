"""What a player's browser may do and see, even one that does not play fair."""

import json

from playwright.sync_api import expect

FORGE = """([kind, packet]) => new Promise((resolve) => {
    game.socket.on("module.momentum-bridge", (heard) => heard.id === packet.id && resolve(heard.reply));
    game.socket.emit("module.momentum-bridge", {...packet, kind, from: "0"});
    if (kind !== "ask") resolve();
})"""
# As its older versions do, it never answers for a message whose dice have landed already.
DICE_SO_NICE = """() => {
    const waiting = [];
    Hooks.on("createChatMessage", (message) => (message._dice3danimating = true));
    game.dice3d = {
        waitFor3DAnimationByMessageID: (id) => new Promise((resolve) => waiting.push([id, resolve])),
        land(landed) {
            delete game.messages.get(landed)._dice3danimating;
            for (const [id, resolve] of waiting) if (id === landed) resolve(true);
        },
    };
}"""


def forge(game, window, frame):
    """Sends a request as the module would, with any content, and returns the reply."""
    lead = next(packet["from"] for packet in game.server.received[window.user] if packet["kind"] == "here")
    return window.page.evaluate(FORGE, ["ask", {"to": lead, "id": json.dumps(frame), "frame": frame}])


def test_a_forged_request_gets_no_more_than_the_player_may_do(game, gm):
    ben = game.join("ben")
    blind = gm.roll("mira", "ins", 20, 25, dc=19, blind=True, whisper=["gwen"])
    expect(gm.card(blind)).to_contain_text("held")
    ben.shows(mira=12)
    before = game.log()
    as_gm = {"who": {"id": "gwen", "name": "Gwen", "gm": True, "owns": ["mira"]}, "approved": True}
    raise_tor = {"type": "adjust", "character": "tor", "by": 5}

    for frame in (
        {"type": "press", "command": {"type": "burn", "character": "mira"}, **as_gm},
        {"type": "press", "command": raise_tor, **as_gm},
        {"type": "chat", "text": "/mo burn Mira", "speaker": "mira", **as_gm},
        {"type": "chat", "text": "/mo set Tor 20", **as_gm},
        {"type": "query", "ask": "log", **as_gm},
        {"type": "query", "ask": "menu", "menu": "roll", "about": f"foundry:{blind}", **as_gm},
        raise_tor,
        None,
    ):
        assert forge(game, ben, frame)["code"] == "forbidden", frame
    cards = forge(game, ben, {"type": "query", "ask": "cards", "entries": [f"foundry:{blind}"], **as_gm})
    own_burn = forge(game, ben, {"type": "press", "command": {"type": "burn", "character": "tor"}, **as_gm})

    assert cards["result"] == {"cards": []}
    assert own_burn == {"type": "accepted"}
    expect(gm.request).to_contain_text("Tor asks to burn")
    *earlier, asked = game.log()
    assert (earlier, asked["event"]["type"]) == (before, "RequestMade")


def test_a_player_cannot_pose_as_the_gms_window_or_roll_for_another(game, gm):
    ana, ben = game.join("ana"), game.join("ben")
    ana.shows(mira=12)
    lie = {"party": {"game": "d20", "seats": [], "requests": [{"entry": "x", "gm_line": "Press here"}]}}
    effects = [{"character": "mira", "stat": "exhaustion", "value": 6}]

    ben.page.evaluate(FORGE, ["here", {"paired": True, "connected": True}])
    ben.page.evaluate(FORGE, ["view", {"view": lie}])
    ben.page.evaluate(FORGE, ["view", {"view": lie, "gm": True}])
    ben.page.evaluate(FORGE, ["write", {"actor": "mira", "update": {"write": effects}}])
    ben.roll("mira", "ath", 1, 1)
    honest = ben.roll("tor", "ath", 10, 14)

    expect(gm.card(honest).locator("button").first).to_be_attached()
    expect(ana.card(honest)).to_be_attached()
    for window in (gm, ana):
        window.shows(mira=12, tor=12)
    expect(gm.request).to_have_count(0)
    assert game.rolls() == [honest]
    assert game.sheet("mira") == {}


def test_a_refused_burn_tells_the_player_no_dc_and_nobody_else_anything(game, gm):
    ana, ben = game.join("ana"), game.join("ben")
    ana.shows(mira=12)
    expect(ben.seat("mira")).to_be_visible()
    expect(ben.seat("mira").locator("button:not(.mo-score)")).to_have_count(0)

    ana.type("/mo burn 3")
    ana.type("/mo burn 3")
    ana.wait_for(lambda: ana.page.locator("#notifications li").count() == 2)
    expect(gm.request).to_have_count(1)
    gm.press(gm.request, "No")

    expect(gm.request).to_have_count(0)
    expect(ana.toast).to_have_text("The GM says: not this time.")
    assert "not this time" not in json.dumps(game.server.received["ben"])
    assert game.server.all("ChatMessage") == []


def test_the_gms_private_roll_for_a_player_is_held_until_it_is_revealed(game, gm):
    ana, ben = game.join("ana"), game.join("ben")
    own = ana.roll("mira", "ath", 20, 25, whisper=["gwen"])
    expect(ana.card(own)).to_contain_text("12 → 14 · natural 20")
    ben.shows(mira=14)
    assert "natural 20" not in json.dumps(game.server.received["ben"])

    private = gm.roll("mira", "prc", 1, 3, whisper=["gwen"])
    expect(gm.card(private)).to_contain_text("held")
    assert private not in json.dumps(game.server.received["ana"])
    gm.edit(private, {"whisper": []})

    expect(ana.card(private)).to_contain_text("14 → 12")


def test_changes_shown_to_the_gm_only_leave_the_players_cards_and_recap(game, gm):
    ana = game.join("ana")
    roll = ana.roll("mira", "ath", 20, 25)
    expect(ana.card(roll)).to_contain_text("12 → 14")

    game.service.client().send(type="rules", id="hide", set={"show_changes": "gm"})
    expect(ana.card(roll)).to_be_empty()
    expect(ana.panel).to_contain_text("Only the GM sees the scores")
    expect(ana.panel).not_to_contain_text("Characters appear here")
    gm.type("/mo end")

    expect(gm.note).to_contain_text("Mira 12 → 14")
    assert game.said() == []
    assert "Session 1" not in json.dumps(game.server.received["ana"])


def test_a_server_that_ignores_recipients_gets_nothing_that_is_the_gms(game):
    game.server.honours_recipients = False
    gm = game.join("gwen", paired=True)
    game.join("hal")
    ana = game.join("ana")

    roll = ana.roll("mira", "ath", 19, 34)
    gm.fill_in(roll, "Another DC", 27)

    expect(ana.card(roll)).to_contain_text("12 → 13")
    assert "DC 27" not in json.dumps(game.server.received["ana"])


def test_a_name_stays_text_in_the_panel_the_chat_and_a_notification(game, gm):
    name = "<img src=x> [[1d20]] & co"
    gm.edit_sheet("mira", {"name": name})
    expect(gm.seat("mira").locator(".mo-name")).to_have_text(name)

    gm.type("/mo burn mira")

    expect(gm.page.locator(".chat-message")).to_contain_text("<img src=x>")
    expect(gm.toast).to_contain_text("<img src=x>")
    expect(gm.page.locator("img")).to_have_count(0)
    assert "[[" not in game.said()[0]


def test_a_panel_waits_for_its_own_3d_dice_but_not_for_ever(game, gm):
    ana = game.join("ana")
    ana.shows(mira=12)
    ana.page.evaluate(DICE_SO_NICE)
    ana.page.clock.install(time=0)
    ana.page.clock.pause_at(3600)

    first = ana.roll("mira", "ath", 20, 25)
    expect(ana.card(first)).to_contain_text("12 → 14")
    second = ana.roll("mira", "ath", 20, 25)
    expect(ana.card(second)).to_contain_text("14 → 16")
    gm.shows(mira=16)
    assert ana.seat("mira").locator(".mo-score").text_content() == "12"
    ana.page.evaluate("id => game.dice3d.land(id)", first)
    ana.shows(mira=14)
    ana.page.clock.run_for(10_000)  # The second roll's dice never land.
    ana.shows(mira=16)

    gm.type("/mo +1 Mira")
    ana.shows(mira=17)
