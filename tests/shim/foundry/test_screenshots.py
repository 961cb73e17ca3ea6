"""The guide's pictures. `MOMENTUM_SCREENSHOTS=docs/images pytest THIS_FILE` writes them there."""

import os
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.full_table import seat_seven

STAGE = "#notifications, #chat-message { display: none } #momentum-bridge { --mo-top: 48px; --mo-left: 22px }"


@pytest.fixture
def folder(tmp_path):
    return Path(os.environ.get("MOMENTUM_SCREENSHOTS", tmp_path))


def test_the_panel_before_pairing(game, folder):
    gm = game.join("gwen")
    expect(gm.light).to_contain_text("Not paired")
    gm.panel.screenshot(path=folder / "foundry-pairing.png")


def test_an_evening_from_both_sides_of_the_screen(game, folder):
    gm = seat_seven(game)
    ana = game.join("ana")
    ana.page.evaluate("document.body.className = 'theme-light'")
    gm.fill_in(gm.panel, "For rolls that have no DC", 13)
    gm.roll("bram", "attack", 20, 25, dc=15)
    gm.roll("sera", "ste", 1, 4, dc=14)
    gm.roll("tor", "ath", 13, 17, dc=12)
    gm.type("/mo burn Zephyrine")
    expect(ana.page.locator('[data-tone="burn"]')).to_be_visible()
    check = ana.roll("mira", "prc", 12, 16)
    ana.type("/mo burn")
    expect(gm.request).to_be_visible()
    for window, name in ((gm, "gm"), (ana, "player")):
        window.page.set_viewport_size({"width": 680, "height": 590})
        window.page.add_style_tag(content=STAGE)
        window.page.locator("h1").click()
        window.card(check).locator("..").hover()
        expect(window.panel).to_be_in_viewport(ratio=1)
        window.page.screenshot(path=folder / f"foundry-{name}.png")

    gm.press(check, "DC 10")
    gm.shows(mira=17)
    gm.press(check, "Undo, replay and other corrections", "Undo")
    expect(gm.card(check).locator(".mo-preview")).to_contain_text("Mira Thistledown 17 → 16")
    gm.card(check).locator("..").screenshot(path=folder / "foundry-correction.png")
