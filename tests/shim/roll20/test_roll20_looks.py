"""The row, the panel and the popup. With MOMENTUM_SCREENSHOTS=docs/images, it writes the guide's pictures."""

import os
from pathlib import Path

from playwright.sync_api import expect

from tests.support.full_table import LAPTOP, SEVEN
from tests.support.roll20_table import sheet_roll


def test_the_row_is_quiet_until_hovered_and_all_is_accessible(roll20, gm, ann, bob, axe, tmp_path):
    folder = Path(os.environ.get("MOMENTUM_SCREENSHOTS", tmp_path))
    gm.press(bob.send(sheet_roll("simple", "Stealth", "Tor", 1), 4), "15")
    gm.sees_line("Tor: 12 → 11")
    ann.send(sheet_roll("atk", "Longsword", "Mira", 5), 20)
    gm.sees_line("Mira: 12 → 14")
    roll = bob.send(sheet_roll("simple", "Athletics", "Tor", 3, always=True), 8, 15)
    ann.send("!momentum burn")
    gm.sees_line("The GM has been asked.")
    row = gm.message(roll).locator(".mo-quiet")
    expect(row).to_have_css("opacity", "0")

    gm.message(roll).locator(".sheet-label").hover()

    expect(row).to_have_css("opacity", "1")
    gm.page.screenshot(path=folder / "roll20-gm.png", clip={"x": 224, "y": 0, "width": 676, "height": 720})
    ann.page.screenshot(
        path=folder / "roll20-player.png", clip={"x": 600, "y": 0, "width": 300, "height": 500}
    )
    assert axe(gm.page) == []
    with roll20.popup(gm) as popup:
        expect(popup.get_by_role("status")).to_contain_text("Connected to strahd")
        popup.locator("body").screenshot(path=folder / "roll20-popup.png")
        assert axe(popup) == []


def test_seven_seats_and_the_gms_controls_fit_in_either_scheme(gm, ann, axe):
    gm.page.set_viewport_size(LAPTOP)
    for name, _, _ in SEVEN.values():
        ann.send(sheet_roll("simple", "Athletics", name, 3), 20)
    expect(gm.panel.locator(".mo-score")).to_have_text(["14"] * 7)
    expect(gm.panel.get_by_role("group", name="The latest roll")).to_contain_text("Wrenna")

    assert gm.panel.bounding_box()["height"] <= 360
    for scheme in ("dark", "light"):
        gm.page.emulate_media(color_scheme=scheme)
        assert axe(gm.page) == [], scheme


def test_a_seat_has_its_picture_from_the_journal_or_else_its_initial(gm, ann):
    picture = "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg'/%3E"
    journal = [
        {"name": "Mira  Weiß", "avatar": picture, "controlledby": "-ann"},
        {"name": "Mira Weiß", "avatar": f"{picture}#the-gms-double", "controlledby": ""},
        {"name": "Sera", "avatar": "data:video/webm,", "controlledby": "-ann"},
        {"name": "Wren", "avatar": "", "controlledby": "-ann"},
    ]
    gm.page.evaluate(
        "all => { Campaign.characters.models = all.map((attributes) => ({ attributes })) }", journal
    )

    for name in ("Mira Weiß", "Sera", "Wren"):
        ann.send(sheet_roll("simple", "Athletics", name, 3), 20)

    expect(gm.panel.locator(".mo-portrait")).to_have_count(3)
    expect(gm.panel.locator(".mo-portrait:empty")).to_have_count(2)
    expect(gm.panel.locator(".mo-portrait img")).to_have_attribute("src", picture)


def test_the_panel_stays_where_it_was_dragged_and_folded(gm):
    before = gm.panel.bounding_box()
    gm.panel.get_by_role("heading").drag_to(gm.page.locator("#map"), target_position={"x": 30, "y": 5})
    gm.panel.get_by_role("button", name="Fold the panel").click()
    moved = gm.panel.bounding_box()

    gm.reload()

    gm.sees_light("connected")
    expect(gm.panel.locator(".mo-party")).to_be_hidden()
    assert gm.panel.bounding_box() == moved
    assert moved["x"] < before["x"]
