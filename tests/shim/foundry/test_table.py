"""The GM's row, the panel and the chat commands."""

import json
import re

import pytest
from playwright.sync_api import expect

from momentum_service.games.d20.handlers import ESTIMATING

MORE = "Undo, replay and other corrections"


@pytest.mark.parametrize("generation", [12, 14])
def test_cards_and_commands_work_in_the_versions_before_and_after(new_game, generation):
    game = new_game(generation=generation)
    gm = game.join("gwen", paired=True)
    roll = gm.roll("mira", "ath", 15, 20)
    expect(gm.card(roll).locator("button").first).to_be_attached()

    gm.type("/Momentum dc 15")
    gm.type("/more talk")

    expect(gm.card(roll)).to_contain_text("Momentum 12 → 13")
    expect(gm.page.locator(".chat-message")).to_have_count(2)
    assert "more talk" not in json.dumps(gm.sent)


def test_the_gms_row_is_quiet_until_the_message_is_pointed_at(game, gm):
    roll = gm.roll("mira", "ath", 10, 14)
    row = gm.card(roll).locator(".mo-quiet")
    expect(row).to_have_css("opacity", "0")

    gm.page.locator(".chat-message .message-sender").hover()

    expect(row).to_have_css("opacity", "1")
    expect(row.get_by_role("button")).to_have_text(["10", "15", "20", "DC", "…"])
    assert row.bounding_box()["height"] < 30
    gm.press(roll, "DC 15")
    expect(gm.card(roll)).to_contain_text("DC 15: failure")
    expect(row.get_by_role("button")).to_have_text(["…"])
    expect(gm.page.locator("#notifications li")).to_have_text([ESTIMATING])


def test_a_correction_updates_every_card_that_it_changes(game, gm):
    ana = game.join("ana")
    first, second = ana.roll("mira", "ath", 20, 25), ana.roll("mira", "prc", 20, 22)
    expect(ana.card(second)).to_contain_text("14 → 16")

    gm.press(first, MORE, "Undo", "Confirm")

    expect(ana.card(second)).to_contain_text("12 → 14")
    expect(ana.card(first)).to_be_empty()
    expect(gm.toast).to_contain_text("Mira 16 → 14")
    gm.press(first, "Redo", "Confirm")
    expect(ana.card(second)).to_contain_text("14 → 16")


def test_inspiration_replaces_a_roll_and_a_bardic_die_adds_to_it(game, gm):
    gm.roll("mira", "ath", 3, 7, dc=15)
    lucky = gm.roll("mira", "ath", 13, 17)
    gm.shows(mira=11)

    gm.press(lucky, MORE)
    gm.card(lucky).get_by_text("Replaces the previous roll").click()
    gm.press(lucky, "Confirm")
    gm.shows(mira=12)
    gm.press(lucky, MORE)
    gm.fill_in(lucky, "Add to the total", 4)
    gm.press(lucky, "Confirm")

    gm.shows(mira=13)


def test_the_panel_sets_the_usual_dc_pauses_nudges_and_warns(game, gm):
    ben = game.join("ben")
    gm.fill_in(gm.panel, "For rolls that have no DC", 15)
    gm.type("/mo set Tor 10")
    gm.press(gm.seat("tor"), "One less momentum for Tor")
    expect(ben.seat("tor")).to_contain_text("Low momentum: a natural 11 fails")

    low = ben.roll("tor", "attack", 11, 18)
    expect(ben.card(low).locator(".mo-loud")).to_contain_text("Low momentum: this roll fails")
    ben.roll("tor", "ath", 16, 20)
    ben.shows(tor=10)
    gm.press(gm.panel, "More buttons", re.compile("change nothing"))
    expect(ben.panel).to_contain_text("Paused")
    expect(gm.card(ben.roll("tor", "ath", 20, 25))).to_contain_text("Paused")
    gm.shows(tor=10)
    expect(ben.panel).not_to_contain_text("DC")


def test_the_fights_ac_lapses_when_the_combat_ends(game, gm):
    fight, spare = (game.server.create("Combat", {"round": round}, "gwen") for round in (1, 0))
    gm.press(gm.roll("mira", "attack", 10, 14), "AC 15")
    expect(gm.panel).to_contain_text("This fight's AC: 15")

    gm.page.evaluate("id => game.combats.get(id).delete()", spare)
    expect(gm.card(gm.roll("tor", "attack", 16, 20))).to_contain_text("this fight's AC 15")
    gm.page.evaluate("id => game.combats.get(id).delete()", fight)

    expect(gm.panel).not_to_contain_text("This fight's AC")


def test_a_card_that_is_filled_in_later_counts_once_and_a_bad_one_is_named_once(game, gm):
    card = gm.post({"speaker": {"actor": "mira"}, "content": "Longsword"})
    attack = game.server.documents["ChatMessage", None, gm.roll("ogre", "attack", 20, 25)]
    for changes in ({"rolls": attack["rolls"], "flags": attack["flags"]}, {"content": "Longsword hits"}):
        gm.edit(card, changes)
    for _ in range(2):
        gm.roll("tor", "ath", 27, 30)
    gm.roll("tor", "ath", 20, 25)

    gm.shows(mira=14, tor=14)
    expect(gm.card(card)).to_contain_text("12 → 14")
    expect(gm.page.locator("#notifications li")).to_have_text(
        [ESTIMATING, re.compile("could not count a roll.*from 1 to 20")]
    )


def test_help_is_shown_to_its_asker_alone_and_a_slip_gets_a_sentence(game, gm):
    ana = game.join("ana")
    ana.shows(mira=12)

    ana.type("/mo help")
    expect(ana.note).to_contain_text("Momentum commands")
    ana.type("/mo bern")

    expect(ana.toast).to_contain_text("There is no command 'bern'")
    expect(gm.note).to_be_empty()
    assert game.server.all("ChatMessage") == []


def test_the_panel_remembers_its_place_and_a_folded_one_still_shows_requests(game, gm):
    ana = game.join("ana")
    ana.shows(mira=12)
    gm.panel.get_by_role("heading").drag_to(gm.page.locator("h1"), target_position={"x": 150, "y": 10})
    gm.press(gm.panel, "Fold the panel")
    place = gm.panel.bounding_box()
    assert place["x"] < 100

    gm.reload()
    gm.is_connected()
    assert gm.panel.bounding_box() == place
    ana.is_connected()
    ana.type("/mo burn")

    expect(gm.request).to_be_visible()
    expect(gm.seat("mira")).to_be_hidden()


def test_the_panel_follows_both_themes_with_no_accessibility_fault(game, gm, axe):
    gm.roll("mira", "ath", 20, 25, dc=15)
    gm.shows(mira=14)
    gm.type("/mo set Tor 7")
    gm.shows(tor=7)
    backgrounds = set()

    for theme in ("theme-dark", "theme-light"):
        gm.page.evaluate("theme => document.body.className = theme", theme)
        backgrounds.add(gm.panel.evaluate("panel => getComputedStyle(panel).backgroundColor"))
        assert axe(gm.page) == []

    assert len(backgrounds) == 2
