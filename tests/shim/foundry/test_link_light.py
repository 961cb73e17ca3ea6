"""Pairing, and what the light says when something is wrong."""

from contextlib import suppress

import pytest
from playwright.sync_api import Error, expect

from tests.support.chromium import FLAGS, NAMES, find_program
from tests.support.foundry_game import Window


@pytest.fixture(scope="module")
def browser(playwright):
    """The full browser, since the headless shell does not refuse a permission to a plain http page."""
    with playwright.chromium.launch(executable_path=find_program(*NAMES), args=FLAGS) as launched:
        yield launched


def test_the_light_leads_from_no_pairing_to_a_good_one(game):
    gm = game.join("gwen")
    expect(gm.light).to_contain_text("Not paired")

    gm.pair("127.0.0.1:8765")
    expect(gm.light).to_contain_text("That is not a pairing string")
    gm.pair(f"{game.service.address}#mistyped")
    expect(gm.light).to_contain_text("unknown or revoked")
    gm.pair(game.service.pairing(role="viewer"))
    expect(gm.toast).to_contain_text("for watching only")
    gm.pair(f' "{game.pairing}" ')

    expect(gm.light).to_have_text("Connected to strahd")
    expect(gm.panel.get_by_label("Pairing string")).to_be_hidden()


def test_a_player_is_offered_no_pairing_and_is_told_to_play_on(game):
    ana = game.join("ana")

    ana.type("/mo burn")

    expect(ana.toast).to_contain_text("not connected. Play on")
    expect(ana.light).to_contain_text("Waiting for the GM's Momentum Bridge")
    expect(ana.panel.get_by_label("Pairing string")).to_be_hidden()
    assert not ana.page.evaluate("game.settings.settings.get('momentum-bridge.pairing-barovia').config")


def test_a_pairing_belongs_to_one_world(game, gm):
    game.server.world = {"id": "another"}

    gm.reload()

    expect(gm.light).to_contain_text("Not paired")


def hosted_at(origin, game, new_context):
    """The GM's page at another address, as on The Forge. Nothing leaves this machine."""
    page = new_context().new_page()
    local = f"127.0.0.1:{game.server.port}"
    page.route(
        f"{origin}/**",
        lambda route: route.fulfill(
            response=route.fetch(url=route.request.url.replace(origin, f"http://{local}"))
        ),
    )
    sockets = f"{origin.replace('http', 'ws')}/**"
    page.route_web_socket(sockets, lambda socket: socket.send(game.server.world_for("gwen")))
    page.goto(f"{origin}/game?user=gwen")
    return Window(page, "gwen")


def leave_the_question_open(page):
    """A headless browser would answer its own question with no, some moments after the first attempt."""
    target = page.context.new_cdp_session(page).send("Target.getTargetInfo")["targetInfo"]
    undecided = {"setting": "prompt", "browserContextId": target["browserContextId"]}
    browser = page.context.browser.new_browser_cdp_session()
    for name in ("loopback-network", "local-network-access"):
        with suppress(Error):  # each version knows only some of the names
            browser.send("Browser.setPermission", undecided | {"permission": {"name": name}})


def test_the_light_names_the_browsers_local_network_permission(game, new_context):
    hosted = hosted_at("https://forge.example", game, new_context)
    leave_the_question_open(hosted.page)
    game.service.kill()
    hosted.pair(game.pairing)
    expect(hosted.light).to_contain_text("If the browser asks about your local network")

    hosted.page.context.grant_permissions([])  # which denies all others
    expect(hosted.light).to_contain_text("The browser may not reach this computer")

    hosted.page.context.grant_permissions(["local-network-access"])
    expect(hosted.light).to_contain_text("Momentum Bridge is not answering")
    game.service.start()
    expect(hosted.light).to_have_text("Connected to strahd")


def test_a_game_on_plain_http_is_first_told_to_start_the_service(game, new_context):
    hosted = hosted_at("http://pi.example", game, new_context)
    game.service.kill()

    hosted.pair(game.pairing)

    expect(hosted.light).to_contain_text("not answering, or is blocked")
    expect(hosted.light).to_contain_text("Start it on this computer")


def test_safari_is_named_as_the_cause_on_an_https_game(game, new_context):
    hosted = hosted_at("https://forge.example", game, new_context)
    hosted.page.evaluate("void Object.defineProperty(navigator, 'vendor', { value: 'Apple Computer, Inc.' })")
    game.service.kill()

    hosted.pair(game.pairing)

    expect(hosted.light).to_contain_text("Safari keeps an https:// game from reaching this computer")
