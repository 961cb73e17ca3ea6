"""Dana and Hal are both GMs, each in a browser of their own, paired to one campaign."""

import pytest
from playwright.sync_api import expect

from tests.support.roll20_table import move, sheet_roll

CHECK = sheet_roll("simple", "Arcana", "Mira")
ASKED = "The GM has been asked. Withdraw"


@pytest.fixture(scope="module")
def hals_profile(new_profile):
    return new_profile()


@pytest.fixture
def hal(roll20, service, hals_profile, ann):
    game = roll20.also_in(hals_profile)
    user = game.join("hal")
    game.pair(user, service.pairing())
    # Any answer shows that the service has heard whose browser this is.
    user.panel.get_by_role("button", name="More buttons").click()
    user.press_in_panel("Track…")
    expect(user.panel.locator(".mo-tray .mo-tray > *")).to_be_visible()
    yield user
    hals_profile.close_pages()


@pytest.fixture
def all_lines(roll20, ann):
    """A browser speaks in order, so once it tells of its own GM's command it has said all before it."""

    def lines(*gms):
        last = [f"Mira is now at {score}" for score in range(6, 6 + len(gms))]
        for gm, line in zip(gms, last, strict=True):
            gm.send(f"{roll20.command} set mira {line[-1]}")
            ann.sees_line(line)
        return [line for line in ann.momentum_lines if line not in last]

    return lines


def test_a_command_is_answered_once_and_still_when_a_gm_has_left(gm, hal, ann, all_lines):
    once = ["Mira: 12 → 14 · natural 20", "Only the GM can do that."]
    ann.send(CHECK, 20)
    ann.sees_line(once[0])
    ann.send("!momentum pause")
    ann.sees_line(once[1])
    assert all_lines(gm, hal) == once

    gm.page.close()
    ann.send("!momentum")

    ann.sees_line("Mira 7/20")
    assert len(ann.momentum_lines) == len(once) + 3


@pytest.mark.parametrize("source", ["feed", "page"])
def test_one_gms_browser_does_not_take_the_other_gm_for_a_player(roll20, gm, hal, ann, all_lines):
    hal.has_row(ann.send(CHECK, 10))
    # Hal's own browser is the slower one.
    hal.page.evaluate("standIn.lag()")
    roll = hal.send("/r 1d20", 20)
    hal.send(f"{roll20.command} help")
    expect(gm.message(hal.send("That is all"))).to_be_visible()
    assert all_lines(gm) == []

    hal.page.evaluate("standIn.catchUp()")

    expect(hal.panel).to_contain_text("Momentum commands.")
    gm.has_row(roll)
    expect(gm.panel.locator(".mo-name")).to_have_text(["Mira"])
    assert hal.momentum_lines == ["Mira is now at 6"]


def test_a_request_is_before_both_gms_until_either_answers(gm, hal, ann, all_lines):
    ann.send(CHECK, 20)
    for answering, other, answer in ((gm, hal, "No"), (hal, gm, "Yes, burn")):
        ann.send("!momentum burn mira")
        expect(other.requests).to_have_count(1)

        answering.press_in_panel(answer)

        expect(other.requests).to_have_count(0)
        expect(answering.requests).to_have_count(0)
    assert sorted(all_lines(gm, hal)) == [
        "Mira burns momentum: a sure success. Momentum 14 → 12.",
        "Mira: 12 → 14 · natural 20",
        ASKED,
        ASKED,
        "The GM says: not this time.",
    ]


def test_a_re_roll_is_thrown_once(gm, hal, ann, all_lines):
    ann.send(move("Enter the Fray", "Mira", 2), 6, 1, 2)
    ann.send("!momentum risky")
    ann.send(move("Strike", "Mira", 3), 4, 2, 3)
    gm.set_next_dice(5, 9)
    hal.set_next_dice(5, 9)

    ann.send("!momentum reroll both")

    ann.sees_line("Mira: Weak hit")
    assert [line for line in all_lines(gm, hal) if "re-roll 5" in line] == ["Mira: Risky Strike re-roll 5 9"]


def test_a_call_typed_in_one_gms_chat_box_is_told_once_and_answers_a_burn_once(gm, hal, ann, all_lines):
    gm.has_row(ann.send(CHECK, 20))
    hal.page.bring_to_front()
    box = hal.page.locator("#textchat-input textarea")
    box.fill("!momentum call Stealth 9")
    box.press("Enter")
    ann.sees_line("The GM calls for a roll")
    ann.send("!momentum burn Stealth")
    ann.sees_line("Mira burns momentum")

    assert all_lines(gm, hal) == [
        "Mira: 12 → 14 · natural 20",
        "The GM calls for a roll: Stealth. Burn",
        "Mira burns momentum for Stealth: a sure success. Momentum 14 → 12.",
    ]
