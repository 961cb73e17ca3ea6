"""The GM types a roll of real dice into the chat."""

from playwright.sync_api import expect


def test_a_typed_roll_counts_once_and_a_player_cannot_type_one(gm, ann):
    ann.send("/r 1d20", 10)
    gm.sees(Ann=12)

    gm.send("!momentum roll an 14+8 stealth dc 17")
    ann.sees_line("Ann: 12 → 13")
    ann.send("!momentum roll an 20")
    expect(ann.page.locator(".message.private").last).to_contain_text("Only the GM")
    gm.reload()
    gm.send("!momentum roll an 20 arcana")

    ann.sees_line("Ann: 13 → 15")
    gm.sees(Ann=15)
    expect(ann.page.locator("body")).not_to_contain_text("DC 17")
