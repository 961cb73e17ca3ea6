"""Importing into a campaign that is being played, and a house rule from an earlier session on."""

from playwright.sync_api import expect

from tests.support.foundry_chat import START, check
from tests.support.foundry_worlds import write_lines

DAY = 86_400_000


def evening(day, *faces):
    return [
        check(day * 100 + n, face, timestamp=START + day * DAY + n * 60_000) for n, face in enumerate(faces)
    ]


def test_several_files_are_previewed_imported_under_a_rule_and_taken_back(game, sign_in, tmp_path):
    game.roll("mira", 20, called="Mira")
    files = [write_lines(tmp_path / f"{day}.jsonl", evening(day, 15)) for day in (1, 2)]
    dashboard = sign_in(game, "set-up")

    dashboard.field("Saved chat").set_input_files(files)
    dashboard.says("Would count: 2 rolls")
    dashboard.page.get_by_text("House rules for these rolls").click()
    dashboard.field("Usual DC").fill("10")
    expect(dashboard.page.locator(".import-scores")).to_contain_text("14 → 16")
    assert game.scores() == {"Mira": 14}

    dashboard.press("Import")
    dashboard.says("Import of 1.jsonl, 2.jsonl: 2 rolls")
    assert game.scores() == {"Mira": 16}

    dashboard.press("Take back")
    dashboard.says("16 → 14")
    dashboard.press("Confirm")
    expect(dashboard.page.get_by_role("button", name="Take back")).to_have_count(0)
    assert game.scores() == {"Mira": 14}


def test_exhaustion_is_told_and_not_caused_and_a_rule_reaches_back(game, sign_in, tmp_path):
    chat = write_lines(tmp_path / "chat.jsonl", [*evening(1, *[1] * 7), *evening(2, 15, 15)])
    dashboard = sign_in(game, "set-up")

    dashboard.field("Saved chat").set_input_files(chat)
    dashboard.says("would have given Mira 1 level of exhaustion")
    dashboard.press("Import")
    dashboard.says("Import of chat.jsonl")
    game.roll("tor", 10, called="Tor", npc=True)
    dashboard.says("It works. Tor")  # an imported roll does not show that a table is connected
    dashboard.go("House rules")
    dashboard.field("Usual DC").fill("10")
    dashboard.field("Applies from").select_option("From session 2 on")
    dashboard.says("Mira 1 → 3")
    dashboard.press("Save")

    dashboard.says("Saved.")
    (seat,) = game.ask("party")["seats"]
    assert (seat["momentum"], seat["maximum"]) == (3, 20)


def test_an_older_chat_is_ruled_as_the_form_shows_and_history_stays_on_tonight(game, sign_in, tmp_path):
    game.do("rules", set={"default_dc": 13})
    game.roll("tobin", 10, called="Tobin", label="Tonight")
    game.do("rules", set={"default_dc": 16})
    dashboard = sign_in(game, "set-up")

    dashboard.field("Saved chat").set_input_files(write_lines(tmp_path / "old.jsonl", evening(1, *[1] * 12)))
    dashboard.says("would have given Mira 6 levels of exhaustion")
    dashboard.field("Keep that exhaustion: we played these rolls with momentum").check()
    dashboard.says("Mira goes from exhaustion 0 to 6")
    dashboard.page.get_by_text("House rules for these rolls").click()
    expect(dashboard.field("Usual DC")).to_have_value("16")
    expect(dashboard.field("Estimate missing DCs")).to_be_checked()
    dashboard.press("Import")
    dashboard.says("Import of old.jsonl")

    rows = game.ask("log", kind="roll")["rows"]
    assert all("16" in row["target"] for row in rows[1:])
    assert game.ask("party")["seats"][0]["maximum"] == 19
    dashboard.go("Party")
    dashboard.says("Tonight")


def test_a_rule_that_is_already_saved_is_applied_to_past_play(game, sign_in):
    game.roll("mira", 18, called="Mira")
    game.do("rules", set={"default_dc": 10})
    dashboard = sign_in(game, "rules")

    dashboard.page.get_by_text("Apply a saved rule to past play").click()
    dashboard.field("Saved rule").select_option("Usual DC: 10")
    dashboard.field("First session").select_option("From session 1 on")
    dashboard.says("Mira 12 → 13")
    assert game.scores() == {"Mira": 12}
    dashboard.press("Apply")

    dashboard.says("The rolls since are ruled again.")
    assert game.scores() == {"Mira": 13}
