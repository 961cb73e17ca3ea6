"""The page says each thing once, and takes back what is no longer true."""

from playwright.sync_api import expect


def test_one_act_has_one_toast_clear_of_latest(game, sign_in):
    game.roll(die=20)
    dashboard = sign_in(game)

    dashboard.press("One more momentum for Mira")
    dashboard.shows("Mira", 15)
    dashboard.seat("Mira").get_by_role("button", name="Burn").click()
    dashboard.press("The DC is below 15")

    toast = dashboard.page.locator(".toast")
    expect(toast).to_have_text(["Mira burns momentum: a sure success. Momentum 15 → 12.×"])
    box, latest = toast.bounding_box(), dashboard.rows.first.bounding_box()
    assert box["x"] + box["width"] < latest["x"]


def test_a_choice_and_its_move_have_one_badge_between_them(game, sign_in):
    game.do("rules", set={"game": "ironsworn"})
    move = game.do(
        "move", character="Kaya", move="Secure an Advantage", action_die=6, bonus=3, challenge=[1, 2]
    )
    dashboard = sign_in(game)

    game.do("choose", target=move, options=[0])

    dashboard.shows("Kaya", 4)
    expect(dashboard.rows).to_have_count(3)
    expect(dashboard.page.locator(".rows .move")).to_have_text(["2 → 4"])


def test_a_preview_takes_away_an_old_refusal_and_escape_closes_it_before_the_dialog(game, sign_in):
    game.roll(die=20)
    dashboard = sign_in(game)
    dashboard.rows.first.click()
    dashboard.dialog.get_by_role("spinbutton", name="Another DC").fill("9" * 9)
    dashboard.page.keyboard.press("Enter")
    dashboard.says("That must be a whole number", dashboard.dialog)

    dashboard.press("Undo", dashboard.dialog)
    dashboard.says("Undo #1", dashboard.dialog)
    expect(dashboard.dialog.locator(".problem")).to_have_count(0)

    dashboard.field("Reason").press("Escape")
    expect(dashboard.dialog.locator(".mo-preview")).to_have_count(0)
    expect(dashboard.dialog).to_be_visible()
    dashboard.page.keyboard.press("Escape")
    expect(dashboard.dialog).to_have_count(0)


def test_the_result_line_says_what_a_replays_dice_did(game, sign_in):
    game.do("replay", target=game.roll(die=10, dc=10))
    dashboard = sign_in(game)
    dashboard.shows("Mira", 12)

    dashboard.type("/m 2\n")

    dashboard.shows("Mira", 11)
    expect(dashboard.page.locator(".panel .status-line")).to_contain_text("Mira 12 → 11")
