from playwright.sync_api import expect


def test_a_change_is_compared_on_the_campaigns_rolls_before_it_is_saved(game, sign_in):
    for _ in range(3):
        game.roll(die=18)
    dashboard = sign_in(game, "rules")

    dashboard.field("Usual DC").fill("10")

    expect(dashboard.page.locator(".comparison li")).to_contain_text("Score now12 → 15")
    assert game.rules()["default_dc"] is None
    dashboard.press("Save")
    dashboard.says("Saved.")
    assert game.log()[-1]["fields"] == {"set": {"default_dc": 10}, "reason": None}
    assert game.scores() == {"Mira": 12}


def test_every_kind_of_rule_is_explained_and_saved(game, sign_in):
    dashboard = sign_in(game, "rules")
    dashboard.page.get_by_text("The rule's numbers").click()
    expect(dashboard.page.locator(".input > .aside")).to_have_count(len(game.rules()))

    dashboard.field("A burn must cost something").check()
    dashboard.field("Blind rolls").select_option("Count")
    dashboard.field("Conditions that do not count").fill("prone, grappled,")
    dashboard.field("Margin").fill("4")
    dashboard.says("There are no rolls to compare yet")
    dashboard.press("Save")

    dashboard.says("Saved.")
    assert game.log()[-1]["fields"]["set"] == {
        "burn_above_reset": True,
        "secret_rolls": "count",
        "ignored_conditions": ["prone", "grappled"],
        "margin": 4,
    }


def test_a_bad_value_is_refused_in_a_sentence_and_can_be_discarded(game, sign_in):
    dashboard = sign_in(game, "rules")

    dashboard.field("Usual DC").fill("1.5")

    dashboard.says("must be a whole number")
    expect(dashboard.page.get_by_role("button", name="Save")).to_be_disabled()
    dashboard.press("Discard")
    expect(dashboard.field("Usual DC")).to_have_value("")


def test_a_change_made_elsewhere_appears(game, sign_in):
    game.do("rules", set={"game": "ironsworn"})
    dashboard = sign_in(game, "rules")
    expect(dashboard.field("No GM")).not_to_be_checked()

    game.do("rules", set={"co_op": True})

    expect(dashboard.field("No GM")).to_be_checked()


def test_the_page_opens_with_a_check_up_and_keeps_an_edit_that_is_not_saved(game, sign_in):
    game.do("rules", set={"default_dc": 10, "start": 20})
    game.roll(die=18)
    dashboard = sign_in(game, "rules")
    dashboard.says("Scores are pinned high: 100% of rolls are made at the maximum. See “Usual DC”.")

    dashboard.field("Usual DC").fill("15")
    dashboard.go("Party")
    dashboard.says("not saved")
    dashboard.go("House rules")
    dashboard.page.reload()

    expect(dashboard.field("Usual DC")).to_have_value("15")
    dashboard.press("Save")
    dashboard.says("Saved.")
    assert game.rules()["default_dc"] == 15


def test_the_check_up_and_the_comparison_start_from_what_was_played(game, sign_in):
    game.do("adjust", character="Mira", to=2)
    for _ in range(3):
        game.roll(die=3)
    game.do("end_session")
    for _ in range(2):
        game.roll(die=3)
    dashboard = sign_in(game, "rules")
    checkup, save = dashboard.page.locator(".checkup"), dashboard.page.get_by_role("button", name="Save")
    expect(checkup).to_contain_text("100% of rolls have no DC")

    dashboard.press("Try 15")
    expect(dashboard.field("Usual DC")).to_have_value("15")
    dashboard.field("Applies from").select_option("From session 2 on")
    expect(save).to_be_enabled()
    assert abs(dashboard.field("Applies from").bounding_box()["y"] - save.bounding_box()["y"]) < 10
    expect(save).to_be_in_viewport()
    save.click()

    expect(checkup).to_contain_text("have caused 1 level of exhaustion")
    expect(checkup).to_contain_text("40% of rolls rest on the usual DC")
    dashboard.press("Try no usual DC")
    dashboard.says("as played → what if")
    expect(dashboard.page.locator(".comparison")).to_contain_text("Levels of exhaustion1 → 0")


def test_the_check_up_follows_a_saved_rule_into_past_play(game, sign_in):
    game.roll(die=18)
    game.do("rules", set={"default_dc": 10})
    dashboard = sign_in(game, "rules")
    dashboard.says("100% of rolls have no DC")

    dashboard.page.get_by_text("Apply a saved rule to past play").click()
    dashboard.field("Saved rule").select_option("Usual DC: 10")
    dashboard.field("First session").select_option("From session 1 on")
    dashboard.press("Apply")

    dashboard.says("100% of rolls rest on the usual DC")
