"""The GM types a roll of real dice into the chat."""

from playwright.sync_api import expect


def test_a_typed_roll_counts_once_and_a_player_cannot_type_one(game, gm):
    ana = game.join("ana")
    ana.roll("mira", "ins", 10, 10)
    ana.shows(mira=12)

    gm.type("/mo roll mi 14+8 stealth dc 17")
    expect(gm.page.get_by_text("Mira: Stealth check 22 (d20: 14) · DC 17")).to_be_visible()
    ana.shows(mira=13)
    ana.type("/mo roll mi 20")
    expect(ana.page.get_by_text("Only the GM").first).to_be_visible()
    gm.reload()
    gm.type("/mo roll mi 20 arcana")

    ana.shows(mira=15)
    expect(ana.page.locator("body")).not_to_contain_text("DC 17")
    gm.type("/mo undo")
    gm.shows(mira=13)
