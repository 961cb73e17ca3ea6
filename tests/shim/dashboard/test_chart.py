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


def test_the_axis_goes_from_times_to_sessions_with_the_filter(game, sign_in):
    for _ in range(2):
        game.roll(die=20)
        game.do("end_session")
    dashboard = sign_in(game, "history")
    ticks = dashboard.page.locator(".xtick text")
    dashboard.field("Session").select_option("2")
    expect(ticks).to_have_text([re.compile(r"\d:\d\d")])

    dashboard.field("Session").select_option("All sessions")

    expect(ticks).to_contain_text(["Session 1", "Session 2"])
