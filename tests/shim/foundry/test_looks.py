"""The panel and the cards on a laptop's screen, with a party of seven."""

import re

from playwright.sync_api import expect

from tests.support.foundry_game import IRONSWORN_SHEET
from tests.support.full_table import LAPTOP, SEVEN, seat_seven

BOXES = """(within) => [...document.querySelectorAll(`${within}, ${within} *`)]
    .map((each) => JSON.stringify(each.getBoundingClientRect()))"""


def test_seven_seats_and_the_gms_controls_fit_and_pointing_moves_nothing(game, axe):
    gm = seat_seven(game)
    rolls = [gm.roll("ogre", "attack", 12, 15), gm.roll("sera", "ath", 3, 5, dc=15)]
    gm.type("/mo burn Zephyrine")
    rolls.append(gm.roll("tor", "attack", 13, 17))
    gm.press(rolls[-1], "AC 15")
    expect(gm.panel).to_contain_text("This fight's AC: 15")
    rolls.append(gm.roll("bram", "ath", 20, 25))
    latest = gm.panel.get_by_role("group", name="The latest roll")
    expect(latest).to_contain_text("Momentum 12 → 14")
    gm.type("/mo call Perception 15")
    expect(gm.panel).to_contain_text("Perception")
    gm.page.locator("h1").hover()

    assert gm.panel.bounding_box()["height"] <= 360
    assert {gm.seat(id).bounding_box()["height"] <= 26 for id in SEVEN} == {True}
    expect(gm.panel.get_by_role("button", name="End session")).to_be_in_viewport(ratio=1)
    assert gm.card(rolls[0]).bounding_box()["height"] == 0
    assert gm.seat("kael").locator(".mo-details").evaluate("line => line.scrollWidth <= line.clientWidth")
    at_rest = gm.page.evaluate(BOXES, ":is(#chat-log, #momentum-bridge)")
    for pointed in (*(gm.card(roll).locator("..") for roll in rolls), gm.seat("sera"), latest):
        pointed.hover()
        expect(pointed.locator(".mo-quiet")).to_have_css("opacity", "1")
        assert gm.page.evaluate(BOXES, ":is(#chat-log, #momentum-bridge)") == at_rest
    for theme in ("theme-dark", "theme-light"):
        gm.page.evaluate("theme => document.body.className = theme", theme)
        assert axe(gm.page) == [], theme


def test_no_request_is_pushed_off_screen_by_help_by_others_or_by_a_low_panel(game):
    gm = seat_seven(game)
    gm.panel.get_by_role("heading").hover()
    gm.page.mouse.down()
    gm.page.mouse.move(400, 700)
    gm.page.mouse.up()
    gm.type("/mo help")
    expect(gm.note).to_contain_text("Momentum commands")
    service = game.service.client("strahd")
    for id in ("mira", "sera", "zeph", "wren", "bram"):
        service.send(type="adjust", id=f"set-{id}", character=id, to=18)
        who = {"id": id, "name": id, "owns": [id]}
        service.send(type="press", id=f"ask-{id}", who=who, command={"type": "burn", "character": id})

    expect(gm.request).to_have_count(5)
    for request in gm.request.all():
        expect(request).to_be_in_viewport(ratio=0.99)


def test_a_players_own_seat_is_first_and_shows_on_the_folded_panel(game):
    seat_seven(game)
    zeph = game.join("zeph")
    zeph.page.set_viewport_size(LAPTOP)

    expect(zeph.panel.locator(".mo-name").first).to_have_text("Zephyrine d'Aubergine")
    expect(zeph.panel.locator(".mo-portrait img")).to_have_count(6)
    assert zeph.seat("zeph").bounding_box()["height"] <= 26
    zeph.press(zeph.panel, "Fold the panel")
    expect(zeph.panel.locator("header .mo-badge")).to_be_visible()
    expect(zeph.panel.locator("header .mo-badge")).to_have_text("14")


def test_the_absent_fold_away_unless_their_player_is_here(game, gm):
    service = game.service.client("strahd")
    for number in range(3):
        service.send(type="end_session", id=f"end{number}")
        service.send(type="roll", id=f"r{number}", character="mira", kind="check", die=10, total=10)

    expect(gm.panel.locator(".mo-absent summary")).to_have_text("1 has not played lately")
    expect(gm.seat("tor")).to_be_hidden()
    gm.panel.locator(".mo-absent summary").click()
    gm.roll("mira", "ath", 20, 24)
    gm.shows(mira=14)
    expect(gm.seat("tor")).to_be_visible()
    ana = game.join("ana")
    expect(ana.panel.locator(".mo-absent")).to_have_count(1)
    ben = game.join("ben")
    for window in (gm, ana, ben):
        expect(window.seat("tor")).to_be_visible()
        expect(window.panel.locator(".mo-absent")).to_have_count(0)

    def absent_elsewhere():
        seats = game.service.client("strahd", "viewer").welcome["party"]["seats"]
        return [seat["character"] for seat in seats if seat.get("absent")]

    assert absent_elsewhere() == []
    game.service.restart()
    gm.wait_for(lambda: absent_elsewhere() == [])
    ben.page.close()
    expect(gm.panel.locator(".mo-absent")).to_have_count(1)
    assert absent_elsewhere() == ["tor"]


def test_the_panel_takes_a_dc_while_the_chat_is_away_and_the_next_roll_does_not_steal_it(gm):
    gm.open_tab("combat")
    latest = gm.panel.get_by_role("group", name="The latest roll")
    gm.roll("mira", "ath", 10, 14)
    latest.get_by_role("spinbutton").press("2")

    gm.roll("tor", "ste", 20, 24)
    gm.shows(tor=14)
    gm.page.keyboard.type("0\n")

    gm.shows(mira=11, tor=14)
    expect(latest).to_contain_text("Stealth")


def test_ironsworns_meter_has_a_zero_its_sheet_stays_current_and_a_strong_hit_is_no_alarm(new_game, axe):
    game = new_game(system="foundry-ironsworn", sheet=IRONSWORN_SHEET)
    game.server.settings["foundry-ironsworn.ruleset-classic"] = True
    gm, ana = game.join("gwen", paired=True), game.join("ana")
    gm.press(gm.seat("mira"), "More for Mira", re.compile("^Sheet"))
    ana.press(ana.seat("mira"), re.compile("^Sheet"))

    ana.edit_sheet("mira", {"system.momentum.value": 6, "system.health.value": 3})

    for window in (gm, ana):
        expect(window.seat("mira").get_by_role("spinbutton", name="Health")).to_have_value("3")
        expect(window.seat("mira").locator(".mo-zero ~ .mo-pip-held")).to_have_count(6)
        expect(window.seat("mira").locator(".mo-pip-held")).to_have_count(6)
    move = ana.move("mira", "adventure/face_danger", 1, 1, [4, 5])
    ana.press(move, "Burn · strong hit")
    expect(ana.card(move).locator(".mo-loud")).to_have_attribute("data-tone", "burn")
    assert axe(ana.page) == []
