"""A remembered foe, an asset's re-roll, a table without the two options, and a newcomer in Roll20."""

import pytest

from tests.support.ironsworn import (
    ANA,
    BEN,
    FACE_DANGER,
    MISS,
    STRIKE,
    STRONG,
    WEAK,
    IronswornTable,
    foundry_move,
    has,
    roll20_line,
    roll20_move,
)


def seat(table):
    return {button["label"]: button for button in table.ask("party", gm=False)["seats"][0]["buttons"]}


def rerolls(table, entry):
    return {b["label"]: b for b in table.ask("menu", gm=False, menu="reroll", about=entry)["buttons"]}


@pytest.mark.parametrize("end", ["enter_the_fray", "end_the_fight", "battle"])
def test_the_foe_is_remembered_until_the_fight_is_over(table, end):
    table.set(2)
    table.say("trade formidable", ANA)
    table.move(STRONG, STRIKE)

    table.press(seat(table)["Trade (formidable)"], ANA)
    table.press(seat(table)["Risky"], ANA)
    assert seat(table)["Trade (formidable)"]["pressed"]
    has(table.move(WEAK, STRIKE), harm_taken=2)
    table.say("trade", ANA)
    has(table.move(WEAK, STRIKE), harm_taken=2)

    over = table.move(MISS, f"move:classic/combat/{end}")["entry"]
    assert "Trade…" in seat(table)
    assert "needs the foe's rank" in table.say("trade", ANA)["message"]
    table.do("undo", targets=[over])
    assert "Trade (formidable)" in seat(table)


@pytest.mark.parametrize("game", ["ironsworn", "starforged"])
def test_an_asset_rerolls_any_move_from_its_card(game):
    table = IronswornTable(game)
    table.move(WEAK, "Face Danger", id="m")
    assert [b["menu"]["about"] for b in table.card("m", gm=False)["buttons"] if "menu" in b] == ["m"]
    button = rerolls(table, "m")["The challenge die 8"]

    has(table.press(button, BEN), code="forbidden")
    has(table.press(button, ANA), type="throw", dice=[10])
    has(table.press(button, ANA, thrown=[3])["rulings"][0], outcome="strong_hit", after=3)
    assert table.card("m", gm=False)["line"].startswith(
        "Strong hit: after an asset's re-roll, 6 against 2 and 3"
    )


def test_a_new_action_die_may_be_cancelled_or_escape_it(table):
    table.set(-4)
    table.send(foundry_move("m", [3, 5], FACE_DANGER, meter=-4))
    button = rerolls(table, "foundry:m")["The action die"]

    has(table.press(button, ANA), dice=[6])
    has(table.press(button, ANA, thrown=[7]), type="refused")
    has(table.press(button, ANA, thrown=[5])["rulings"][0], score=7, reasons=["asset_reroll", "reward"])
    assert table.card("foundry:m")["loud"]
    table.do("chat", text="undo")
    has(table.press(button, ANA, thrown=[4])["rulings"][0], score=2, reasons=["cancelled", "asset_reroll"])


def test_a_move_gets_one_asset_reroll_from_the_table(table):
    table.move(MISS, "Face Danger", id="m")
    button = rerolls(table, "m")["Both challenge dice"]
    has(table.press(button, ANA, thrown=[9, 10]), type="accepted")

    has(table.press(button, ANA), code="reroll_not_allowed")
    assert rerolls(table, "m") == {}
    assert not [each for each in table.card("m", gm=False).get("buttons", ()) if "menu" in each]


def test_an_assets_reroll_adds_no_harm_and_leaves_the_risky_strike(table):
    table.move(MISS, STRIKE, risky_strike=True, id="m")

    has(table.then("reroll", target="m", challenge=[1, 2], asset=True), harm_dealt=3, flags=[])
    has(table.then("reroll", target="m", challenge=[3, None]), harm_dealt=4, flags=[])


def test_no_asset_rerolls_after_a_burn_or_a_progress_rolls_action_die(table):
    table.move(MISS, progress=5, id="p")
    assert list(rerolls(table, "p")) == ["The challenge die 7", "The challenge die 8", "Both challenge dice"]
    table.set(9)
    table.move(MISS, id="m")
    table.do("burn", character="kira")

    assert (rerolls(table, "m"), table.card("m", gm=False).get("buttons")) == ({}, None)
    assert table.refusal("reroll", target="m", challenge=[1, 1], asset=True)[0] == "reroll_not_allowed"


def test_the_menu_gives_away_nothing_of_a_hidden_move(table):
    table.move(WEAK, secret=True, id="blind")
    table.do("move", character="wolf", progress=5, challenge=WEAK, npc=True, id="npc")
    table.send(foundry_move("quiet", WEAK, whisper=["gm"]) | {"actor": {"players": {"u-ana": True}}})

    assert [rerolls(table, entry) for entry in ("blind", "npc", "unknown")] == [{}] * 3
    assert not any(character.isdigit() for character in "".join(rerolls(table, "foundry:quiet")))


@pytest.mark.parametrize(
    ("move", "words", "dice", "asset"),
    [
        (FACE_DANGER, "reroll 3", [10], True),
        (FACE_DANGER, "reroll action 2", [6, 10], True),
        (FACE_DANGER, "reroll all", [6, 10, 10], True),
        (STRIKE, "reroll both", [10, 10], False),
        (STRIKE, "reroll asset both", [10, 10], True),
    ],
)
def test_the_words_say_which_dice_and_why(table, move, words, dice, asset):
    table.move(STRONG, move, risky_strike=move == STRIKE)

    has(table.say(words, ANA), dice=dice)
    assert ("asset_reroll" in table.say(words, ANA, thrown=[1] * len(dice))["rulings"][0]["reasons"]) == asset


def test_a_house_rule_hides_both_options_and_drops_what_is_declared(table):
    table.do("declare", character="kira", trade_blows="epic", risky_strike=True)
    off = table.do("rules", set={"combat_options": False})["id"]

    assert list(seat(table)) == ["−", "+", "Suffer…", "Sheet…"]
    told = "".join(table.say(words, ANA)["notices"][0]["text"] for words in ("help", "rule")).casefold()
    assert [word for word in ("risky", "trad") if word in told] == []
    assert table.say("risky", ANA)["message"] == "This table plays without Trading Blows and Risky Strike."
    has(table.move(STRONG, STRIKE, id="m"), harm_dealt=3, harm_taken=0)

    table.do("undo", targets=[off])
    has(table.ruling("m"), harm_dealt=4, harm_taken=3)


@pytest.mark.parametrize("others", [0, 1, 2])
@pytest.mark.parametrize("words", ["risky", "trade dangerous"])
def test_a_roll20_player_who_has_not_rolled_is_told_what_to_do(table, words, others):
    for who in ("bran", "cora")[:others]:
        table.set(2, who)

    assert "Make any roll from your character's sheet" in table.send(roll20_line(words))["message"]
    table.send(roll20_move(MISS, "face-danger"))
    has(table.send(roll20_line(words)), type="accepted")
