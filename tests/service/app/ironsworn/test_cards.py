"""What a move's card says and offers, and who may press it."""

import pytest

from momentum_service.protocol.replies import Refusal
from tests.support.ironsworn import (
    ANA,
    BEN,
    CLASH,
    ENDURE_HARM,
    FACE_DANGER,
    GATHER,
    MAKE_CAMP,
    MISS,
    STRIKE,
    STRONG,
    WEAK,
    IronswornTable,
    foundry_move,
    has,
)


def seat(table):
    return table.ask("party", gm=False)["seats"][0]


def menu(table, name):
    return {b["label"]: b for b in table.ask("menu", gm=False, menu=name, about="kira")["buttons"]}


def test_a_card_adds_one_line_and_nothing_when_nothing_changed(table):
    table.send(foundry_move("gain", STRONG, GATHER))
    table.send(foundry_move("quiet", MISS, GATHER))
    has(table.card("foundry:gain"), line="Momentum 2 → 4 · the move's reward", loud=None)
    has(table.card("foundry:quiet", gm=False), line=None)
    assert [button.get("quiet") for button in table.card("foundry:quiet", gm=False)["buttons"]] == [True]


def test_a_card_shows_harm_dealt_and_taken_and_a_setback(table):
    table.sheet(health=1)
    table.set(-5)
    table.move([3, 3], STRIKE, trade_blows="epic", id="m")
    assert table.card("m")["line"] == (
        "Strong hit with a match · deals 4 harm, takes 3 · health 1 → 0 · Momentum -5 → -6"
        " · harm that health cannot absorb · Face a Setback: 1 more to pay"
    )


@pytest.mark.parametrize(("meter", "loud"), [(None, True), (-4, None)])
def test_a_card_is_loud_when_the_vtt_did_not_cancel_the_die(table, meter, loud):
    table.set(-4)
    table.send(foundry_move("m", STRONG, meter=meter))
    has(table.card("foundry:m"), loud=loud, line=loud and "Miss: negative momentum cancels the action die")


@pytest.mark.parametrize(
    ("dice", "labels"),
    [
        (
            STRONG,
            [
                "Re-roll the 2 · 100% to keep the hit, 50% strong",
                "Re-roll the 3 · 100% to keep the hit, 50% strong",
                "Re-roll both · 75% to keep the hit, 25% strong",
            ],
        ),
        (
            [3, 3],
            [
                "Re-roll the 3 · 100% to keep the hit, 50% strong",
                "Re-roll both · 75% to keep the hit, 25% strong",
            ],
        ),
        ([2, 7], ["Re-roll the 2 · 50% to keep the hit", "Burn · strong hit"]),
        (MISS, ["Burn · weak hit"]),
        ([8, 9], []),
    ],
)
def test_a_card_offers_only_what_is_legal(table, dice, labels):
    table.set(8)
    table.move(dice, STRIKE, risky_strike=True, id="m")
    assert list(table.buttons("m")) == labels


def test_a_player_fights_with_buttons_alone(table):
    table.set(9)
    table.press(menu(table, "sheet")["Risky Striker 3"], ANA)
    declared = table.press(menu(table, "trade")["Extreme foe: take 2"], ANA)
    assert declared["notices"] == [{"text": "kira will trade blows (the foe is extreme).", "to": "everyone"}]
    table.press(next(button for button in seat(table)["buttons"] if button["label"] == "Risky"), ANA)
    assert seat(table)["notes"] == [
        "trading blows (extreme)",
        "Risky Strike",
        "Risky Striker 3",
    ]
    table.move(STRONG, STRIKE, id="m")

    both = table.buttons("m")["Re-roll both · 75% to keep the hit, 25% strong"]
    has(table.press(both, ANA, id="p"), type="throw", dice=[10, 10], character="kira")
    has(table.press(both, ANA, id="p", thrown=[8, 10]), type="accepted")
    has(table.press(both, ANA, id="p", thrown=[1, 1]), duplicate=True)
    table.press(table.buttons("m")["Ignore the 10 · weak hit for 1 spirit"], ANA)
    table.press(table.buttons("m")["Burn · strong hit"], ANA)

    assert table.buttons("m") == {}
    assert table.card("m")["line"] == (
        "Strong hit: re-rolled to 8 and 10 (ignored), momentum burned · deals 6 harm, takes 2"
        " · health 5 → 3 · spirit 5 → 4 · Momentum 9 → 2 · burned"
    )
    assert table.campaign.log.find("p").sent_by == "Ana"


