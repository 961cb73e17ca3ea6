import re

from playwright.sync_api import expect

from tests.support.dashboard import PHONE


def title(dashboard):
    return dashboard.dialog.get_by_role("heading", level=2)


def test_filters_and_the_open_entry_survive_reload_and_back(game, sign_in, axe):
    grab = game.roll(label="Grapple")
    game.roll("Borin", label="Grapple")
    game.do("end_session", title="The mill")
    game.do("amend", targets=[grab], die=3)
    game.roll(label="Stealth")
    dashboard = sign_in(game, "history")
    page, headings = dashboard.page, dashboard.page.locator(".log h3")
    expect(headings).to_have_text(
        [re.compile(r"Session 2 .*\d{4}"), re.compile(r"Session 1: The mill .*\d{4}")]
    )
    assert axe(page) == []
    dashboard.press("Copy recap of session 1")
    expect(dashboard.field("Recap").last).to_have_value(re.compile("Session 1: The mill"))
    dashboard.press("Close")

    dashboard.field("Search").fill("grapple")
    expect(dashboard.rows).to_have_count(3)
    dashboard.field("Character").select_option("Mira")
    expect(dashboard.rows).to_have_count(2)
    dashboard.rows.first.click()
    expect(title(dashboard)).to_contain_text("Amend #1")
    dashboard.dialog.get_by_role("button", name="#1 (Mira: Grapple").click()
    expect(title(dashboard)).to_contain_text("Mira: Grapple")

    page.reload()
    expect(title(dashboard)).to_contain_text("Mira: Grapple")
    expect(dashboard.rows).to_have_count(2)
    expect(dashboard.field("Search")).to_have_value("grapple")
    page.go_back()
    expect(title(dashboard)).to_contain_text("Amend #1")
    page.go_back()
    expect(dashboard.dialog).to_have_count(0)
    page.go_back()
    expect(dashboard.rows).to_have_count(3)
    expect(dashboard.field("Character")).to_have_value("")

    page.locator(".log .links button").click()
    expect(title(dashboard)).to_contain_text("Mira: Grapple")
    dashboard.press("Close")
    expect(page).not_to_have_url(re.compile("entry="))
    dashboard.go("Party")
    assert "search=" not in page.url
    page.go_back()
    expect(dashboard.field("Search")).to_have_value("grapple")


def test_a_stale_address_says_so_and_can_be_left(game, sign_in):
    game.roll()
    dashboard = sign_in(game, "history")
    expect(dashboard.rows).to_have_count(1)

    dashboard.page.goto(f"{dashboard.page.url}&session=7&entry=gone")

    dashboard.says("There is no session 7")
    dashboard.says("There is no entry 'gone'")
    dashboard.field("Session").select_option("All sessions")
    expect(dashboard.rows.first).to_be_visible()


def test_past_twelve_sessions_an_open_page_follows_play_and_searches_them_all(game, sign_in):
    for number in range(13):
        game.roll(label="Arcana" if number else "Grapple")
        game.do("end_session")
    dashboard = sign_in(game, "history")
    expect(dashboard.field("Session")).to_have_value("13")

    game.roll(label="Stealth")

    expect(dashboard.rows).to_contain_text(["Stealth"])
    dashboard.page.wait_for_function("() => document.querySelector('.chart').data?.[0].customdata[0] === 27")
    dashboard.field("Search").fill("grapple")
    expect(dashboard.rows).to_contain_text(["Grapple"])


def test_a_viewer_gets_no_useless_control_and_loses_a_roll_that_becomes_hidden(game, visit):
    moved, still = game.roll(die=20), game.roll()
    token = game.service.token(game.name, "viewer")
    phone = visit(f"http://127.0.0.1:{game.service.port}/#token={token}&page=history", **PHONE)
    expect(phone.field("Kind of entry").get_by_role("option")).to_have_text(["All entries", "Roll"])
    expect(phone.page.get_by_text(re.compile("Dotted lines|Only corrections|Copy recap"))).to_have_count(0)

    phone.rows.first.click()
    expect(phone.dialog).to_be_visible()
    game.do("amend", targets=[still], secret=True)
    expect(phone.dialog).to_have_count(0)
    expect(phone.rows).to_have_count(1)

    game.roll(die=20)
    phone.go("Party")
    phone.page.get_by_role("button", name="Why").click()
    expect(phone.dialog.locator(".row")).to_have_count(2)
    game.do("amend", targets=[moved], secret=True)
    expect(phone.dialog.locator(".row")).to_have_count(1)
    game.do("rules", set={"show_changes": "gm"})
    expect(phone.dialog).to_have_count(0)
