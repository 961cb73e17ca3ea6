"""Foundry as a table really has it: on another tab, with pasted text, and with dnd5e 6."""

import pytest
from playwright.sync_api import expect

from tests.support.foundry_game import IRONSWORN_SHEET, d20

SPELL = {
    "type": "usage",
    "system": {"buttons": [{"action": "rollSave", "dataset": {"dc": 19, "ability": "dex"}}]},
}
PROMPT = {"type": "prompt", "system": {"buttons": [{"type": "save", "ability": "dex", "dc": 19}]}}


def save(actor, die, total, **system):
    """A Dexterity save in dnd5e 6."""
    fields = {"type": "save", "system": {"type": "ability", "ability": "dex", **system}, "flags": {}}
    return d20(actor, "ath", die, total, flavor="Dexterity Saving Throw", **fields)


def show_rolls_of_a_contest(gm):
    gm.type("/mo contest")
    return gm.page.get_by_role("button", name="Tor's roll").first


@pytest.mark.parametrize(
    "pasted",
    [
        "<p><strong>/mo</strong> set Mira 17</p>",
        "<p>/mo set <b>Mi</b>ra&nbsp;17</p>",
        '<p><span style="color: red">/mo set Mira 17</span></p>',
        "<p></p><pre><code>/mo set</code></pre><h2>Mira<br>17</h2>",
    ],
)
def test_a_command_that_is_pasted_with_formatting_runs_and_never_reaches_the_chat(new_game, pasted):
    game = new_game(generation=14)
    gm = game.join("gwen", paired=True)

    gm.page.evaluate("html => ui.chat.processMessage(html)", pasted)
    gm.page.evaluate("ui.chat.processMessage('<p>Try <b>/mo</b> help</p>')")

    gm.shows(mira=17)
    posted = [each["content"] for each in game.server.all("ChatMessage") if each["content"].startswith("<")]
    assert posted == ["<p>Try <b>/mo</b> help</p>"]


def test_a_toast_has_the_line_and_the_row_and_the_log_keeps_them(gm):
    gm.open_tab("combat")
    gm.page.clock.install()
    gm.page.clock.pause_at(2**42)

    roll = gm.roll("mira", "ath", 20, 24)
    toast = gm.card(roll, "#chat-notifications")
    expect(toast.locator(".mo-line")).to_contain_text("12 → 14")
    expect(toast.locator(".mo-quiet")).to_be_visible()
    gm.page.clock.run_for(5000)

    expect(toast).to_have_count(0)
    gm.open_tab("chat")
    expect(gm.card(roll).locator(".mo-line")).to_be_visible()


@pytest.mark.parametrize("generation", [12, 13])
def test_showing_a_roll_opens_the_chat_tab(new_game, generation):
    gm = new_game(generation=generation).join("gwen", paired=True)
    gm.roll("mira", "ath", 12, 16)
    resist = gm.roll("tor", "ath", 9, 11)
    expect(gm.card(resist).locator(".mo-row")).to_be_attached()
    button = show_rolls_of_a_contest(gm)
    expect(button).to_be_attached()
    button = button.element_handle()
    gm.open_tab("combat")
    gm.page.evaluate("ui.sidebar.collapse()")

    button.dispatch_event("click")

    expect(gm.card(resist).locator("..")).to_be_focused()
    expect(gm.card(resist)).to_be_in_viewport()


def test_the_panel_starts_clear_of_the_scenes(gm):
    gm.page.set_viewport_size({"width": 1366, "height": 768})

    scenes = gm.page.locator("#scene-navigation").bounding_box()

    assert gm.panel.bounding_box()["x"] >= scenes["x"] + scenes["width"]


@pytest.mark.parametrize("card", [SPELL, PROMPT], ids=["spell", "prompt"])
def test_dnd5e_6s_card_gives_its_dc_to_a_save_that_it_summarises(gm, card):
    asked = gm.post(card | {"speaker": {"actor": "ogre"}})

    rolled = gm.post(save("mira", 10, 13, origin=asked))

    gm.shows(mira=11)
    expect(gm.card(rolled)).to_be_hidden()
    expect(gm.card(asked).locator(".mo-line")).to_contain_text("12 → 11")
    expect(gm.card(asked).locator(".mo-line")).to_be_visible()


def test_nothing_that_happens_to_a_compendiums_actors_reaches_the_service(new_game):
    game = new_game(system="foundry-ironsworn", sheet=IRONSWORN_SHEET)
    gm = game.join("gwen", paired=True)
    before = game.log()

    gm.page.evaluate(
        """async () => {
          for (const _id of ["mira", "pregen"]) {
            const source = { ...game.actors.get("mira").toObject(), _id, name: "Copy" };
            const copy = await Actor.create(source, { pack: "world.heroes", keepId: true });
            await copy.update({ "system.momentum.value": -3, "system.debility.wounded": true });
            await copy.toggleStatusEffect("prone");
            await copy.delete();
          }
        }"""
    )
    gm.edit_sheet("tor", {"system.momentum.value": 4})

    gm.shows(mira=2, tor=4)
    assert {entry["event"]["character"] for entry in game.log()[len(before) :]} == {"tor"}
