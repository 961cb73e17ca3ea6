import csv
import json
import sqlite3
from contextlib import closing

from playwright.sync_api import expect

from tests.support.command_line import CommandLine


def open_entry(dashboard, position):
    dashboard.rows.filter(has=dashboard.page.get_by_text(f"#{position}", exact=True)).click()


def confirm(dashboard, game, preview):
    """The preview is on show with nothing stored, and then one entry is."""
    entries = len(game.log())
    expect(dashboard.dialog.locator(".mo-preview")).to_contain_text(preview)
    assert len(game.log()) == entries
    dashboard.press("Confirm")
    expect(dashboard.dialog.locator(".status-line")).to_contain_text(preview)
    assert len(game.log()) == entries + 1


def test_the_chart_marks_sessions_burns_and_corrections_and_a_point_opens_its_entry(game, sign_in):
    slip = game.roll(die=1)
    game.roll("Borin", 20)
    game.do("end_session")
    game.do("burn", character="Borin")
    game.roll(die=19, dc=10, label="Arcana")
    game.do("amend", targets=[slip], die=20, total=20)
    dashboard = sign_in(game, "history")

    traces = {trace["name"]: trace for trace in dashboard.chart()}
    assert traces.keys() == {"Mira", "Borin", "As announced", "Burn", "Corrected"}
    assert (traces["Mira"]["y"][-1], traces["As announced"]["y"][0]) == (15, 10)
    expect(dashboard.page.locator(".annotation-text")).to_have_text(["S1", "S2"])
    dashboard.page.locator(".scatterlayer .trace").first.locator(".point").last.hover(force=True)
    expect(dashboard.page.locator(".hovertext")).to_contain_text("Arcana")
    dashboard.page.mouse.down()
    dashboard.page.mouse.up()

    expect(dashboard.dialog.get_by_role("heading", level=2)).to_contain_text("Mira: Arcana")


def test_filters_narrow_the_log_and_the_chart(game, sign_in):
    first = game.roll()
    game.do("end_session", title="The mill")
    game.roll("Borin")
    game.roll()
    game.do("undo", targets=[first])
    dashboard = sign_in(game, "history")
    expect(dashboard.rows).to_have_count(5)

    dashboard.field("Character").select_option("Borin")
    expect(dashboard.rows).to_have_count(1)
    dashboard.page.wait_for_function("() => document.querySelector('.chart').data?.length === 1")
    dashboard.field("Character").select_option("Everyone")
    dashboard.field("Session").select_option("1")
    expect(dashboard.rows).to_have_count(2)
    dashboard.field("Session").select_option("All sessions")
    dashboard.field("Only corrections").check()
    expect(dashboard.rows).to_contain_text(["Undo #1", "undone"])
    dashboard.field("Kind of entry").select_option("Burn")
    dashboard.says("No entries to show")


def test_a_campaign_of_many_sessions_opens_on_the_latest(game, sign_in):
    for _ in range(13):
        game.roll()
        game.do("end_session")
    game.do("rules", set={"paused": True})

    dashboard = sign_in(game, "history")

    assert dashboard.chart()[0]["customdata"] == [25]
    expect(dashboard.field("Session")).to_have_value("13")
    expect(dashboard.rows).to_have_count(2)


def test_a_reason_goes_with_a_dc_too(game, sign_in):
    game.roll(die=18)
    dashboard = sign_in(game, "history")
    open_entry(dashboard, 1)

    dashboard.field("Reason").fill("It was an easy lock")
    dashboard.press("DC 10")
    confirm(dashboard, game, "Mira 12 → 13")

    assert game.log()[-1]["reason"] == "It was an easy lock"


