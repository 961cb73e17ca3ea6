"""Chat commands, which are all that Roll20's players have."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.ironsworn import (
    ANA,
    CLASH,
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
    table.set(2)
    table.set(2, "bran")
    return table


def test_a_roll20_player_fights_with_words_alone():
    table = IronswornTable(None)
    table.send(roll20_move(STRONG, "gather-information", meter=7))
    for words in ("ability risky 3", "trade formidable", "risky"):
        has(table.send(roll20_line(words)), type="accepted")

    (_, card) = table.send(roll20_move([2, 7], "strike", meter=7))["cards"]
    assert card["line"].endswith("Type !momentum and: reroll 2 (50% to keep the hit), burn (strong hit)")
    reroll = roll20_line("reroll")
    has(table.send(reroll), type="throw", dice=[10])
    (card,) = table.send(reroll, thrown=[10])["cards"]
    assert card["line"].endswith("ignore 10 (weak hit for 1 spirit), burn (weak hit)")
    has(table.send(reroll, thrown=[1]), duplicate=True)
    table.send(roll20_line("ignore"))

    ruling = table.send(roll20_line("burn"))["rulings"][0]
    has(ruling, outcome="strong_hit", harm_dealt=5, harm_taken=2, before=9, after=2)


def test_a_roll20_player_hears_back_what_they_typed():
    table = IronswornTable(None)
    table.send(roll20_move(WEAK, "face-danger"))
    assert table.send(roll20_line("choose 4"))["cards"][0]["line"] == "Chosen: −1 supply"
    assert table.send(roll20_line("spirit -2"))["chat"]["lines"][0]["text"] == "Kira: spirit 3"


@pytest.mark.parametrize(
    ("text", "who", "declared"),
    [
        ("/mo trade dangerous", ANA, ("dangerous", False)),
        ("trade FORM", ANA, ("formidable", False)),
        ("trade kira epic", None, ("epic", False)),
        ("trade epic Kira", None, ("epic", False)),
        ("risky", ANA, (None, True)),
        ("risky strike", ANA, (None, True)),
        ("risky ki", None, (None, True)),
    ],
)
def test_declaring_and_taking_it_back(table, text, who, declared):
    table.say(text, who)
    sheet = table.campaign.party.sheet("kira")
    assert (sheet.trade_blows, sheet.risky_strike) == declared
    table.say("trade off", ANA)
    table.say("risky off", ANA)
    sheet = table.campaign.party.sheet("kira")
    assert (sheet.trade_blows, sheet.risky_strike) == (None, False)


@pytest.mark.parametrize(
    ("dice", "text", "message"),
    [
        (STRONG, "reroll", "Say which: 2, 3, both."),
        (STRONG, "reroll 9", "The challenge dice show 2 and 3."),
        (WEAK, "reroll 8", "After a weak hit only the beaten die may be re-rolled."),
        (MISS, "reroll", "After a miss no die may be re-rolled."),
        (MISS, "ignore", "Ignoring a die needs the third ability of Risky Striker."),
        (MISS, "burn", "Burning 2 momentum would not improve the outcome."),
        (MISS, "choose 1", "This miss has no options to choose from."),
        (
            MISS,
            "trade",
            "That needs the foe's rank, or 'off': troublesome, dangerous, formidable, extreme, epic.",
        ),
        (MISS, "ability risky 4", "That needs 'trading' or 'risky' and 1, 2 or 3, as in: ability risky 2"),
        (MISS, "health", "That needs a number, as in: health 3"),
        (MISS, "undo", "Only the GM can do that."),
        (MISS, "risky bran", "That is not your character."),
    ],
)
def test_a_refusal_says_what_to_do(table, dice, text, message):
    table.move(dice, STRIKE, risky_strike=True)
    has(table.say(text, ANA), message=message)


def test_choices_are_numbered_from_one(table):
    table.move(STRONG, MAKE_CAMP)
    assert "1 (Focus), 2 (Recuperate)" in table.say("choose 0", ANA)["message"]
    has(table.say("choose 1, 4", ANA)["rulings"][0], after=3)
    has(table.say("choose kira none")["rulings"][0], after=2)


def test_a_player_keeps_their_own_sheet(table):
    for text in (
        "+1",
        "health 3",
        "health -1",
        "spirit +2",
        "harm 1",
        "condition wounded",
        "ability trading 2",
    ):
        has(table.say(text, ANA), type="accepted")
    assert table.kira("momentum", "health", "spirit", "max") == (3, 2, 5, 9)
    assert table.kira("abilities") == ["master_at_trading_blows_2"]
    has(table.say("+1 bran", ANA), code="forbidden")


def test_a_loss_that_health_cannot_absorb_comes_off_momentum_and_is_undone_as_one(table):
    table.sheet(health=1)
    table.say("health -4", ANA)
    assert table.kira("health", "momentum") == (0, -1)
    table.say("undo")
    assert table.kira("health", "momentum") == (1, 2)


def test_with_no_gm_a_player_may_do_everything(table):
    table.do("rules", set={"co_op": True})
    table.move(STRONG, FACE_DANGER)
    for text, momentum in (("undo", 2), ("redo", 3), ("replay", 3), ("end", 3)):
        has(table.say(text, ANA), type="accepted")
        assert table.kira("momentum") == momentum
    has(table.say("undo", {"name": "Ana"}), code="forbidden")


_VERBS = ["burn", "choose", "trade", "risky", "reroll", "ignore", "health", "spirit", "harm", "ability"]
_WORDS = [
    "both",
    "off",
    "none",
    "kira",
    "k",
    "epic",
    "risky",
    "0",
    "1",
    "2,",
    "3",
    "-9",
    "+999999",
    "²",
    "#2",
]


@settings(max_examples=400)
@given(st.sampled_from(_VERBS), st.lists(st.sampled_from(_WORDS), max_size=3), st.sampled_from([ANA, None]))
def test_any_jumble_of_words_gets_an_answer_in_words(verb, words, who):
    table = IronswornTable()
    table.move(STRONG, CLASH if verb == "choose" else STRIKE, risky_strike=verb != "choose")
    reply = table.say(" ".join([verb, *words]), who)
    assert reply["type"] in ("accepted", "throw") or reply["message"].endswith((".", "?", "1", "2", "3"))


def test_help_lists_only_the_games_own_words():
    ironsworn, starforged = (
        IronswornTable(g).say("help", ANA)["notices"][0]["text"] for g in ("ironsworn", "starforged")
    )
    assert ("risky" in ironsworn, "risky" in starforged, "choose" in starforged) == (True, False, True)
