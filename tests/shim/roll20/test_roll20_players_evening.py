"""An evening from Ann's seat, where all that she has is Roll20's own chat."""

import pytest
from playwright.sync_api import expect

from tests.support.players_evening import CALLED, TOO_HIGH, VOUCHED, check_no_dc_reached
from tests.support.roll20_table import sheet_roll

GRAB, RESIST = sheet_roll("simple", "Athletics", "Mira", 5), sheet_roll("npc", "Athletics", "Ogre", 4)


def click(user, label):
    user.page.bring_to_front()
    user.page.get_by_role("link", name=label).last.click()


def give(gm, score):
    gm.send(f"!momentum set Mira {score}")
    gm.sees(Mira=score)


def call(gm, words):
    """From the panel. Roll20 carries a typed line to every browser, though none draws it."""
    gm.page.bring_to_front()
    gm.panel.locator("input").and_(gm.panel.get_by_label("Call for a roll")).fill(words)
    gm.page.keyboard.press("Enter")


def test_an_evening_from_a_players_seat(gm, ann):
    gm.has_row(ann.send(sheet_roll("simple", "History", "Mira", 2), 10))
    give(gm, 18)
    call(gm, f"Perception {CALLED}")
    ann.sees_line("The GM calls for a roll: Perception.")
    click(ann, "Burn")
    ann.sees_line("Mira burns momentum for Perception: a sure success.")
    expect(gm.panel).to_contain_text(f"Mira burns momentum for Perception, against DC {CALLED}")
    expect(gm.requests.get_by_role("button", name="Yes, burn")).to_have_count(0)

    give(gm, 18)
    call(gm, f"Stealth {TOO_HIGH}")
    ann.sees_line("The GM calls for a roll: Stealth.")
    click(ann, "Burn")
    ann.sees_line("Mira has 18 momentum; a burn needs a DC lower than that.")
    expect(gm.panel).to_contain_text(f"Mira's burn was refused, since the DC is {TOO_HIGH}.")
    gm_saw = gm.panel.get_by_text("Called for").all_text_contents()
    ann.send(sheet_roll("simple", "Stealth", "Mira", 4), 10)
    ann.sees_line("Mira: 18 → 17")

    ann.send("!momentum burn Athletics")
    expect(gm.panel).to_contain_text("Mira asks to burn momentum for Athletics. Is the DC below 17?")
    gm.press_in_panel("Yes, burn")
    ann.sees_line("Mira burns momentum for Athletics: a sure success.")

    give(gm, 16)
    ann.send("!momentum burn Insight")
    expect(ann.page.get_by_role("link", name="Withdraw")).to_have_count(2)
    click(ann, "Withdraw")
    ann.sees_line("The request is withdrawn.")
    expect(gm.panel).not_to_contain_text("asks to burn")
    gm.sees(Mira=16)
    gm.page.bring_to_front()
    gm.seat("Mira").hover()
    gm.press_in_panel("Burn", seat="Mira")
    gm.seat("Mira").locator("input").fill(str(VOUCHED))
    gm.page.keyboard.press("Enter")
    gm.sees(Mira=12)

    gm.has_row(ann.send(GRAB, 14))
    gm.has_row(gm.send(f"/w gm {RESIST}", 9))
    gm.send("!momentum contest")
    expect(ann.page.locator("#textchat")).to_contain_text("wins the contest")
    gm.send("!momentum replay because the die was cocked")
    ann.sees_line("Mira: roll again.")
    ann.send(GRAB, 3)
    gm.send(f"/w gm {RESIST}", 12)
    expect(ann.page.locator("#textchat")).to_contain_text("loses the contest")
    ann.send("!momentum why")
    expect(ann.page.locator(".message").last).to_contain_text("rolled again")

    check_no_dc_reached([ann.received, ann.momentum_lines], gm_saw)


@pytest.mark.parametrize("source", ["page"])
def test_without_the_feed_the_button_whispers_and_the_gm_is_asked(gm, ann):
    gm.has_row(ann.send(sheet_roll("simple", "History", "Mira", 2), 10))
    call(gm, "Lore (of @{target|hp}) 5")
    ann.sees_line("The GM calls for a roll")

    click(ann, "Burn")

    expect(gm.panel).to_contain_text("for Lore of target hp. The DC is 5")
    assert gm.page.evaluate("standIn.calls") == ann.page.evaluate("standIn.calls") == []


@pytest.mark.parametrize("source", ["feed", "page"])
def test_a_dc_that_the_gm_types_in_the_chat_box_reaches_no_other_browser(gm, ann):
    gm.page.bring_to_front()
    box = gm.page.locator("#textchat-input textarea")

    box.fill(f"!momentum call Perception {CALLED}")
    box.press("Enter")
    ann.sees_line("The GM calls for a roll: Perception.")
    expect(box).to_have_value("")
    gm.has_row(ann.send(sheet_roll("simple", "History", "Mira", 2), 10))
    box.fill(f"/w gm !momentum dc {TOO_HIGH}")
    gm.page.locator("#chatSendBtn").click()
    ann.sees_line("Mira: 12 → 11")
    box.fill("Say !momentum to see the party")
    gm.page.locator("#chatSendBtn").click()

    expect(ann.page.locator("#textchat")).to_contain_text("Say !momentum to see the party")
    assert "Say !momentum" in str(ann.received)
    assert "!momentum call" not in str(ann.received) and "!momentum dc" not in str(ann.received)
    gm.press_in_panel("Cancel the call")
    ann.sees_line("The GM no longer calls for Perception.")
