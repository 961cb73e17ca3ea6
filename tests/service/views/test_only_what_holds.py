"""Rows, cards and recaps say what came of an entry, and claim nothing that is still open."""

import pytest

from momentum_service.exports.queries import AskRecap, recap_of
from momentum_service.protocol.replies import Refusal
from momentum_service.views.audience import Gm


def row(table, entry, gm=True):
    return table.ask("log", gm, entry=entry)["rows"][0]


def test_a_score_that_was_set_too_high_says_what_it_became(table):
    table.do("condition", character="mira", name="poisoned", active=True)

    table.do("adjust", id="set", character="mira", to=25)

    assert {row(table, "set", gm)["text"] for gm in (True, False)} == {
        "momentum set to 19, the nearest to 25"
    }


def test_a_contest_names_no_winner_until_both_sides_have_rolled_again(table):
    table.roll(14, id="grab", label="Athletics")
    table.roll(9, id="slip", character="ogre", label="Athletics", npc=True)
    table.do("contest", id="grapple", rolls=["grab", "slip"])
    table.do("replay", target="grapple")

    table.roll(3, label="Athletics")
    assert row(table, "grapple")["target"] == "undecided"
    assert not any("wins" in str(table.card(entry, True)) for entry in ("grab", "slip", "grapple"))

    reply = table.roll(2, character="ogre", label="Athletics", npc=True)
    assert row(table, "grapple")["target"] == "mira wins"
    assert "mira wins" in str([card for card in reply["cards"] if card["entry"] == "grapple"])


def test_a_session_with_no_open_roll_has_no_recap_but_its_own(table):
    table.roll(20)
    table.do("end_session", id="first")
    table.roll(20, secret=True)
    table.do("end_session", id="second")

    def recap(entry):
        return recap_of(Gm(table.campaign), AskRecap(type="query", id="q", entry=entry)).text

    assert "Session 1" in recap("first") and recap(None) == recap("first")
    with pytest.raises(Refusal, match="Session 2 has no open roll"):
        recap("second")