def test_a_player_cannot_pick_faces_or_act_for_another(table):
    table.move(STRONG, STRIKE, risky_strike=True, id="m")
    own_faces = {"command": {"type": "reroll", "target": "m", "challenge": [1, 1]}}
    has(table.press(own_faces, ANA), code="forbidden")
    for button in (
        *table.buttons("m").values(),
        *menu(table, "trade").values(),
        menu(table, "sheet")["shaken"],
    ):
        has(table.press(button, BEN), code="forbidden")


@pytest.mark.parametrize("name", ["roll", "seat", "track"])
def test_the_gms_menus_stay_shut_to_players(table, name):
    with pytest.raises(Refusal, match="Only the GM"):
        menu(table, name)


def test_a_player_learns_nothing_of_a_blind_roll_by_naming_it(table):
    table.move(WEAK, FACE_DANGER, secret=True, id="blind")
    replies = [
        table.press({"command": {"type": "choose", "target": target, "options": [0]}}, ANA, id="p")
        for target in ("blind", "#2", "#99", "nothing")
    ]
    assert replies == [replies[0]] * 4
    has(replies[0], code="forbidden")


@pytest.mark.parametrize("thrown", [[1], [1, 2, 3], [0, 5], [5, 11]])
def test_impossible_thrown_dice_are_refused(table, thrown):
    table.move(STRONG, STRIKE, risky_strike=True, id="m")
    has(table.say("reroll both", thrown=thrown), code="invalid")


def test_a_new_move_takes_the_burn_off_the_card_before_and_an_undo_puts_it_back(table):
    table.set(9)
    table.move(MISS, id="old")
    drawn = table.do("move", character="kira", progress=1, challenge=MISS, id="new")["public"]["cards"]
    assert [
        (card["entry"], [b["label"] for b in card.get("buttons", ())], card.get("news")) for card in drawn
    ] == [
        ("old", [], None),
        ("new", ["Asset re-roll…"], True),
    ]
    drawn = table.do("undo", targets=["new"])["public"]["cards"]
    has(drawn[0]["buttons"][0], label="Burn · strong hit")


def test_choices_are_toggles_that_keep_within_the_number_allowed(table):
    table.move(STRONG, MAKE_CAMP, id="m")
    seen = []
    for label in ("Focus: +1 momentum", "Relax", "Prepare", "Relax"):
        table.press(table.buttons("m")[label], ANA)
        seen.append(
            ([name for name, b in table.buttons("m").items() if b["pressed"]], table.kira("momentum"))
        )
    assert seen == [
        (["Focus: +1 momentum"], 3),
        (["Focus: +1 momentum", "Relax"], 3),
        (["Relax", "Prepare"], 2),
        (["Prepare"], 2),
    ]


def test_a_choice_that_the_character_cannot_take_is_not_offered(table):
    table.sheet(health=0)
    table.move(STRONG, ENDURE_HARM, id="m")
    assert list(table.buttons("m")) == ["Embrace the pain: +1 momentum"]


def test_with_manual_rewards_only_a_choice_about_harm_is_offered():
    table = IronswornTable(rewards="manual")
    table.move(WEAK, FACE_DANGER, id="danger")
    table.move(STRONG, CLASH, id="clash")
    assert (list(table.buttons("danger")), list(table.buttons("clash"))) == ([], ["Bolster", "+1 harm"])


def test_a_later_card_keeps_the_outcome_that_was_played(table):
    table.do("adjust", character="kira", to=-4, id="low")
    table.move(STRONG, STRIKE, id="m")
    table.do("undo", targets=["low"])
    has(table.card("m", gm=False), line="Miss", gm_line=None)
    has(table.viewer_saw[-1]["rulings"][0], outcome="miss", score=2, harm_dealt=0, before=2)
    assert "would be a strong hit" in table.card("m")["gm_line"]


def test_the_gms_menu_undoes_a_burn(table):
    table.set(9)
    table.move(MISS, id="m")
    table.do("burn", character="kira")
    undo = table.ask("menu", menu="roll", about="m")["buttons"][0]
    assert (undo["label"], table.press(undo)["characters"][0]["momentum"]) == ("Undo the burn", 9)


def test_the_seat_warns_of_negative_momentum_and_starforgeds_has_no_combat_options():
    table = IronswornTable("starforged")
    table.set(-2)
    has(seat(table), minimum=-6, low_below=0, warning="Negative momentum: an action die of 2 counts 0")
    assert [button["label"] for button in seat(table)["buttons"]] == ["−", "+", "Suffer…", "Sheet…"]
    assert "doomed" in menu(table, "sheet")


def test_an_adjustment_past_the_minimum_tells_of_the_setback(table):
    table.set(-5)
    assert table.do("adjust", character="kira", by=-3)["notices"][0]["text"] == (
        "kira is at -6. Face a Setback: 2 more to pay."
    )
