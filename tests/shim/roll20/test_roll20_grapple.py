from playwright.sync_api import expect

from tests.support.grapple import LOST, WAITING, WON, check_report
from tests.support.roll20_table import sheet_roll

MIRA, OGRE = sheet_roll("simple", "Athletics", "Mira", 5), sheet_roll("npc", "Athletics", "Ogre", 4)


def test_a_disputed_grapple_is_settled_and_reported(roll20, gm, ann, momentum, tmp_path):
    gm.send("!momentum contest")
    expect(gm.panel).to_contain_text("Waiting for a contest")
    grab = ann.send(MIRA, 14)
    gm.has_row(grab)
    resist = gm.send(f"/w gm {OGRE}", 9)
    expect(gm.message(grab)).to_contain_text(WON)
    ann.sees_line("Mira: wins the contest · Momentum 12 → 13")
    gm.press(grab, "Ogre's roll")
    expect(gm.message(resist)).to_be_focused()

    gm.press(resist, "Replay the contest", "Confirm")
    expect(gm.message(grab)).to_contain_text(WAITING)
    gm.press(grab, "Cancel the replay")
    ann.sees_line("Mira: no need to roll again.")

    gm.send("!momentum replay because the die was cocked")
    expect(gm.panel).to_contain_text(WAITING)
    again = ann.send(MIRA, 3)
    gm.send(f"/w gm {OGRE}", 12)
    gm.sees(Mira=11)
    for message in (grab, resist, again):
        expect(gm.message(message)).to_contain_text(LOST)
        expect(gm.message(message).get_by_role("button", name="Not a contest")).to_be_visible()
    assert "Ogre" not in str(ann.momentum_lines)

    momentum("export", "strahd", "-o", tmp_path / "report.html")
    check_report(gm.page.context.new_page(), tmp_path / "report.html", "the die was cocked")
