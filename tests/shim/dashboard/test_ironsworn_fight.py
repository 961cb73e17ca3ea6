"""An Ironsworn fight with real dice, from the keyboard alone, while replies come 100 ms to 2 s late."""

import re

from playwright.sync_api import expect

from tests.support.dashboard import PHONE


class Player:
    def __init__(self, dashboard):
        self.dashboard, self.keys = dashboard, dashboard.page.keyboard
        self.seat, self.latest = dashboard.seat("Kira"), dashboard.page.locator(".rows")
        self.result = dashboard.page.locator(".panel .status-line")

    def move(self, name, die, bonus, first, second):
        self.dashboard.type(f"/{name} {die}+{bonus} {first} {second}\n")

    def press(self, within, *labels):
        for label in labels:
            self.dashboard.tab_to(within.locator(".mo-button", has_text=re.compile(f"^{label}")).first)
            self.keys.press("Enter")

    def has(self, momentum, health):
        self.dashboard.wait_for_replies()
        self.dashboard.shows("Kira", momentum)
        told = self.seat.locator(".mo-note", has_text="health")
        expect(told).to_have_text([f"health {health}"] if health < 5 else [])


def test_a_fight_ends_on_the_scores_worked_out_by_hand(game, sign_in, tmp_path):
    game.do("rules", set={"game": "ironsworn"})
    game.do("character", character="Kira", name="Kira", tracked=True)
    dashboard = sign_in(game, slow=True, **PHONE)
    kira = Player(dashboard)
    dashboard.shows("Kira", 2)

    kira.press(kira.seat, "Sheet…", "Master at Trading Blows 2", "Risky Striker 1")
    expect(kira.seat.locator(".mo-tray [aria-pressed=true]")).to_have_count(2)
    expect(kira.seat.locator(".mo-note")).to_contain_text(["Master at Trading Blows 2", "Risky Striker 1"])
    expect(kira.seat.get_by_role("button", name="Risky Striker 1")).to_be_focused()
    dashboard.page.screenshot(path=tmp_path / "sheet.png", full_page=True)
    kira.keys.press("Escape")

    kira.move("Enter", 5, 2, 3, 4)  # Enter the Fray, a strong hit: +2
    kira.has(momentum=4, health=5)

    kira.press(kira.seat, "Trade…", "Formidable")
    dashboard.wait_for_replies()
    kira.press(kira.seat, "Risky$")
    kira.move("Strike", 4, 2, 2, 3)  # the trade takes 2 health, and Master at Trading Blows gives +1
    expect(kira.result).to_contain_text("Kira · Strong hit · deals 4 harm, takes 2")
    kira.press(kira.latest, "Re-roll both")
    expect(dashboard.dialog).to_be_visible()
    dashboard.type("6\t9\n")  # Risky Striker makes the score 7, which beats the 6
    expect(kira.result).to_contain_text("Kira · Weak hit: re-rolled to 6 and 9 · deals 5 harm, takes 2")
    kira.has(momentum=5, health=3)

    kira.move("Endure H", 6, 3, 1, 2)
    kira.press(kira.latest, r"\+1 health")
    kira.has(momentum=4, health=4)

    kira.move("Clash", 6, 2, 1, 2)  # a strong hit, whose choice waits
    kira.move("Clash", 1, 2, 8, 9)
    expect(kira.result).to_have_text("Kira · Miss")
    kira.press(kira.seat, "Suffer…", "5 harm")  # one more than her health
    kira.has(momentum=3, health=0)

    kira.press(kira.seat, "A choice waiting…")
    expect(kira.seat).to_contain_text("Clash · Bolster")
    dashboard.page.screenshot(path=tmp_path / "choice.png", full_page=True)
    kira.press(kira.seat, "Clash · Bolster")
    kira.has(momentum=4, health=0)

    kira.move("Endure H", 1, 2, 3, 3)  # a miss, until the 4 is burned: back to 2, and +1 for the pain
    kira.press(kira.latest, "Burn · strong hit")
    expect(kira.result).to_contain_text("Strong hit with a match: momentum burned")
    kira.press(kira.seat, "A choice waiting…", "Endure Harm · Embrace")
    dashboard.type("/k end the 8 2 9\n")
    expect(kira.result).to_have_text("Kira · Weak hit")

    kira.has(momentum=3, health=0)
    assert game.scores() == {"Kira": 3}
    assert game.log()[-1]["text"] == "End the Fight, progress 8 against 2 and 9"
    assert dashboard.page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_amending_a_die_leaves_a_move_that_is_not_in_the_list(game, sign_in):
    game.do("rules", set={"game": "ironsworn"})
    game.do("move", character="Kira", move="Feint", action_die=1, bonus=2, challenge=[5, 6])
    dashboard = sign_in(game)

    dashboard.rows.first.click()
    dashboard.field("d6", dashboard.dialog).fill("6")
    dashboard.page.keyboard.press("Enter")
    dashboard.press("Confirm")

    dashboard.says("Feint, 6+2 against 5 and 6")
