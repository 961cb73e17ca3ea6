"""An evening with real dice, from the keyboard alone and over a slow link. Its scores are worked by hand."""

from playwright.sync_api import expect

from tests.support.dashboard import PHONE


def test_a_d20_evening(game, sign_in, axe, tmp_path):
    game.do("rules", set={"game": "d20"})
    dashboard = sign_in(game, slow=True, viewport=PHONE["viewport"])
    page, toasts = dashboard.page, dashboard.page.locator(".toast")

    def use(control, keys="\n"):
        dashboard.tab_to(control)
        dashboard.type(keys)

    def button(name, within=page):
        return within.get_by_role("button", name=name)

    def scores_are(**scores):
        for name, score in scores.items():
            dashboard.shows(name, score)

    def look(name):
        page.screenshot(path=tmp_path / f"{name}.png", full_page=not dashboard.dialog.count())
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        assert axe(page) == []

    use(dashboard.field("New character's name"), "Aria\nBorin\nÉlodie\n")
    scores_are(Aria=12, Borin=12, Élodie=12)

    # A group check and a natural 20, with their DCs given afterwards.
    dashboard.type("/a 18 stealth\nb 6 ste\ne 13 ste\ne 20 arcana\n")
    scores_are(Élodie=14)
    use(page.get_by_role("link", name="Review"))
    expect(page.locator(".group h2")).to_have_text(["Arcana", "Stealth"])
    dashboard.type("15\n12\n")
    use(page.get_by_role("link", name="Party"))
    scores_are(Aria=13, Borin=11, Élodie=14)

    # Against AC 14, Borin misses by 9 (10), Aria hits by 8 (14), and Borin rolls a natural 1 (8).
    # At 8 his natural 12 fails. His death save of 15 beats DC 10 by 5 (9). Nobody is called K.
    dashboard.type("/b 3+2 ac 14\na 17+5 attack\nb 1+2 attack\nb 12+7 attack\nk 9\n")
    dashboard.type("npc ogre 20 attack\nb 15 death save\n")
    dashboard.says("Borin · Momentum 8 → 9")
    scores_are(Aria=14, Borin=9, Élodie=14)
    look("rolls")
    use(button("Dismiss", page.locator(".not-entered")))

    # Aria cannot burn against her own score, and can against one less (12).
    use(button("Burn", dashboard.seat("Aria")), "\n14\n")
    expect(toasts).to_have_text(["Aria has 14 momentum; a burn needs a DC lower than that.×"])
    look("burn")
    dashboard.type("13\n")
    expect(page.locator(".toast.info")).to_have_text(
        ["Aria burns momentum: a sure success. Momentum 14 → 12.×"]
    )

    # Poison lowers Élodie's reset, and she burns on the GM's word (11).
    use(button("More for Élodie"))
    use(page.get_by_role("textbox", name="Add a condition"), "posioned\n")
    dashboard.says("Did you mean “poisoned”?")
    dashboard.type("poisoned\n")
    dashboard.says("reset 11", dashboard.seat("Élodie"))
    use(button("Burn", dashboard.seat("Élodie")))
    use(button("The DC is below 14"))
    scores_are(Aria=12, Élodie=11)

    # A natural 1 that was never rolled (10) is undone (12), and the 19 that was rolled beats DC 10 (13).
    dashboard.type("/a 1\n")
    use(dashboard.rows.filter(has_text="12 → 10"))
    undo = dashboard.dialog.get_by_role("button", name="Undo", exact=True)
    use(undo)
    expect(button("Confirm")).to_be_focused()
    look("preview")
    page.keyboard.press("Escape")
    expect(button("Confirm")).to_have_count(0)
    use(undo)
    use(button("Confirm"))
    page.keyboard.press("Escape")
    page.keyboard.press("Escape")
    expect(dashboard.dialog).to_have_count(0)
    dashboard.type("/a 19 dc 10\n")

    scores_are(Aria=13, Borin=9, Élodie=11)
    assert game.scores() == {"Aria": 13, "Borin": 9, "Élodie": 11}
    assert [row["type"] for row in game.log()].count("roll") == 12
