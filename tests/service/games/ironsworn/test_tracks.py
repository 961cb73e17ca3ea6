"""Harm, stress, and the choices that move health and spirit."""

import pytest

from tests.support.ironsworn import (
    ANA,
    BEN,
    CLASH,
    ENDURE_HARM,
    FACE_DANGER,
    MAKE_CAMP,
    MISS,
    STRIKE,
    STRONG,
    WEAK,
    IronswornTable,
    has,
    roll20_line,
    roll20_move,
)


@pytest.fixture
def table(table):
    table.sheet(health=1, spirit=2)
    return table


def tracks(table):
    return table.kira("momentum", "health", "spirit")


def seat(table):
    return table.ask("party", gm=False)["seats"][0]


def menu(table, label):
    (opener,) = (button for button in seat(table)["buttons"] if button["label"] == label)
    opened = table.ask("menu", gm=False, menu=opener["menu"]["menu"], about="kira")
    return {each["label"]: each for each in opened["buttons"]}


def test_a_player_suffers_harm_from_their_seat_and_the_rest_comes_off_momentum(table):
    three = menu(table, "Suffer…")["3 harm"]
    assert table.press(three, BEN)["type"] == "refused"
    reply = table.press(three, ANA)
    assert tracks(table) == (0, 0, 2)
    assert {each["stat"]: each["value"] for each in reply["effects"]} == {"momentum": 0, "health": 0}
    table.say("undo")
    assert tracks(table) == (2, 1, 2)


def test_a_roll20_player_suffers_in_words():
    table = IronswornTable()
    table.send(roll20_move(MISS, "strike"))
    assert table.send(roll20_line("suffer 2 stress"))["chat"]["lines"][0]["text"] == "Kira: spirit 3"
    assert "'harm' or 'stress'" in table.send(roll20_line("suffer 2"))["message"]


@pytest.mark.parametrize("words", ["suffer Kira 3 harm", "suffer 3 Harm kira", "suffer harm 3 Kira"])
def test_the_gm_names_who_suffers(table, words):
    table.say(words)
    assert tracks(table) == (0, 0, 2)


def test_harm_past_the_minimum_is_a_setback(table):
    table.set(-5)
    reply = table.do("mark", character="kira", track="health", by=-4)
    assert "2 more to pay" in reply["notices"][0]["text"]
    assert tracks(table) == (-6, 0, 2)


def test_shaking_it_off_gives_the_health_that_the_next_trade_takes(table):
    table.move(STRONG, ENDURE_HARM, id="m")
    table.do("choose", target="m", options=[0])
    assert tracks(table) == (1, 2, 2)
    table.move(WEAK, STRIKE, trade_blows="formidable")
    assert tracks(table) == (1, 0, 2)


def test_a_choice_made_late_still_counts_before_later_harm(table):
    table.move(STRONG, ENDURE_HARM, id="m")
    table.do("mark", character="kira", track="health", by=-3)
    table.do("choose", target="m", options=[0])
    assert tracks(table) == (0, 0, 2)
    table.do("choose", target="m", options=[1])
    assert tracks(table) == (1, 0, 2)


@pytest.mark.parametrize(
    ("move", "dice", "options", "after"),
    [
        (FACE_DANGER, WEAK, [1], (2, 0, 2)),
        (FACE_DANGER, WEAK, [2], (2, 1, 1)),
        (MAKE_CAMP, STRONG, [1, 2], (2, 3, 2)),
        (MAKE_CAMP, STRONG, [0, 3], (3, 1, 3)),
        ("move:classic/relationship/sojourn", STRONG, [0, 1], (4, 1, 2)),
        ("move:classic/relationship/sojourn", STRONG, [2, 3], (2, 3, 4)),
        ("move:classic/relationship/forge_a_bond", STRONG, [1], (2, 1, 3)),
        ("move:classic/suffer/endure_stress", STRONG, [0], (1, 1, 3)),
        ("move:starforged/suffer/endure_harm", STRONG, [1], (2, 2, 2)),
        ("move:starforged/suffer/endure_stress", WEAK, [0], (1, 1, 3)),
        ("move:starforged/suffer/endure_stress", MISS, [1], (2, 1, 1)),
        ("move:starforged/suffer/companion_takes_a_hit", WEAK, [0], (1, 1, 2)),
    ],
)
def test_a_choice_pays_all_that_it_says(table, move, dice, options, after):
    table.move(dice, move, id="m")
    table.do("choose", target="m", options=options)
    assert tracks(table) == after


def test_chosen_harm_that_health_cannot_absorb_comes_off_momentum(table):
    table.sheet(health=0)
    table.move(WEAK, FACE_DANGER, id="m")
    has(table.then("choose", target="m", options=[1]), after=1, reasons=["out_of_health"])


def test_health_that_cannot_be_gained_is_not_paid_for(table):
    table.sheet(health=0)
    table.move(STRONG, ENDURE_HARM, id="m")
    assert "At 0 health" in table.refusal("choose", target="m", options=[0])[1]
    table.do("condition", character="kira", name="wounded", active=True)
    table.move(STRONG, MAKE_CAMP, id="camp")
    table.do("choose", target="camp", options=[1, 3])
    assert tracks(table) == (2, 0, 3)


def test_a_choice_waits_on_the_seat_until_it_is_made(table):
    table.move(STRONG, CLASH)
    table.move(WEAK, FACE_DANGER, secret=True)
    table.move(STRONG, MAKE_CAMP)
    table.move(MISS)
    table.press(menu(table, "2 choices waiting…")["Clash · Bolster: +1 momentum"], ANA)
    table.press(menu(table, "A choice waiting…")["Make Camp · Focus: +1 momentum"], ANA)
    table.press(menu(table, "A choice waiting…")["Make Camp · Relax"], ANA)
    assert tracks(table) == (4, 1, 3)
    assert not [button for button in seat(table)["buttons"] if "waiting" in button["label"]]


def test_abilities_pressed_from_one_menu_add_up_and_show_on_the_seat(table):
    buttons = menu(table, "Sheet…")
    for label in ("Risky Striker 3", "Master at Trading Blows 2", "Risky Striker 1"):
        table.press(buttons[label], ANA)
    assert seat(table)["notes"][2:] == ["Master at Trading Blows 2", "Risky Striker 1, 3"]
