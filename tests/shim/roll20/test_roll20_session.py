"""A whole evening, once for each source of messages."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.roll20_table import sheet_roll
from tests.support.service import read_lines


@pytest.mark.parametrize("source", ["feed", "page"])
def test_a_session(roll20, service, momentum, gm, ann, bob):
    # An attack with an AC, which sticks for the fight.
    attack = ann.send(sheet_roll("atk", "Longsword", "Mira", 5), 18)
    gm.message(attack).get_by_role("spinbutton").fill("17")
    gm.page.keyboard.press("Enter")
    gm.sees(Mira=13)
    bob.send(sheet_roll("atk", "Axe", "Tor", 3), 4)
    gm.sees(Tor=11)
    gm.press_in_panel("End fight")

    # A check settled by one click.
    check = ann.send(sheet_roll("simple", "Arcana", "Mira", 2), 16)
    gm.press(check, "…", "✓✓")
    gm.sees(Mira=14)

    # One DC for a group.
    stealth = ann.send(sheet_roll("simple", "Stealth", "Mira", 4), 17)
    gm.has_row(stealth)
    gm.press(bob.send(sheet_roll("simple", "Stealth", "Tor", 1), 3), "15")
    gm.sees(Mira=15, Tor=10)
    ann.sees_line("Tor: 11 → 10")

    # A burn, which the GM allows.
    ann.send(f"{roll20.command} burn mira")
    ann.sees_line("The GM has been asked.")
    gm.press_in_panel("Yes, burn")
    gm.sees(Mira=12)
    bob.sees_line("Mira burns momentum")

    # A contest, replayed and then undone.
    goblin = gm.send("/w gm " + sheet_roll("npc", "Athletics", "Goblin", 0), 6)
    gm.has_row(goblin)
    grapple = bob.send(sheet_roll("simple", "Athletics", "Tor", 3), 15)
    gm.press(grapple, "…", "Contest with…", "Goblin", "Confirm")
    gm.sees(Tor=11)
    bob.sees_line("Tor: wins the contest · Momentum 10 → 11")
    gm.press(grapple, "…", "Replay the contest", "Confirm")
    bob.sees_line("Tor: roll again.")
    gm.send("/w gm " + sheet_roll("npc", "Athletics", "Goblin", 0), 19)
    gm.sees(Tor=10)
    bob.sees_line("Tor is now at 10")
    again = bob.send(sheet_roll("simple", "Athletics", "Tor", 3), 2)
    gm.sees(Tor=9)
    bob.sees_line("Tor: loses the contest · Momentum 10 → 9")
    gm.press(again, "…", "Undo the whole contest", "Confirm")
    gm.sees(Tor=10)

    # A blind roll counts only once it is released.
    ann.page.select_option("#speakingas", "Mira")
    blind = ann.send("/ssr 1d20+2", 20)
    expect(gm.message(blind)).to_contain_text("Blind roll, held")
    gm.sees(Mira=12)
    ann.send(roll20.command)
    ann.sees_line("Mira 12/20 | Tor 10/20")
    gm.press(blind, "Release")
    gm.sees(Mira=14)
    ann.sees_line("Mira: 12 → 14")

    # Play goes on through a restart of the service, and a reload of the page.
    service.kill()
    gm.sees_light("offline")
    bob.send(sheet_roll("simple", "Perception", "Tor", 0), 20)
    expect(gm.panel).to_contain_text("1 waiting")
    gm.reload()
    expect(gm.panel).to_contain_text("1 waiting")
    service.start()
    gm.sees(Mira=14, Tor=12)
    expect(gm.message(attack)).to_contain_text("AC 17: success")
    ann.send(roll20.command)
    ann.sees_line("Mira 14/20 | Tor 12/20")

    status = json.loads(momentum("status", "strahd", "--json").stdout)
    assert {each["name"]: each["momentum"] for each in status["characters"]} == {"Mira": 14, "Tor": 12}
    log = read_lines(momentum("log", "strahd", "--json").stdout)
    assert [entry["type"] for entry in log].count("roll") == 11

    # All that reached the players from us: no DC, no NPC, no blind roll before its release, nothing twice.
    beat, missed = "beat the DC by 5 or more", "missed the DC by 5 or more"
    assert bob.momentum_lines == [
        f"Mira: 12 → 13 · {beat}",
        "Tor: 12 → 11 · a weak roll",
        f"Mira: 13 → 14 · {beat}",
        f"Mira: 14 → 15 · {beat}",
        f"Tor: 11 → 10 · {missed}",
        "Mira burns momentum: a sure success. Momentum 15 → 12.",
        f"Tor: wins the contest · Momentum 10 → 11 · {beat}",
        "Tor: roll again.",
        "Tor: the contest is undecided",
        "Tor is now at 10",
        f"Tor: loses the contest · Momentum 10 → 9 · {missed}",
        "Tor is now at 10",
        "Mira: 12 → 14 · natural 20",
        "Tor: 10 → 12 · natural 20",
    ]
    whispers = ["The GM has been asked. Withdraw", "Mira 12/20 | Tor 10/20", "Mira 14/20 | Tor 12/20"]
    assert [line for line in ann.momentum_lines if line not in whispers] == bob.momentum_lines
    from_us = [each for each in bob.received if each["playerid"] == "-gm" and not each.get("rolltemplate")]
    assert len(from_us) == len(bob.momentum_lines) + len(whispers)
    expect(bob.page.locator(".mo")).to_have_count(0)
