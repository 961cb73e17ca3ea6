"""A double click is one press, though the first click has had its effect before the second comes."""

from playwright.sync_api import expect


def click_again(dashboard, place=None):
    """The second click of a double click. With `place`, that is what has come under the pointer."""
    if place:
        place.hover()
    dashboard.page.mouse.down(click_count=2)
    dashboard.page.mouse.up(click_count=2)


def test_an_entry_stays_open_until_a_single_click_beside_it(game, sign_in):
    game.roll("Mira")
    dashboard = sign_in(game)
    dashboard.rows.first.click()
    expect(dashboard.dialog).to_be_visible()

    click_again(dashboard)

    dashboard.press("Undo", dashboard.dialog)
    dashboard.says("Confirm", dashboard.dialog)
    dashboard.page.mouse.click(5, 400)
    expect(dashboard.dialog).to_have_count(0)


def test_set_up_does_each_thing_once_and_confirms_nothing(game, sign_in):
    dashboard = sign_in(game, "set-up")
    tokens = dashboard.page.locator(".tokens li")

    dashboard.unfold("This campaign", "Tokens")
    dashboard.press("Archive")
    dashboard.says("It is archived")
    click_again(dashboard)
    dashboard.press("Make a viewer link")
    expect(tokens.filter(has_text="Viewer link")).to_have_count(1)
    click_again(dashboard)
    dashboard.press("Delete…")
    click_again(dashboard, dashboard.dialog.get_by_role("button", name="Delete"))
    dashboard.press("Cancel", dashboard.dialog)

    dashboard.press("Make a pairing string")  # its answer comes after any to the clicks above
    expect(tokens.filter(has_text="Pairing string")).to_have_count(2)
    expect(tokens.filter(has_text="Viewer link")).to_have_count(1)
    dashboard.says("It is archived")
