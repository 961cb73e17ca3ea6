"""What a player can find out for themselves, with only the chat."""

from playwright.sync_api import expect

from tests.support.roll20_table import move


def test_a_player_reads_the_rule_and_asks_why(gm, ann, tmp_path):
    ann.send("/r 1d20+2", 20)
    gm.sees(Ann=14)
    whispers = ann.page.locator(".message.private")

    ann.send("!momentum why")
    expect(whispers.last).to_contain_text("Since then: +2 from naturals.")
    expect(whispers.last).to_contain_text("natural 20")
    ann.send("!momentum rule")
    expect(whispers.last).to_contain_text("Momentum starts at 12")
    ann.page.screenshot(path=tmp_path / "rule.png")

    gm.press_in_panel("The rule")
    expect(gm.page.get_by_role("alert").filter(has_text="Momentum starts at 12")).to_be_visible()


def test_a_newcomer_is_told_how_to_declare_and_an_asset_throws_roll20s_dice(gm, ann):
    gm.send(move("Face Danger", "Tor", 2), 1, 9, 9)
    ann.send("!momentum risky")
    expect(ann.page.locator(".message.private").last).to_contain_text("Make any roll")

    ann.send(move("Face Danger", "Mira", 2), 1, 4, 5)
    gm.sees(Mira=2)
    gm.set_next_dice(6)
    ann.send("!momentum reroll action")

    ann.sees_line("Mira: Strong hit: after an asset's re-roll, 8 against 4 and 5")
    gm.sees(Mira=3)
