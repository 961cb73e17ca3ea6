from playwright.sync_api import expect

from tests.support.grapple import LOST, WAITING, WON, check_report


def test_a_disputed_grapple_is_settled_and_reported(game, gm, momentum, tmp_path):
    ana = game.join("ana")
    grab, resist = ana.roll("mira", "ath", 14, 19), gm.roll("ogre", "ath", 9, 13)
    expect(gm.card(resist).get_by_role("button").first).to_be_attached()
    gm.type("/mo contest")
    expect(gm.card(grab)).to_contain_text(WON)
    ana.shows(mira=13)
    gm.press(grab, "Ogre's roll")
    expect(gm.page.locator(f'.chat-message[data-message-id="{resist}"]')).to_be_focused()

    gm.press(resist, "Replay the contest: Both sides roll again")
    expect(gm.card(resist).locator(".mo-preview")).to_contain_text("Replay “Mira: Athletics check 19")
    gm.press(resist, "Confirm")
    expect(gm.card(grab)).to_contain_text(WAITING)
    gm.press(gm.panel, "Cancel the replay")
    expect(gm.panel).not_to_contain_text("Waiting for")

    gm.type("/mo replay because the die was cocked")
    expect(gm.panel).to_contain_text(WAITING)
    expect(ana.page.locator("body")).not_to_contain_text("Ogre 13")
    ana.roll("mira", "ste", 10, 12)
    again = ana.roll("mira", "ath", 3, 8)
    gm.roll("ogre", "ath", 12, 16)
    ana.shows(mira=11)
    for message in (grab, resist, again):
        expect(gm.card(message)).to_contain_text(LOST)
        expect(gm.card(message).get_by_role("button", name="Not a contest")).to_be_visible()
    expect(gm.panel).not_to_contain_text("Waiting for")

    momentum("export", "strahd", "-o", tmp_path / "report.html")
    check_report(gm.page.context.new_page(), tmp_path / "report.html", "the die was cocked")