def test_undo_redo_and_amend_show_their_preview_first(game, sign_in):
    game.roll(die=20)
    dashboard = sign_in(game, "history")
    game.roll(die=18, dc=10)
    open_entry(dashboard, 1)

    dashboard.field("Reason").fill("A test roll")
    dashboard.press("Undo")
    confirm(dashboard, game, "Mira 15 → 13")
    assert game.log()[-1]["reason"] == "A test roll"
    dashboard.press("Redo")
    confirm(dashboard, game, "Mira 13 → 15")
    dashboard.field("d20").fill("1")
    dashboard.press("Amend")
    confirm(dashboard, game, "Mira 15 → 11")

    assert game.log()[-1]["fields"].keys() & {"die", "total", "dc", "secret", "character"} == {"die"}
    expect(dashboard.dialog.locator(".facts")).to_contain_text("ThenNo outcome, 12 → 14")
    expect(dashboard.dialog.locator(".facts")).to_contain_text("NowNo outcome, 12 → 10")


def test_contest_and_replay_show_their_preview_first(game, sign_in):
    game.roll(die=17)
    game.roll("Ogre", 8, npc=True)
    dashboard = sign_in(game, "history")
    open_entry(dashboard, 1)

    dashboard.press("Contest with…")
    dashboard.dialog.get_by_role("button", name="Ogre").click()
    confirm(dashboard, game, "Mira 12 → 13")
    dashboard.says("Not a contest", dashboard.dialog)  # new buttons close a preview that is open
    dashboard.dialog.get_by_text("Replay", exact=True).click()
    confirm(dashboard, game, "Replay #1")
    game.roll(die=2)

    expect(dashboard.dialog.get_by_role("heading", level=2)).to_contain_text("d20: 2")
    assert game.scores() == {"Mira": 11}


def test_a_challenge_die_is_amended(game, sign_in):
    game.do("rules", set={"game": "starforged"})
    game.do("move", character="Kaya", action_die=4, bonus=2, challenge=[3, 9])
    dashboard = sign_in(game, "history")
    open_entry(dashboard, 2)

    dashboard.field("Second d10").fill("5")
    dashboard.page.keyboard.press("Enter")
    confirm(dashboard, game, "Amend #2")

    assert game.log()[1]["now"]["outcome"] == "strong_hit"
    expect(dashboard.field("Progress")).to_have_count(0)


def test_export_and_verify(game, sign_in):
    game.roll(label="Tampered")
    game.roll("Borin", secret=True)
    dashboard = sign_in(game, "history")

    dashboard.press("Export…")
    sheet = dashboard.downloaded("Spreadsheet")
    assert sheet.suggested_filename == f"{game.name}.csv"
    assert len(list(csv.DictReader(sheet.path().read_text("utf-8-sig").splitlines()))) == 2
    assert "Borin" in dashboard.downloaded("Report").path().read_text("utf-8")
    assert "Borin" not in dashboard.downloaded("Report for players").path().read_text("utf-8")
    dashboard.press("Close")
    dashboard.press("Verify")
    dashboard.says("The chain is whole: 2 entries.")

    with closing(sqlite3.connect(game.service.db)) as database, database:
        changed = "CAST(replace(CAST(state AS TEXT), 'Tampered', 'Tempered') AS BLOB)"
        database.execute(f"UPDATE stored_events SET state = {changed} WHERE originator_id = ?", [game.name])
    dashboard.press("Verify")
    expect(dashboard.page.locator(".problem")).to_contain_text("Entry 1")


def test_a_long_log_comes_a_screenful_at_a_time_and_is_exported_whole(game, sign_in):
    rolls = (
        {"type": "roll", "id": f"r{n}", "character": "Mira", "kind": "check", "die": n % 20 + 1, "total": 9}
        for n in range(5100)
    )
    CommandLine(game.service.db).apply(*rolls, campaign=game.name)
    dashboard = sign_in(game, "history")

    expect(dashboard.rows.first).to_contain_text("#5100")
    assert len(dashboard.chart()[0]["x"]) <= 2000
    dashboard.press("Older")
    expect(dashboard.rows.first).to_contain_text("#5070")
    expect(dashboard.rows).to_have_count(30)
    assert sum(map(len, dashboard.received)) < 400_000

    dashboard.press("Export…")
    lines = dashboard.downloaded("Whole log").path().read_text("utf-8").splitlines()
    assert len({json.dumps(json.loads(line)) for line in lines if '"RollMade"' in line}) == 5100
