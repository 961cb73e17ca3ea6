"""The widgets in a browser, with a viewer whose replies the test gives."""

import pytest
from playwright.sync_api import expect

DRAW = """([widget, data, gm]) => {
    globalThis.asked ??= [];
    globalThis.notified ??= [];
    const viewer = {
        gm,
        owns: (character) => character === "mira",
        ask: (frame) => new Promise((resolve) => { asked.push(frame); globalThis.answer = resolve; }),
        notify: (...words) => notified.push(words),
    };
    widgets.redraw(document.querySelector("main"), ...[widgets[widget](data, viewer)].flat());
}"""
BURN = {"label": "Burn", "who": "owner", "command": {"type": "burn"}}
UNDO = {"label": "Undo", "who": "gm", "command": {"type": "undo"}, "confirm": True}
USUAL = {
    "label": "Usual DC",
    "who": "gm",
    "command": {"type": "rules"},
    "field": {"name": "set.default_dc", "kind": "number", "optional": True},
}
SEAT = {"character": "mira", "name": "Mira", "momentum": -2, "minimum": -6, "reset": 1, "maximum": 9}
SEAT |= {"ceiling": 10, "low_below": 0, "warning": "Low", "notes": ["wounded"], "buttons": [BURN]}


@pytest.fixture
def page_with(shim_page):
    def draw(widget, data, gm=True):
        shim_page.evaluate(DRAW, [widget, data, gm])
        return shim_page

    return draw


def card(*buttons, **fields):
    return {"entry": "r1", "character": "mira", "buttons": buttons, **fields}


def answer(page, **reply):
    page.evaluate("reply => answer(reply)", reply)


def test_a_player_sees_no_gm_line_and_only_their_own_characters_buttons(page_with):
    whole = card(BURN, UNDO, line="Momentum 12 → 13", gm_line="DC 15")

    expect(page_with("drawCard", whole).locator("main")).to_have_text("Momentum 12 → 13 DC 15BurnUndo")
    expect(page_with("drawCard", whole, gm=False).locator("main")).to_have_text("Momentum 12 → 13Burn")
    page = page_with("drawCard", whole | {"character": "tor", "line": ""}, gm=False)
    expect(page.locator("main > *")).to_have_count(0)


def test_every_text_stays_text(page_with):
    text = '<img src="x">'
    seat = SEAT | {"name": text, "warning": text, "notes": [text], "buttons": [BURN | {"label": text}]}

    for widget, data, count in (
        ("drawParty", {"seats": [seat], "notes": [text]}, 5),
        ("drawCard", card(line=text, gm_line=text), 2),
        ("drawLight", {"state": "connected", "campaign": text, "detail": text}, 2),
    ):
        assert page_with(widget, data).locator("main").text_content().count(text) == count


def test_a_double_click_is_one_press_and_a_refusal_is_told(page_with):
    page = page_with("drawCard", card(BURN))

    page.get_by_text("Burn").dblclick()
    answer(page, type="refused", message="Mira has 9 momentum.")

    assert page.evaluate("asked") == [{"type": "press", "command": {"type": "burn"}}]
    assert page.evaluate("notified") == [["Mira has 9 momentum.", "error"]]


def test_a_correction_is_previewed_and_escape_backs_out(page_with):
    page = page_with("drawCard", card(UNDO))

    for key in ("Escape", "Enter"):
        page.get_by_text("Undo").click()
        answer(page, type="accepted", summary="Mira 13 → 12")
        expect(page.get_by_role("status")).to_have_text("Mira 13 → 12")
        page.keyboard.press(key)
    answer(page, type="accepted", summary="Mira 13 → 12")

    assert [frame.get("preview") for frame in page.evaluate("asked")] == [True, True, None]
    assert page.evaluate("notified") == [["Mira 13 → 12", "info"]]
    expect(page.get_by_role("status")).to_have_count(0)


def test_a_field_fills_its_place_in_the_command_and_takes_only_whole_numbers(page_with):
    page = page_with("drawCard", card(USUAL))

    for typed in ("15", "", "1.5"):
        page.get_by_role("spinbutton").fill(typed)
        page.keyboard.press("Enter")
        answer(page, type="accepted")

    assert [frame["command"]["set"] for frame in page.evaluate("asked")] == [
        {"default_dc": 15},
        {"default_dc": None},
    ]


def test_a_menu_asks_for_its_buttons_and_closes_after_a_press(page_with):
    page = page_with(
        "drawCard", card({"label": "More", "who": "gm", "menu": {"menu": "roll", "about": "r1"}})
    )

    page.get_by_text("More").click()
    answer(page, type="answer", result={"buttons": [BURN]})
    page.get_by_text("Burn").click()
    answer(page, type="accepted")

    assert page.evaluate("asked[0]") == {"type": "query", "ask": "menu", "menu": "roll", "about": "r1"}
    expect(page.get_by_role("button")).to_have_text(["More"])


def test_another_players_roll_takes_away_no_half_typed_dc(page_with):
    page = page_with("drawParty", {"seats": [SEAT], "buttons": [USUAL]})
    page.get_by_role("spinbutton").press("1")

    page_with("drawParty", {"seats": [SEAT | {"momentum": 3}], "buttons": [USUAL]})
    page.keyboard.press("5")

    expect(page.get_by_role("spinbutton")).to_have_value("15")


def test_a_request_is_approved_in_the_players_name_under_one_id(page_with):
    ana = {"id": "ana", "name": "Ana"}
    page = page_with("drawRequests", {"requests": [card(BURN | {"approves": ana}, gm_line="Mira asks.")]})

    page.get_by_text("Burn").click()
    answer(page, type="accepted")

    assert page.evaluate("asked") == [
        {"type": "press", "id": "answer:r1", "command": {"type": "burn"}, "who": ana, "approved": True}
    ]
    expect(page_with("drawRequests", {}).locator("main")).to_be_empty()


def test_a_seat_draws_its_meter_and_reads_well_on_light_and_dark(page_with, axe):
    page = page_with("drawParty", {"seats": [SEAT], "buttons": [USUAL]})

    expect(page.locator(".mo-score")).to_have_text("−2")
    expect(page.get_by_role("meter")).to_have_attribute("aria-valuenow", "-2")
    assert [page.locator(f".mo-pip{kind}").count() for kind in ("", "-held", "-low", "-lost")] == [
        16,
        2,
        6,
        1,
    ]
    for colours in ("color: #111; background: #fff", "color: #eee; background: #181818"):
        page.evaluate("colours => document.body.style = colours", colours)
        assert axe(page) == []


def test_the_light_says_what_to_do_and_how_many_rolls_wait(page_with):
    page = page_with("drawLight", {"state": "offline", "waiting": 5, "rolls": 3})

    expect(page.get_by_role("status")).to_contain_text("not answering3 waitingStart it on this computer.")


def test_a_clicked_button_leaves_the_keys_to_the_vtt_and_a_keyed_one_keeps_them(page_with):
    page = page_with("drawCard", card(BURN))
    burn = page.get_by_text("Burn")

    burn.click()
    answer(page, type="accepted")
    page.keyboard.press("Space")
    assert page.evaluate("asked.length") == 1

    burn.press("Enter")
    expect(burn).to_be_focused()
    assert page.evaluate("asked.length") == 2
