"""The guide's pictures. `MOMENTUM_SCREENSHOTS=docs/images pytest THIS_FILE` writes them there."""

import os
from pathlib import Path

from playwright.sync_api import expect


def test_the_guides_pictures_show_what_it_says(game, tmp_path):
    folder = Path(os.environ.get("MOMENTUM_SCREENSHOTS", tmp_path))
    gm = game.join("gwen")
    expect(gm.light).to_contain_text("Not paired")
    gm.panel.screenshot(path=folder / "foundry-pairing.png")
    gm.pair(game.pairing)
    gm.wait_for_rescan()
    gm.press(gm.panel, "Not now")
    ana = game.join("ana")
    ana.page.evaluate("document.body.className = 'theme-light'")
    for window in (gm, ana):
        window.page.set_viewport_size({"width": 680, "height": 560})

    gm.type("/mo set Tor 9")
    gm.shows(tor=9)
    game.server.create("ActiveEffect", {"name": "Poisoned", "statuses": ["poisoned"]}, "gwen", parent="tor")
    gm.press(ana.roll("mira", "attack", 17, 22), "AC 15")
    gm.shows(mira=13)
    gm.roll("tor", "attack", 11, 16)
    check = ana.roll("mira", "prc", 12, 16)
    ana.type("/mo burn")
    expect(gm.request).to_be_visible()
    gm.page.locator("h1").click()
    gm.card(check).hover()
    expect(gm.card(check).locator(".mo-quiet")).to_have_css("opacity", "1")
    expect(ana.page.locator(".mo-loud")).to_be_visible()
    for window, name in ((gm, "gm"), (ana, "player")):
        expect(window.panel).to_be_in_viewport(ratio=1)
        window.page.screenshot(path=folder / f"foundry-{name}.png")

    gm.press(check, "DC 10")
    gm.shows(mira=14)
    gm.press(check, "Undo, replay and other corrections", "Undo")
    expect(gm.card(check).locator(".mo-preview")).to_contain_text("Mira 14 → 13")
    gm.card(check).locator("..").screenshot(path=folder / "foundry-correction.png")
