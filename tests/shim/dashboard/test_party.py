from playwright.sync_api import expect


def test_meters_follow_the_table_live(game, sign_in):
    dashboard = sign_in(game)
    dashboard.says("Nobody is here yet")

    game.roll(die=20)
    dashboard.shows("Mira", 14)
    game.do("condition", character="Mira", name="poisoned", active=True)
    game.do("adjust", character="Mira", to=7)

    dashboard.shows("Mira", 7)
    for text in ("reset 11 · max 19", "poisoned", "a natural 13 fails"):
        dashboard.says(text, dashboard.seat("Mira"))
    expect(dashboard.seat("Mira").locator(".mo-pip-low")).to_have_count(9)
    expect(dashboard.rows).to_have_count(3)


def test_a_table_with_real_dice_needs_only_the_keyboard(game, sign_in):
    dashboard = sign_in(game)
    keys = dashboard.page.keyboard
    for name in ("Mira", "Borin"):
        expect(dashboard.field("New character's name")).to_have_value("")
        dashboard.field("New character's name").fill(name)
        keys.press("Enter")
        dashboard.shows(name, 12)
    dashboard.page.get_by_role("heading", name="Enter a roll").click()

    dashboard.type("/b 16+5 save dc 15\n\n")
    dashboard.says("Borin · Momentum 12 → 13")
    expect(dashboard.field("A roll in one line")).to_be_focused()
    keys.press("Enter")  # one too many, after the reply
    dashboard.type("m 1 save\n")

    dashboard.shows("Mira", 10)
    rolls = [row["fields"] for row in game.log() if row["type"] == "roll"]
    assert [(r["character"], r["kind"], r["die"], r["total"], r["dc"]) for r in rolls] == [
        ("Borin", "save", 16, 21, 15),
        ("Mira", "save", 1, 1, None),
    ]


def test_a_die_that_cannot_be_is_not_sent(game, sign_in):
    game.roll()
    dashboard = sign_in(game)

    dashboard.field("d20").fill("21")
    dashboard.press("Enter roll")

    expect(dashboard.page.locator("input:invalid:focus")).to_have_value("21")
    assert len(game.log()) == 1


def test_a_condition_a_burn_and_why(game, sign_in):
    game.roll(die=20)
    dashboard = sign_in(game)

    dashboard.press("More for Mira")
    dashboard.page.get_by_role("textbox", name="Add a condition").fill("blinded")
    dashboard.page.keyboard.press("Enter")
    dashboard.says("reset 11")
    dashboard.seat("Mira").get_by_role("button", name="Burn: A sure success").click()
    dashboard.press("The DC is below 14")
    dashboard.shows("Mira", 11)
    game.roll(die=1)
    dashboard.shows("Mira", 9)
    dashboard.press("Why Mira has this score")

    expect(dashboard.dialog.locator(".move")).to_have_text(["14 → 11", "11 → 9"])


def test_another_roll_takes_away_nothing_half_typed(game, sign_in):
    game.roll()
    dashboard = sign_in(game)
    dashboard.field("d20").fill("17")

    game.roll("Borin")

    dashboard.shows("Borin", 12)
    expect(dashboard.field("d20")).to_be_focused()
    expect(dashboard.field("d20")).to_have_value("17")


def enter_move(dashboard, move, *dice):
    dashboard.field("Move").select_option(label=move)
    for label, face in zip(("d6", "Bonus", "First d10", "Second d10"), dice, strict=True):
        dashboard.field(label).fill(str(face))
    dashboard.page.keyboard.press("Enter")


def ironsworn(game):
    game.do("rules", set={"game": "ironsworn"})
    game.do("adjust", character="Kaya", to=5)


def test_an_ironsworn_move_is_entered_and_burned(game, sign_in):
    ironsworn(game)
    dashboard = sign_in(game)

    enter_move(dashboard, "Face Danger", 1, 1, 3, 4)
    dashboard.page.locator(".rows").get_by_role("button", name="Burn").click()

    dashboard.shows("Kaya", 3)
    dashboard.go("Review")
    dashboard.says("Nothing is waiting")  # a move needs no DC


def test_a_risky_strike_asks_for_the_real_dice(game, sign_in):
    ironsworn(game)
    dashboard = sign_in(game)
    dashboard.press("Risky Strike on Kaya's next Strike")
    dashboard.says("Risky Strike", dashboard.seat("Kaya"))

    enter_move(dashboard, "Strike", 4, 2, 3, 9)
    dashboard.page.locator(".rows .mo-button[data-command=risk]").click()
    dashboard.field("d10", dashboard.dialog).fill("10")
    dashboard.page.keyboard.press("Enter")

    dashboard.says("Miss", dashboard.page.locator(".rows"))
    assert game.log()[-1]["fields"]["challenge"] == [10, None]


def test_a_progress_roll_has_its_own_fields(game, sign_in):
    ironsworn(game)
    dashboard = sign_in(game)

    dashboard.field("Kind").select_option(label="Progress roll")
    for label, value in {"Progress": "7", "First d10": "2", "Second d10": "6"}.items():
        dashboard.field(label).fill(value)
    dashboard.press("Enter roll")

    dashboard.says("Strong hit", dashboard.rows.first)


def test_the_page_follows_when_the_first_entry_names_another_game(game, sign_in):
    dashboard = sign_in(game)
    expect(dashboard.page.get_by_role("link", name="Review")).to_be_visible()

    ironsworn(game)

    expect(dashboard.field("First d10")).to_be_visible()


def test_a_double_click_burns_once_though_the_reply_comes_between_and_plus_counts_twice(game, sign_in):
    game.do("adjust", character="Mira", to=18)
    dashboard = sign_in(game)
    mouse = dashboard.page.mouse

    def double_click(name, score_between):
        dashboard.seat("Mira").get_by_role("button", name=name).click()
        dashboard.shows("Mira", score_between)
        mouse.down(click_count=2)
        mouse.up(click_count=2)

    dashboard.seat("Mira").get_by_role("button", name="Burn").dblclick()
    double_click("The DC is below 18", 12)
    double_click("One more", 13)

    dashboard.shows("Mira", 14)
    assert [row["type"] for row in game.log()].count("burn") == 1
