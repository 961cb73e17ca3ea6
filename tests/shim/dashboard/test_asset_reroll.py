"""An asset's re-roll at a table with real dice."""

from tests.shim.dashboard.test_party import enter_move, ironsworn


def test_an_assets_reroll_asks_for_the_real_die(game, sign_in):
    ironsworn(game)
    dashboard = sign_in(game)
    enter_move(dashboard, "Face Danger", 1, 2, 4, 9)

    for label in ("Asset re-roll…", "The action die"):
        dashboard.page.locator(".rows .mo-button", has_text=label).first.click()
    dashboard.field("d6", dashboard.dialog).fill("6")
    dashboard.page.keyboard.press("Enter")

    dashboard.says("Weak hit", dashboard.page.locator(".rows"))
    assert game.log()[-1]["fields"]["action_die"] == 6
