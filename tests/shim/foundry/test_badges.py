"""Scores on Foundry's sheets, combat tracker and list of players."""

import pytest
from playwright.sync_api import expect

FIGHT = [{"_id": f"c-{id}", "actorId": id, "initiative": 10} for id in ("tor", "ogre", "mira")]


def badges(window, within="body"):
    return window.page.locator(f"{within} .momentum-bridge-badge button")


def open_sheet(window, actor):
    window.page.evaluate("id => void game.actors.get(id).sheet.render(true)", actor)


@pytest.mark.parametrize("generation", [12, 13])
def test_each_place_has_one_badge_that_follows_the_score(new_game, generation, axe):
    game = new_game(generation=generation)
    gm, ana = game.join("gwen", paired=True), game.join("ana")
    game.server.create("Combat", {"round": 1, "combatants": FIGHT}, "gwen")
    ana.open_tab("combat")
    for actor in ("mira", "mira", "ogre"):
        open_sheet(ana, actor)

    gm.roll("mira", "ath", 20, 24)
    gm.type("/mo set Tor 7")

    expect(badges(ana, "#combat")).to_have_text(["7", "14"])
    expect(badges(ana, "#players")).to_have_text(["14"])
    expect(badges(ana, ".sheet")).to_have_text(["14"])
    assert axe(ana.page) == []


def test_there_is_none_when_they_are_off_or_the_gm_keeps_the_scores(game, gm):
    ana = game.join("ana")
    expect(badges(ana)).to_have_text(["12"])

    for on in (False, True):
        ana.page.evaluate("on => game.settings.set('momentum-bridge', 'badges-barovia', on)", on)
        expect(badges(ana)).to_have_count(int(on))
    game.service.client("strahd").send(type="rules", id="keep", set={"show_changes": "gm"})

    expect(badges(ana)).to_have_count(0)
    expect(badges(gm)).to_have_text(["12"])


def test_a_badge_opens_why_for_anyones_character(game, gm):
    ana = game.join("ana")
    gm.roll("tor", "ste", 20, 24)
    ana.shows(tor=14)
    open_sheet(ana, "tor")

    badges(ana, ".sheet").click()

    expect(ana.note).to_contain_text("Tor")
    expect(ana.note).to_contain_text("12 → 14")


def test_markup_that_is_not_as_expected_is_left_alone(gm):
    unchanged = gm.page.evaluate("""() => {
        const html = document.createElement("div");
        const markup = `<li class="combatant player" data-combatant-id="x" data-user-id="ana">Mira</li>`;
        html.innerHTML = markup;
        const app = { actor: game.actors.get("mira") };
        for (const name of ["CombatTracker", "Players", "ActorSheet", "ActorSheetV2"]) {
            for (const given of [html, []]) Hooks.callAll(`render${name}`, app, given, {});
        }
        return html.innerHTML === markup;
    }""")

    assert unchanged
