"""Beacon sheets' cards, and the ways in which a line can reach the players or not."""

import pytest
from playwright.sync_api import expect

from tests.support.roll20_chat import card_2024
from tests.support.roll20_table import sheet_roll

CHECK = sheet_roll("simple", "Arcana", "Mira")
BOTH_SOURCES = pytest.mark.parametrize("source", ["feed", "page"])


@BOTH_SOURCES
def test_a_whispered_2024_card_is_told_to_its_roller_alone(gm, ann, bob):
    ann.send(card_2024("Stealth", 20, 25, whisper="gm").fields)
    gm.sees(Mira=14)
    bob.send(sheet_roll("simple", "Arcana", "Tor"), 1)

    bob.sees_line("Tor: 12 → 10")
    assert bob.momentum_lines == ["Tor: 12 → 10 · natural 1"]


@BOTH_SOURCES
def test_an_overwritten_card_counts_once_as_it_now_stands(gm, ann):
    card = ann.send({"type": "advancedroll", "content": "<rolltemplate>Rolling…</rolltemplate>"})
    ann.send(card_2024("Stealth", 1, 6).fields | {"id": card})
    gm.sees(Mira=10)

    ann.send(card_2024("Stealth", 20, 25).fields | {"id": card})

    gm.sees(Mira=14)


@BOTH_SOURCES
def test_a_card_that_only_gives_a_save_dc_is_forwarded(roll20, service, gm):
    service.kill()

    gm.send("It was a DC 13 Dexterity save")
    gm.send("&{template:npcaction} {{description=It howls.}}")
    card = gm.send("&{template:npcaction} {{description=A DC 13 Dexterity saving throw.}}")

    expect(gm.panel).to_contain_text("1 waiting")
    assert [frame["message"]["id"] for frame in roll20.outbox(gm)] == [card]


def test_players_are_told_while_the_chat_is_popped_out(gm, ann):
    gm.page.select_option("#speakingas", "Goblin")
    gm.page.evaluate("document.getElementById('rightsidebar').remove()")

    ann.send(CHECK, 20)

    ann.sees_line("Mira: 12 → 14")
    assert ann.received[-1]["who"] == "Dana (GM)"


def test_a_gm_who_talks_to_themself_is_warned_and_their_roll_is_held(gm, ann):
    gm.send("/talktomyself")

    held = gm.send(CHECK, 1)
    expect(gm.message(held).get_by_role("button", name="Release")).to_be_attached()
    ann.send(CHECK, 20)

    expect(gm.panel).to_contain_text("/talktomyself is on, so the players were not told: Mira: 12 → 14")
