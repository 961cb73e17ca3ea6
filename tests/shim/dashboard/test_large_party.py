"""The Party page on a laptop's screen, with a party of seven."""

import pytest
from playwright.sync_api import expect

from tests.support.full_table import LAPTOP, SEVEN


def seat_seven(game):
    for id, (name, _, _) in SEVEN.items():
        game.do("character", character=id, name=name, tracked=True)


@pytest.mark.parametrize(("rules", "scheme"), [("d20", "dark"), ("ironsworn", "light")])
def test_seven_seats_and_end_session_are_on_screen(game, sign_in, axe, rules, scheme):
    game.do("rules", set={"game": rules})
    seat_seven(game)
    game.do("adjust", character="tor", by=-5)

    page = sign_in(game, viewport=LAPTOP, color_scheme=scheme).page

    expect(page.locator(".mo-seat")).to_have_count(7)
    for each in (*page.locator(".mo-seat").all(), page.get_by_role("button", name="End session")):
        expect(each).to_be_in_viewport(ratio=0.99)
    assert axe(page) == []


@pytest.mark.parametrize(("answer", "score", "state"), [("Yes, burn", 12, "granted"), ("No", 18, "closed")])
def test_a_request_is_in_sight_and_its_answer_reaches_the_player(game, sign_in, answer, score, state):
    seat_seven(game)
    game.do("adjust", character="wren", to=18)
    vtt = game.service.client(game.name, relay=True)
    dashboard = sign_in(game, viewport=LAPTOP)
    request = dashboard.page.locator(".mo-request")
    player = {"id": "ana", "name": "Ana", "owns": ["wren"]}

    vtt.send(type="press", id="ask", who=player, command={"type": "burn", "character": "wren"})

    expect(request).to_contain_text("Wrenna Underbough asks to burn")
    expect(request).to_be_in_viewport(ratio=0.99)
    request.get_by_role("button", name=answer, exact=True).click()
    expect(request).to_have_count(0)
    assert game.scores()["Wrenna Underbough"] == score
    told = [(each.get("character"), each.get("request")) for each in vtt.seen()[-1]["notices"]]
    assert ("wren", state) in told
