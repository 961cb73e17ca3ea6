"""Who sees what: signing in, viewers, other sites, and a service that goes away."""

import signal
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from tests.support.command_line import CommandLine
from tests.support.dashboard import PHONE, Game

MARKUP = "<img src=x onerror=alert(1)><b>&amp;"


def test_a_viewer_link_shows_the_party_live_and_no_secret(game, sign_in, visit, axe):
    game.roll(die=19, total=23, dc=17)
    gm = sign_in(game, "set-up")
    gm.press("Make a viewer link")
    phone = visit(gm.field("Viewer link").input_value(), **PHONE)
    phone.shows("Mira", 13)

    game.roll("Hidden", 20, secret=True)
    game.roll("Ogre", npc=True)
    game.roll(die=1, dc=17)

    phone.shows("Mira", 11)
    expect(phone.page.get_by_role("navigation").get_by_role("link")).to_have_text(["Party", "History"])
    expect(phone.page.locator("main").locator("input, .mo-button")).to_have_count(0)
    assert axe(phone.page) == []
    phone.go("History")
    assert [trace["name"] for trace in phone.chart()] == ["Mira"]
    phone.rows.first.click()
    phone.says("13 → 11", phone.dialog)
    expect(phone.dialog.get_by_role("button")).to_have_count(1)
    assert not [word for word in ("Hidden", "Ogre", "DC 17", '"dc"') if word in "".join(phone.received)]

    phone.press("Close")
    game.do("rules", set={"show_changes": "gm"})
    phone.says("only the GM sees the scores")
    expect(phone.page.locator(".chart")).to_be_hidden()
    expect(phone.rows.first).to_be_hidden()

    gm.unfold("Tokens")
    gm.page.get_by_role("button", name="Revoke viewer link").click()
    gm.press("Revoke", gm.dialog)
    phone.says("This link no longer works")
    expect(phone.page.get_by_text("Mira")).to_have_count(0)


def test_a_browser_stays_signed_in_whatever_links_it_opens(game, sign_in, visit):
    game.roll()
    first = sign_in(game)
    first.shows("Mira", 12)
    address = f"http://127.0.0.1:{game.service.port}/"

    for link in (f"#view={game.service.token(game.name, 'viewer')}", "#token=made-up", ""):
        dashboard = visit(address + link, first.page.context)
        dashboard.shows("Mira", 12)

    expect(dashboard.page.get_by_role("link", name="Set-up")).to_be_visible()
    token = dashboard.page.evaluate("localStorage['momentum-token']")
    assert not [url for url in first.requests if token in url.partition("#")[0]]
    assert token not in first.page.url + game.service.output


def test_a_pairing_string_signs_in_to_its_own_campaign(game, visit, axe):
    game.roll()
    dashboard = visit(f"http://127.0.0.1:{game.service.port}/")

    dashboard.page.get_by_label("paste a pairing string").fill("mistyped")
    dashboard.press("Sign in")
    dashboard.says("That sign-in is unknown")
    assert axe(dashboard.page) == []
    dashboard.page.get_by_label("paste a pairing string").fill(game.service.pairing(game.name))
    dashboard.press("Sign in")

    dashboard.shows("Mira", 12)
    pages = dashboard.page.get_by_role("navigation").get_by_role("link")
    expect(pages).to_contain_text(["Party", "Review", "History", "House rules"])
    expect(pages).to_have_count(4)


def test_it_says_when_it_is_stale_and_catches_up_by_itself(service, sign_in, axe):
    game = Game(service)
    game.roll()
    dashboard = sign_in(game)
    dashboard.shows("Mira", 12)

    service.kill()
    expect(dashboard.page.get_by_role("alert")).to_contain_text("may be out of date")
    dashboard.press("One more momentum for Mira")
    dashboard.says("is not connected")
    assert axe(dashboard.page) == []
    dashboard.go("House rules")
    dashboard.go("Party")
    nudge = {"type": "adjust", "id": "a", "character": "Mira", "by": 3}
    CommandLine(service.db).apply(nudge, campaign=game.name)
    service.start()

    dashboard.shows("Mira", 15)
    expect(dashboard.rows).to_have_count(2)
    expect(dashboard.page.get_by_role("alert")).to_be_empty()
    dashboard.page.close()
    dashboard.allow_connection_errors()


def test_a_socket_that_goes_silent_is_stale_too(game, sign_in, new_context):
    game.roll()
    context = new_context()
    context.clock.install()
    dashboard = sign_in(game, context=context)
    dashboard.shows("Mira", 12)

    game.service.process.send_signal(signal.SIGSTOP)
    try:
        context.clock.run_for(25_000)
        expect(dashboard.page.get_by_role("alert")).to_contain_text("may be out of date")
    finally:
        game.service.process.send_signal(signal.SIGCONT)

    expect(dashboard.page.get_by_role("alert")).to_be_empty()


def test_users_text_stays_text(game, sign_in):
    game.roll(MARKUP, 20, label=MARKUP)
    game.do("condition", character=MARKUP, name=MARKUP, active=True)
    game.do("end_session", title=MARKUP)
    game.roll("Mira")
    dashboard = sign_in(game)

    for page in ("Party", "Review", "History"):
        dashboard.go(page)
        if page == "Review":
            dashboard.press("Show 1 group of rolls with no DC")
        dashboard.says(MARKUP, dashboard.page.locator("main :is(.mo-name, .group, .rows)"))
    expect(dashboard.page.locator(".legendtext").first).to_have_text(MARKUP)
    dashboard.rows.last.click()

    expect(dashboard.dialog.get_by_role("heading", level=2)).to_contain_text(MARKUP)
    expect(dashboard.page.locator("img[src=x]")).to_have_count(0)


@pytest.fixture
def other_site(tmp_path):
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever).start()
        yield f"http://localhost:{server.server_port}/"
        server.shutdown()


def test_another_site_needs_a_pairing_string(game, sign_in, other_site):
    game.roll()
    dashboard = sign_in(game)
    dashboard.shows("Mira", 12)
    page, address = dashboard.page.context.new_page(), f"127.0.0.1:{game.service.port}"
    page.goto(other_site)
    hello = """([address, token]) => new Promise((heard) => {
        const socket = new WebSocket(`ws://${address}/ws`);
        socket.onopen = () => socket.send(JSON.stringify({ type: "hello", protocol: 1, token }));
        socket.onmessage = (frame) => heard(JSON.parse(frame.data).type);
    })"""
    tokens = "", game.service.token("", "owner"), game.service.token(game.name)

    assert [page.evaluate(hello, [address, token]) for token in tokens] == ["refused", "refused", "welcome"]
    assert page.evaluate("url => fetch(url).then(() => 'read', () => 'no')", f"http://{address}/") == "no"
    with page.expect_console_message(lambda said: "frame-ancestors" in said.text):
        page.set_content(f'<iframe src="http://{address}/"></iframe>')
