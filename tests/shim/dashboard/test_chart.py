import re

from playwright.sync_api import expect


def test_the_axis_tells_the_time_and_follows_the_theme(game, sign_in):
    game.roll(die=20)
    dashboard = sign_in(game, "history", color_scheme="light")
    tick, hint = dashboard.page.locator(".xtick text").first, dashboard.page.get_by_text("A point opens")
    expect(tick).to_have_text(re.compile(r"\d:\d\d"))
    light = tick.evaluate("tick => getComputedStyle(tick).fill")

    dashboard.page.emulate_media(color_scheme="dark")

    expect(hint).not_to_have_css("color", light)
    expect(tick).to_have_css("fill", hint.evaluate("hint => getComputedStyle(hint).color"))
