"""A contest and its replay, as a Roll20 player hears them and as a player's cards show them."""

import pytest

from tests.support.roll20_chat import ANN, GM, d20, said, typed

ACTORS = [{"name": "Mira", "controlledby": ANN}, {"name": "Ogre", "controlledby": ""}]


def send(table, chat):
    actor = {"gm": chat.player == GM, "characters": ACTORS}
    return table.send(type="message", source="roll20", message=chat.fed, actor=actor)


def mira(table, die, type="rollresult"):
    return send(table, typed(d20(die, 2), type))


def ogre(table, die):
    return send(table, typed(d20(die, 2), who="Ogre", player=GM))


def heard(reply):
    return [line["text"] for line in reply.get("chat", {}).get("lines", []) if "to" not in line]


def pushed(reply):
    return {card["entry"]: card.get("line", "") for card in reply["public"].get("cards", ())}


@pytest.fixture
def grapple(table):
    """Mira's roll and the ogre's. Against the usual DC she has succeeded already, by less than 5."""
    table.do("rules", set={"default_dc": 12})
    return mira(table, 12)["id"], ogre(table, 10)["id"]


def test_a_contest_says_whether_the_character_won_though_no_score_moves(table, grapple):
    grab, resist = grapple

    linked = table.do("contest", rolls=grapple)
    tied = table.do("amend", targets=[resist], total=14)
    lost = table.do("amend", targets=[resist], total=15)

    assert [(heard(reply), pushed(reply)) for reply in (linked, tied, lost)] == [
        (["Mira: wins the contest"], {grab: "Contest won"}),
        (["Mira: ties the contest"], {grab: "Contest tied"}),
        (["Mira: loses the contest"], {grab: "Contest lost"}),
    ]


@pytest.mark.parametrize("ogre_first", [True, False])
def test_a_replayed_contest_is_decided_only_by_both_new_rolls(table, grapple, ogre_first):
    grab, _ = grapple
    link = table.do("contest", rolls=grapple)["id"]
    assert pushed(table.do("replay", target=link)) == {grab: "Contest undecided"}

    first, second = (ogre, mira) if ogre_first else (mira, ogre)
    half = first(table, 10 if ogre_first else 12)
    whole = second(table, 12 if ogre_first else 10)

    again = (whole if ogre_first else half)["id"]
    assert "wins" not in str(heard(half))
    assert heard(whole) == ["Mira: wins the contest"]
    assert pushed(whole) == {grab: "Rolled again", again: "Contest won"}


def test_why_explains_the_replayed_contest(table, grapple):
    table.do("replay", target=table.do("contest", rolls=grapple)["id"])
    mira(table, 3)
    ogre(table, 17)

    [answer] = send(table, said("!momentum why", type="api"))["notices"]

    assert answer["text"].splitlines() == [
        "Mira has 11 momentum. It started at 12. Since then: −1 from margins.",
        "12 → 11 · check 5 (d20: 3) · rolled again · Contest lost · missed the DC by 5 or more",
    ]


def test_a_whispered_rolls_contest_and_replay_are_its_players_alone(table):
    grab = mira(table, 12, "gmrollresult")["id"]
    linked = table.do("contest", rolls=[grab, ogre(table, 10)["id"]])
    table.do("replay", target=grab)
    again = mira(table, 11, "gmrollresult")

    assert [card["line"] for card in linked["whispered"]] == ["Contest won"]
    assert [card["line"] for card in again["whispered"]] == ["Rolled again", "Contest won"]
    for reply in (linked, again):
        assert not heard(reply)
        assert not any(pushed(reply).values())


@pytest.mark.parametrize(
    ("rules", "low", "lines"),
    [
        ({}, True, ["Both sides fail the contest"] * 2),
        ({"contest_dc": "die"}, False, ["Contest won", "Contest lost"]),
    ],
)
def test_two_characters_are_never_both_told_that_they_won_or_lost(table, rules, low, lines):
    table.do("rules", set={"margin": 20, **rules})
    table.do("adjust", character="mira", to=7 if low else 12)
    rolls = [table.roll(13, 18)["id"], table.roll(12, 16, "tor")["id"]]
    table.do("contest", rolls=rolls)

    assert [table.card(roll, gm=False)["line"].split(" · ")[0] for roll in rolls] == lines
