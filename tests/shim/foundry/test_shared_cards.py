"""Cards that show other messages' rolls, cards that are updated, and where the panel first stands."""

from playwright.sync_api import expect

from tests.support.foundry_chat import group_roll, midi_saves, request, token
from tests.support.foundry_game import d20

# Dice So Nice throws the dice that an update adds, and leaves the rest of the card on show.
DICE_ON_UPDATES = """() => {
    let land;
    Hooks.on("updateChatMessage", (message) => (message._dice3danimating = true));
    game.dice3d = {
        waitFor3DAnimationByMessageID: () => new Promise((resolve) => (land = resolve)),
        get waited() { return !!land; },
        land(id) { delete game.messages.get(id)._dice3danimating; land(true); land = null; },
    };
}"""
SUMMARISE = """([card, roll]) => {
    const html = document.querySelector(`#chat-log > [data-message-id="${card}"]`);
    html.insertAdjacentHTML("beforeend", `<div class="card-summary" data-message-id="${roll}"></div>`);
    for (const _ of [1, 2]) Hooks.callAll("dnd5e.renderChatMessage", game.messages.get(card), html);
}"""


def test_a_summarised_roll_and_a_requested_one_have_their_row_on_the_card_that_asked(game, gm):
    spell = gm.post({"content": '<button data-action="save" data-ability="dex" data-dc="15">Save</button>'})
    request = gm.post({"type": "request", "system": {"targets": [{"actor": "Actor.mira", "result": None}]}})
    roll = gm.roll("mira", "ath", 20, 25)

    gm.page.evaluate(SUMMARISE, [spell, roll])
    gm.edit(request, {"system.targets": [{"actor": "Actor.mira", "result": roll}]})

    expect(gm.card(spell).locator(".mo-line")).to_contain_text(["12 → 14"])
    expect(gm.card(spell).locator(".mo-row")).to_have_count(1)
    expect(gm.card(request).locator(".momentum-bridge-roller")).to_have_text("Mira")
    expect(gm.card(request)).to_contain_text("12 → 14")
    assert spell in [frame["message"]["_id"] for frame in gm.sent if frame["type"] == "message"]


def test_the_line_on_an_updated_card_waits_for_each_throw(game, gm):
    ana = game.join("ana")
    ana.page.evaluate(DICE_ON_UPDATES)
    card = ana.post({"speaker": {"actor": "mira"}, "content": '<div class="attack-roll"></div>'})

    for die, line in ((20, "12 → 14"), (1, "12 → 10")):
        ana.edit(card, {key: d20("mira", "attack", die, die + 3)[key] for key in ("rolls", "flags")})
        expect(gm.card(card)).to_contain_text(line)
        ana.wait_for(lambda: ana.page.evaluate("game.dice3d.waited"))
        assert line not in ana.card(card).text_content()
        ana.page.evaluate("id => game.dice3d.land(id)", card)
        expect(ana.card(card)).to_contain_text(line)


def test_the_panel_leaves_room_for_chat_notifications_and_gives_a_long_name_one_line(game):
    game.add_actor("sera", owner="ana", name="Seraphina Nightwhisper of Vallaki")
    gm = game.join("gwen", paired=True)
    gm.page.set_viewport_size({"width": 1366, "height": 768})
    gm.roll("sera", "ath", 20, 25)
    gm.shows(sera=14)

    place = gm.panel.bounding_box()
    sidebar_and_notifications = 348 + 316
    assert place["x"] + place["width"] < 1366 - sidebar_and_notifications
    assert gm.seat("sera").bounding_box()["height"] < 30
    expect(gm.seat("sera").locator(".mo-name")).to_have_attribute(
        "title", "Seraphina Nightwhisper of Vallaki"
    )


def asked(*tokens, **flags):
    """Only what the GM's browser sets in a request of Monk's TokenBar."""
    return {"flags": request(*tokens, **flags)["flags"], "content": "Wisdom Saving Throw"}


def test_each_token_of_a_request_has_its_line_and_row_even_after_a_reload(game, gm):
    ana = game.join("ana")
    card = gm.post(asked(token("mira"), token("tor"), token("ogre"), dc=14))
    gm.edit(card, asked(token("mira"), token("tor", 1), token("ogre"), dc=14))
    gm.edit(card, asked(token("mira", 20), token("tor", 1), token("ogre", 20), dc=14))
    gm.shows(mira=14, tor=10)

    ana.reload()

    expect(ana.card(card).locator(".momentum-bridge-roller")).to_have_text(["Tor", "Mira"])
    expect(ana.card(card).locator(".mo-line")).to_contain_text(["12 → 10", "12 → 14"])
    expect(gm.card(card).locator(".mo-row")).to_have_count(3)
    expect(gm.seat("ogre")).to_have_count(0)


def test_a_private_request_shows_a_player_their_own_line_and_a_forged_one_counts_their_own_roll(game, gm):
    ana = game.join("ana")
    private = gm.post(asked(token("mira", 20), token("tor", 20), rollmode="gmroll"))
    ana.shows(mira=14, tor=14)
    expect(ana.card(private).locator(".momentum-bridge-roller")).to_have_text(["Mira"])

    ana.post(asked(token("tor", 1, id="mira"), token("mira", 20)))

    gm.shows(mira=16, tor=14)


def test_a_named_save_goes_to_its_tokens_actor(game, gm):
    spell = midi_saves(mira=1)
    gm.page.evaluate(
        "() => (window.fromUuidSync = (uuid) => ({ actor: game.actors.get(uuid.split('t_')[1]) }))"
    )

    gm.post({key: spell[key] for key in ("rolls", "flags", "content")} | {"speaker": {"actor": "ogre"}})

    gm.shows(mira=10)


def test_the_gms_panel_alone_tells_of_a_d20_that_cannot_be_read(game, gm):
    game.join("ana").post({"content": '<div class="fancy-roll"><span class="die d20">17</span></div>'})

    expect(gm.note).to_contain_text("A d20 from dnd5e could not be read")
    assert "could not be read" not in str(game.server.received["ana"])


def test_a_group_rolls_rows_count_for_the_characters_of_those_names(game, gm):
    game.add_actor("sera", owner="ana", name="Seraphina", prototypeToken={"name": "Sera"})

    card = gm.post({"content": group_roll(Mira=20, Sera=1, Ogre=20)["content"]})

    gm.shows(mira=14, sera=10)
    expect(gm.card(card).locator(".mo-line")).to_contain_text(["12 → 14", "12 → 10"])
    expect(gm.seat("ogre")).to_have_count(0)
