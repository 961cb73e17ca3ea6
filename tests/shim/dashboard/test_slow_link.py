"""What is typed is never lost or given to another, though replies come 100 ms to 2 s late."""

import pytest
from playwright.sync_api import expect


@pytest.fixture
def at_table(game, sign_in):
    def sit(*names, page="party"):
        for name in names:
            game.do("adjust", character=name, to=12)
        dashboard = sign_in(game, page, slow=True)
        dashboard.shows(names[0], 12)
        return dashboard

    return sit


def rolls(game, *fields):
    found = (row["fields"] for row in game.log() if row["type"] == "roll")
    return [tuple(roll.get(field) for field in fields) for roll in found]


def test_rolls_typed_while_others_are_saving_all_count_for_their_own_characters(game, at_table):
    dashboard = at_table("Aria", "Borin", "Élodie")

    dashboard.type("/a 7\nb 20\n\ne 12\n/e 12\na 3+6 arcana dc 15\nb 1")
    dashboard.wait_for_replies()

    assert rolls(game, "character", "die", "total", "dc") == [
        ("Aria", 7, 7, None),
        ("Borin", 20, 20, None),
        ("Élodie", 12, 12, None),
        ("Élodie", 12, 12, None),
        ("Aria", 3, 9, 15),
    ]
    expect(dashboard.field("A roll in one line")).to_have_value("b 1")
    expect(dashboard.field("A roll in one line")).to_be_focused()
    dashboard.says("Aria · ", dashboard.page.get_by_role("status"))


def test_a_roll_that_does_not_count_stays_in_sight_and_can_be_put_back(game, at_table):
    dashboard = at_table("Aria", "Mira")

    dashboard.type("/kira 12+2\nma 5\na 3+99999\na 77\nm 20\n")
    dashboard.wait_for_replies()

    assert rolls(game, "character", "die") == [("Mira", 20)]
    expect(dashboard.page.locator(".not-entered p")).to_contain_text(
        ["“kira 12+2”. Nobody", "“ma 5”. Nobody", "“a 3+99999”. That must be", "“a 77”. A d20"]
    )
    dashboard.press("Put it back", dashboard.page.locator(".not-entered li").first)
    for key in ("Home", "Delete", "Delete", "Delete", "Enter"):
        dashboard.page.keyboard.press(key)
    dashboard.wait_for_replies()
    assert rolls(game, "character", "die", "total")[1:] == [("Aria", 12, 14)]
    expect(dashboard.page.locator(".not-entered li")).to_have_count(3)


def test_a_form_that_is_refused_can_be_put_back(game, at_table):
    dashboard = at_table("Aria")
    dashboard.field("Who").select_option(label="An NPC")
    for label, text in {"NPC's name": "Goblin", "d20": "15", "For": "x" * 501}.items():
        dashboard.field(label).fill(text)
    dashboard.press("Enter roll")
    dashboard.field("Who").select_option(label="Aria")

    dashboard.press("Put it back")
    dashboard.field("For").fill("Stealth")
    dashboard.press("Enter roll")
    dashboard.wait_for_replies()

    assert rolls(game, "character", "die", "label") == [("npc:goblin", 15, "Stealth")]
    assert game.log()[-1]["name"] == "Goblin"
    assert "Goblin" not in game.scores()


def test_names_conditions_and_nudges_typed_ahead_all_count(game, at_table):
    dashboard = at_table("Mira")

    dashboard.tab_to(dashboard.field("New character's name"))
    dashboard.type("Borin\nOdo\nTo")
    dashboard.shows("Odo", 12)
    expect(dashboard.field("New character's name")).to_have_value("To")
    dashboard.field("One more momentum for Mira").focus()
    dashboard.type("\n\n\n")
    dashboard.field("More for Mira").press("Enter")
    condition = dashboard.page.get_by_role("textbox", name="Add a condition")
    condition.focus()
    dashboard.type("blinded\npois")
    game.roll("Mira", 20)  # her row of buttons is drawn anew
    dashboard.shows("Mira", 17)
    dashboard.type("oned\n")

    expect(dashboard.seat("Mira").locator(".mo-note")).to_have_text(["blinded", "poisoned"])
    expect(condition).to_have_count(0)
    assert game.scores() == {"Mira": 17, "Borin": 12, "Odo": 12}


def test_a_house_rule_typed_while_another_is_saving_stays(game, sign_in):
    dashboard = sign_in(game, "rules", slow=True)
    dashboard.field("Usual DC").fill("14")

    dashboard.press("Save")
    dashboard.field("This fight's AC").fill("17")
    dashboard.says("Saved.")
    dashboard.wait_for_replies()

    expect(dashboard.field("This fight's AC")).to_have_value("17")
    expect(dashboard.page.locator(".edited label")).to_have_text(["This fight's AC"])
    assert game.rules()["default_dc"] == 14


def test_four_dcs_typed_ahead_go_to_four_groups(game, sign_in):
    for name, label in zip("ABCD", ("Insight", "Stealth", "Arcana", "History"), strict=True):
        game.roll(name, 9, label=label)
    dashboard = sign_in(game, "review", slow=True)
    expect(dashboard.field("DC for History").first).to_be_focused()

    dashboard.type("10\n12\n11\n1")
    expect(dashboard.page.locator(".group h2")).to_have_text(["Insight"])
    dashboard.type("3\n")
    dashboard.wait_for_replies()

    assert [row["target"] for row in game.log()[:4]] == ["DC 13", "DC 11", "DC 12", "DC 10"]


def test_half_a_dc_for_a_group_that_someone_else_settles_goes_to_no_other(game, sign_in):
    game.roll("Odo", 9, label="Insight")
    stealth = game.roll("Mira", 9, label="Stealth")
    dashboard = sign_in(game, "review")
    expect(dashboard.field("DC for Stealth").first).to_be_focused()
    dashboard.type("1")

    game.do("settle", target=stealth, dc=15)
    dashboard.says("your “1” was not used")
    dashboard.type("2")

    expect(dashboard.field("DC for Insight").first).to_have_value("")


def test_asking_why_of_a_second_character_meanwhile_opens_no_second_dialog(at_table):
    dashboard = at_table("Aria", "Borin")

    dashboard.page.keyboard.press("Shift")  # replies are late from here on
    dashboard.page.locator(".why").evaluate_all("buttons => buttons.forEach(button => button.click())")
    dashboard.wait_for_replies()

    expect(dashboard.page.locator("dialog h2")).to_have_text(["Why Aria has 12"])
