from playwright.sync_api import expect

from tests.support.grapple import WAITING, check_report


def test_a_disputed_grapple_is_settled_and_reported(game, sign_in, tmp_path):
    game.roll(die=14, total=19, label="Athletics")
    game.roll("Ogre", 9, 13, label="Athletics", npc=True)
    dashboard = sign_in(game)
    dialog, party = dashboard.dialog, dashboard.page.locator(".mo-party")
    title = dialog.get_by_role("heading", level=2)

    dashboard.rows.filter(has_text="Athletics check 19").click()
    dashboard.press("Contest with…")
    dialog.get_by_role("button", name="Ogre").click()
    dashboard.press("Confirm")
    dashboard.press("Ogre's roll")
    expect(title).to_contain_text("Ogre: Athletics")
    dialog.get_by_role("button", name="Replay the contest").click()
    dashboard.press("Confirm")
    dashboard.press("Close")
    expect(party).to_contain_text(WAITING)
    dashboard.press("Cancel the replay", party)
    expect(party).not_to_contain_text("Waiting for")

    dashboard.rows.filter(has_text="Contest: Mira 19 against Ogre 13").click()
    expect(dialog.locator(".facts")).to_contain_text("ResultMira wins")
    dashboard.field("Reason").fill("the die was cocked")
    dashboard.field("Mira: new d20").fill("3")
    dashboard.field("Ogre: new d20").fill("12")
    dashboard.press("Replay with these dice")
    expect(dialog.locator(".mo-preview")).to_contain_text("Mira 13 → 11")
    dashboard.press("Confirm")
    expect(dialog.locator(".facts")).to_contain_text("then Mira wins, now Ogre wins")
    dashboard.press("Mira's roll")
    expect(dialog.locator(".told li")).to_contain_text(["No outcome", "Success, 12 → 13", "was cocked"])
    expect(dialog.get_by_role("button", name="Not a contest")).to_be_visible()
    dashboard.press("Close")

    dashboard.go("History")
    dashboard.press("Export…")
    dashboard.downloaded("Report").save_as(tmp_path / "report.html")
    check_report(dashboard.page.context.new_page(), tmp_path / "report.html", "the die was cocked")
