"""The popup, and what the extension says when something is wrong."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.roll20_table import Roll20, sheet_roll

CHECK = sheet_roll("simple", "Arcana", "Mira")


def test_it_asks_only_for_roll20_and_its_own_storage(extension):
    manifest = json.loads((extension / "manifest.json").read_text())

    assert manifest["permissions"] == ["scripting", "storage"]
    assert manifest["host_permissions"] == ["https://app.roll20.net/*"]


def test_the_popup_says_what_is_missing(roll20, profile):
    with profile.context.new_page() as popup:
        popup.goto(f"{profile.origin}/popup/popup.html")
        expect(popup.locator("main")).to_contain_text("Open your Roll20 game as its GM")

    with roll20.popup(roll20.join("ann")) as popup:
        expect(popup.locator("main")).to_contain_text("Only the GM needs this.")


def test_a_wrong_pairing_string_loses_no_roll(roll20, service):
    gm = roll20.join("gm")
    with roll20.popup(gm) as popup:
        popup.get_by_label("Pairing string").fill("http://127.0.0.1/")
        popup.keyboard.press("Enter")
        expect(popup.get_by_role("status")).to_contain_text("That is not a pairing string")
    expect(gm.panel).to_have_count(0)

    roll20.pair(gm, f"{service.address}#stale", "refused")
    gm.send(CHECK, 20)
    roll20.pair(gm, service.pairing(role="viewer"), "watching")
    gm.send(CHECK, 20)
    roll20.pair(gm, f' "{service.pairing()}" ')

    gm.sees(Mira=16)


def test_each_game_has_its_own_pairing(roll20, profile, service, gm):
    other_game = Roll20(profile, "feed")
    other = other_game.join("gm")
    other.send(CHECK, 20)
    other_game.pair(other, service.pairing("tomb"))

    other.send(CHECK, 1)
    roll = gm.send(CHECK, 20)

    other.sees(Mira=10)
    gm.sees(Mira=14)
    with roll20.popup(gm) as popup:
        popup.get_by_role("button", name="Unpair").click()
        expect(gm.panel).to_have_count(0)
    expect(gm.message(roll).locator(".mo-card")).to_have_count(0)
    other.sees_light("connected")


def test_the_token_never_enters_the_page(roll20, service):
    gm, token = roll20.join("gm"), service.token()
    roll20.pair(gm, f"{service.address}#{token}")
    gm.has_row(gm.send(CHECK, 20))

    # Every string in the tab, the content script's too.
    session, chunks = roll20.context.new_cdp_session(gm.page), []
    session.on("HeapProfiler.addHeapSnapshotChunk", lambda event: chunks.append(event["chunk"]))
    session.send("HeapProfiler.takeHeapSnapshot")
    heap = "".join(chunks)

    assert "strahd" in heap
    assert token not in heap


@pytest.mark.parametrize("source", ["page"])
def test_it_says_so_when_it_can_see_no_chat_and_reads_on_when_it_is_back(roll20, gm):
    log = gm.page.query_selector("#textchat")

    log.evaluate("log => log.remove()")
    expect(gm.panel).to_contain_text("Roll20's chat cannot be read")
    with roll20.popup(gm) as popup:
        expect(popup.locator("main")).to_contain_text("No rolls are being counted.")

    gm.send(CHECK, 20)
    log.evaluate("log => document.getElementById('rightsidebar').prepend(log)")
    gm.sees_light("connected")
    gm.sees(Mira=14)


def test_an_updated_extension_joins_the_tab_that_is_open(roll20, gm):
    first = gm.send(CHECK, 20)
    gm.sees_line("Mira: 12 → 14")

    roll20.reload_extension()
    gm.send(CHECK, 20)

    gm.sees_line("Mira: 14 → 16")
    expect(gm.panel).to_have_count(1)
    gm.sees(Mira=16)
    expect(gm.message(first).locator(".mo-card")).to_have_count(1)
    assert len(gm.momentum_lines) == 2
