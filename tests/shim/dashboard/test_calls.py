from playwright.sync_api import expect


def test_a_call_gives_the_next_roll_its_dc_and_can_be_cancelled(game, sign_in):
    game.roll(die=10)
    dashboard = sign_in(game)

    dashboard.page.get_by_role("textbox", name="Call for a roll").fill("Perception 5")
    dashboard.page.keyboard.press("Enter")
    dashboard.says("Called for Perception, DC 5")
    game.roll(die=12, label="Perception")
    dashboard.shows("Mira", 13)
    dashboard.press("Cancel the call")
    dashboard.press("Confirm")

    dashboard.shows("Mira", 12)
    expect(dashboard.page.get_by_role("button", name="Cancel the call")).to_have_count(0)
