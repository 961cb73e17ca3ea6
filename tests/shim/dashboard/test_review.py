import re

from playwright.sync_api import expect

from tests.support.dashboard import Game


def dc_for(dashboard, label):
    return dashboard.page.get_by_role("spinbutton", name=f"DC for {label}")


def test_groups_are_settled_from_the_keyboard(game, sign_in):
    game.roll("Odo", 3, label="Insight")
    game.roll("Mira", 18, label="Stealth")
    game.roll("Borin", 5, label="Stealth")
    game.roll("Odo", 19, label="Arcana")
    dashboard = sign_in(game, "review")
    keys = dashboard.page.keyboard
    expect(dashboard.page.locator(".group h2")).to_have_text(["Arcana", "Stealth", "Insight"])
    expect(dashboard.page.locator("#count-review")).to_have_text("3")
    expect(dc_for(dashboard, "Arcana")).to_be_focused()

    keys.press("ArrowDown")
    keys.type("12\n")
    expect(dc_for(dashboard, "Insight")).to_be_focused()
    keys.type("10\n")

    expect(dashboard.page.locator(".group h2")).to_have_text(["Arcana"])
    expect(dc_for(dashboard, "Arcana")).to_be_focused()
    expect(dashboard.page.locator("#count-review")).to_have_text("1")
    assert game.scores() == {"Mira": 13, "Borin": 11, "Odo": 11}


def test_a_late_roll_joins_its_group_under_a_half_typed_dc(game, sign_in):
    game.roll("Mira", 18, label="Stealth")
    dashboard = sign_in(game, "review")
    expect(dc_for(dashboard, "Stealth")).to_be_focused()
    dashboard.page.keyboard.type("1")

    game.roll("Borin", 5, label="Stealth")
    game.roll("Odo", 9, label="Arcana")
    dashboard.says("2 rolls")
    expect(dashboard.page.locator(".group")).to_have_count(2)
    dashboard.page.keyboard.type("3\n")

    expect(dashboard.page.locator(".group h2")).to_have_text(["Arcana"])
    assert [row.get("target") for row in game.log()[:3]] == ["DC 13", "DC 13", None]


def test_a_verdict_settles_one_roll(game, sign_in):
    game.roll("Mira", 18, label="Stealth")
    dashboard = sign_in(game, "review")

    dashboard.says("One DC settles a whole group")
    dashboard.press("Made it by a lot")

    dashboard.says("Nothing is waiting")
    expect(dashboard.page.get_by_text("One DC settles a whole group")).to_be_hidden()
    assert game.scores() == {"Mira": 13}


def test_a_likely_reroll_shows_its_effect_first_and_another_is_dismissed_for_good(game, sign_in):
    for who, die in (("Mira", 1), ("Mira", 20), ("Odo", 4), ("Odo", 9)):
        game.roll(who, die, label="Arcana", dc=10)
    dashboard = sign_in(game, "review")
    expect(dashboard.page.locator(".group h2")).to_have_text(["Did Odo roll again?", "Did Mira roll again?"])

    dashboard.press("Dismiss for good: Did Odo roll again?")
    expect(dashboard.page.locator(".group")).to_have_count(1)
    dashboard.page.get_by_text("Count only this", exact=True).click()
    dashboard.says("12 → 14")
    assert game.scores() == {"Mira": 12, "Odo": 11}
    dashboard.press("Confirm")

    dashboard.says("Nothing is waiting")
    assert game.scores() == {"Mira": 14, "Odo": 11}


def test_the_page_stays_where_it_is_though_the_first_dc_is_far_down(game, sign_in):
    game.roll("Mira", 18, label="Stealth")
    for number in range(8):
        for die in (4, 9):
            game.roll(f"Guard {number}", die, label="Arcana", dc=10)
    dashboard = sign_in(game, "review")
    groups, heading = dashboard.page.locator(".group"), dashboard.page.get_by_role("heading", level=1)
    expect(dc_for(dashboard, "Stealth")).to_be_focused()
    expect(heading).to_be_in_viewport()
    expect(groups).to_have_count(9)

    groups.first.get_by_role("button", name="Dismiss").press("Enter")

    expect(groups).to_have_count(8)
    expect(dc_for(dashboard, "Stealth")).to_be_focused()
    expect(heading).to_be_in_viewport()


