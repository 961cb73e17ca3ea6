"""What a player can find out for themselves, from their own window."""

from playwright.sync_api import expect

from tests.support.foundry_game import d20


def test_a_player_reads_the_rule_follows_a_replayed_contest_and_asks_why(game, gm, tmp_path):
    ana = game.join("ana")
    grab, _ = ana.roll("mira", "ath", 14, 19), gm.roll("ogre", "ath", 9, 13)
    ana.shows(mira=12)
    ana.press(ana.panel, "The rule")
    expect(ana.note).to_contain_text("Momentum starts at 12")
    ana.page.screenshot(path=tmp_path / "rule.png")

    gm.type("/mo contest last")
    expect(ana.card(grab)).to_contain_text("Contest won")
    gm.type("/mo replay")
    expect(ana.card(grab)).to_contain_text("Contest undecided")
    again = ana.roll("mira", "ath", 3, 8)
    gm.roll("ogre", "ath", 12, 16)
    expect(ana.card(grab)).to_have_text("Rolled again")
    expect(ana.card(again)).to_contain_text("Contest lost")

    ana.type("/mo why")
    expect(ana.note).to_contain_text("Mira has 11 momentum. It started at 12. Since then: −1 from margins.")
    expect(ana.note).to_contain_text("Athletics check 8 (d20: 3) · rolled again · Contest lost")
    ana.page.screenshot(path=tmp_path / "why.png")


def test_a_blind_roll_gets_its_line_once_it_is_released(game, gm):
    ana, ben = game.join("ana"), game.join("ben")
    whispered = ana.post(d20("mira", "ste", 20, 25, whisper=["gwen"]))
    blind = ana.roll("mira", "ins", 20, 25, blind=True, whisper=["gwen"])
    ben.shows(mira=14)

    gm.press(blind, "Release: Count this blind roll, and show its change")

    for window in (ana, ben):
        expect(window.card(blind)).to_contain_text("Momentum 14 → 16")
    ben.reload()
    expect(ben.card(blind)).to_contain_text("Momentum 14 → 16")
    expect(ben.card(whispered)).to_have_text("")
