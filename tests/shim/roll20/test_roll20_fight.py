"""An Ironsworn fight. The player has only the chat."""

import pytest
from playwright.sync_api import expect

from tests.support.roll20_table import move
from tests.support.service import read_lines

STRIKE = move("Strike", "Mira", 3)


def test_a_fight_with_both_options_a_burn_and_an_undo(momentum, gm, ann):
    ann.send(move("Enter the Fray", "Mira", 2), 6, 1, 2)
    gm.sees(Mira=4)

    # Both options, and a re-roll with Roll20's own dice, which lose the strong hit.
    ann.send("!momentum trade dangerous")
    ann.send("!momentum risky")
    expect(gm.seat("Mira")).to_contain_text("Risky Strike")
    strike = ann.send(STRIKE, 4, 2, 3)
    ann.sees_line("Mira: Strong hit")
    gm.set_next_dice(5, 9)
    ann.send("!momentum reroll both")
    ann.sees_line("Mira: Risky Strike re-roll 5 9")
    ann.sees_line("Mira: Weak hit")
    expect(gm.message(strike)).to_contain_text("deals 5 harm")
    expect(gm.seat("Mira")).to_contain_text("health 4")
    ann.send("!momentum reroll 5")
    expect(ann.page.locator(".message.private")).to_contain_text("once")

    # A miss, burned to a strong hit, which the GM takes back.
    gm.send("!momentum set mira 8")
    gm.sees(Mira=8)
    miss = ann.send(STRIKE, 1, 6, 7)
    expect(ann.page.locator(".message").last).to_contain_text("burn (strong hit)")
    ann.send("!momentum burn")
    gm.sees(Mira=2)
    expect(ann.page.locator(".message").last).to_contain_text("8 → 2")
    gm.press(miss, "…", "Undo the burn", "Confirm")
    gm.sees(Mira=8)

    ann.sees_line("Mira is now at 8")
    log = read_lines(momentum("log", "strahd", "--json").stdout)
    assert [entry["type"] for entry in log if entry["type"] != "rules"] == [
        "join",
        *("move", "declare", "declare", "move", "reroll"),
        *("adjust", "move", "burn", "undo"),
    ]
    assert next(entry for entry in log if entry["type"] == "reroll")["challenge"] == [5, 9]


@pytest.mark.parametrize("source", ["page"])
def test_without_the_feed_a_command_waits_for_the_gm_and_dice_are_read_from_the_page(gm, ann):
    gm.has_row(ann.send(move("Face Danger", "Mira", 2), 1, 9, 9))
    ann.send("/w gm !momentum risky mira")
    expect(gm.panel).to_contain_text("Someone called Ann asks")
    expect(gm.seat("Mira")).not_to_contain_text("Risky Strike")
    gm.press_in_panel("Allow")
    expect(gm.seat("Mira")).to_contain_text("Risky Strike")

    strike = ann.send(STRIKE, 4, 2, 9)
    gm.set_next_dice(8)
    gm.press(strike, "Re-roll the 2")

    ann.sees_line("Mira: Risky Strike re-roll 8")
    ann.sees_line("Mira: Miss")