def test_a_game_without_dcs_has_its_own_count_and_no_word_of_dcs(game, sign_in):
    game.roll("Mira", 18, label="Stealth")
    iron = Game(game.service)
    iron.do("rules", set={"game": "ironsworn"})
    dashboard = sign_in(game, "review")
    count = dashboard.page.locator("#count-review")
    expect(count).to_have_text("1")

    dashboard.field("Campaign").select_option(iron.name)

    expect(count).to_be_empty()
    dashboard.go("Review")
    dashboard.says("Nothing is waiting")
    expect(dashboard.page.locator("main")).not_to_contain_text("DC")
    for character in ("Kaya", "Kaya Thorn"):
        iron.do("move", character=character, action_die=4, bonus=2, challenge=[3, 9])
    expect(count).to_have_text("1")


def test_a_dc_shows_its_effect_as_it_is_typed_and_a_typo_is_undone_whole(game, sign_in):
    game.roll("Mira", 14, kind="attack")
    game.roll("Borin", 16, kind="attack")
    dashboard = sign_in(game, "review")
    effect, last = dashboard.page.locator(".group .status-line"), dashboard.page.locator(".last-act")
    expect(dashboard.page.get_by_role("spinbutton")).to_be_focused()

    dashboard.type("155")
    for words in ("Mira 12 → 11", "Borin 12 → 11", "AC none → 155"):
        expect(effect).to_contain_text(words)
    assert len(game.log()) == 2
    dashboard.type("\n")
    dashboard.says("Nothing is waiting")
    expect(last).to_contain_text("AC none → 155")
    dashboard.press("Undo")

    expect(last).to_be_hidden()
    expect(dashboard.page.locator(".group")).to_have_count(1)
    assert game.scores() == {"Mira": 12, "Borin": 12}
    assert not re.search(r"\b155\b", str(game.ask("party")))  # an entry may have the id e155


def test_ticks_are_undone_one_by_one_from_a_bar_that_stays_in_sight(game, sign_in):
    for number in range(11):
        game.roll(f"Guard {number}", label=f"Skill {number}")
    dashboard = sign_in(game, "review")
    groups, last = dashboard.page.locator(".group"), dashboard.page.locator(".last-act")

    for number in (10, 9):
        dashboard.press("Made it by a lot", groups.first)
        expect(last).to_contain_text(f"Guard {number} 12 → 13")
        expect(groups).to_have_count(number)
    expect(last).to_be_in_viewport(ratio=1)
    dashboard.press("Undo")

    expect(last).to_contain_text("Guard 10 12 → 13")
    assert [name for name, score in game.scores().items() if score != 12] == ["Guard 10"]


def test_earlier_sessions_are_a_line_for_each_kind_which_the_badge_leaves_out(game, sign_in):
    for label in ("Insight", "Arcana"):
        game.roll("Mira", 18, label=label)
    game.do("end_session")
    game.roll("Mira", 18, label="Stealth")
    dashboard = sign_in(game, "review")
    titles = dashboard.page.locator(".group h2")
    expect(titles).to_have_text(["Stealth"])
    expect(dashboard.page.locator("#count-review")).to_have_text("1")

    dashboard.press("Show 2 groups of rolls with no DC")
    expect(titles).to_have_text(["Stealth", "Arcana", "Insight"])
    dc_for(dashboard, "Arcana").fill("10")
    expect(dashboard.page.locator(".group .status-line")).to_contain_text("Mira 12 → 13")
    dc_for(dashboard, "Arcana").fill("")
    dashboard.press("Dismiss all: 2 groups of rolls with no DC")
    expect(titles).to_have_text(["Stealth"])
    expect(dashboard.page.locator(".fold")).to_have_count(0)

    dashboard.press("Undo")
    dashboard.says("2 groups of rolls with no DC")
