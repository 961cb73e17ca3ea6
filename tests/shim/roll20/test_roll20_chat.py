"""What leaves the page, and what we say in its chat."""

import pytest
from playwright.sync_api import expect

from tests.support.roll20_table import sheet_roll
from tests.support.service import read_lines

CHECK = sheet_roll("simple", "Arcana", "Mira")


def test_talk_and_whispers_between_players_never_leave_the_page(roll20, service, gm, ann):
    service.kill()

    ann.send("I open the door")
    ann.send("/w gm I pocket the gem")
    ann.send('/w "Bob" psst [[1d20]]', 20)
    ann.send('/w "Bob" !momentum burn')
    ann.send("!other-script [[1d20]]")
    gm.send("Momentum · Mira: [[1d20]]", 20)
    wanted = [ann.send("/w gm sneak [[1d20]]", 9), ann.send("/gr 1d20", 9)]

    expect(gm.panel).to_contain_text("2 waiting")
    assert [frame["message"]["id"] for frame in roll20.outbox(gm)] == wanted


@pytest.mark.parametrize("source", ["feed", "page"])
def test_the_table_is_not_told_of_a_roll_that_it_did_not_see(gm, ann, bob):
    gm.has_row(gm.send("/r 1d20", 20))
    gm.has_row(ann.send(sheet_roll("npc", "Stealth", "Wolf"), 20))
    held = gm.send(f"/w gm {CHECK}", 20)
    expect(gm.message(held).get_by_role("button", name="Release")).to_be_attached()
    ann.send(f"/w gm {CHECK}", 20)
    gm.sees(Mira=14)
    bob.send(sheet_roll("simple", "Arcana", "Tor"), 1)

    ann.sees_line("Tor: 12 → 10")
    bob.sees_line("Tor: 12 → 10")
    assert ann.momentum_lines == ["Mira: 12 → 14 · natural 20", "Tor: 12 → 10 · natural 1"]
    assert bob.momentum_lines == ["Tor: 12 → 10 · natural 1"]
    expect(gm.panel.locator(".mo-name")).to_have_text(["Mira", "Tor"])


def test_a_name_does_not_run_as_a_macro_or_as_markup(service, gm, ann):
    name = "[[1d20]] @{Goblin|ac} %{Goblin|bite} ?{Why} &{template:npc} #loot [a](!b) <i>x</i>\n/r 1d20"
    ann.send(CHECK, 20)
    ann.sees_line("Mira: 12 → 14")

    service.client().send(type="character", id="c", character="mira", name=name)
    ann.send(CHECK, 20)

    expect(ann.page.locator(".message").last).to_contain_text("14 → 16")
    assert ann.momentum_lines[1] == name.replace("\n", " | ") + ": 14 → 16 · natural 20"
    ours = [each for each in ann.received if each["playerid"] == "-gm"]
    assert [(each["type"], "inlinerolls" in each) for each in ours] == [("general", False)] * 2
    assert gm.page.evaluate("standIn.calls") == []
    expect(gm.panel.locator("i")).to_have_count(0)


@pytest.mark.parametrize("source", ["feed", "page"])
def test_our_lines_leave_the_gms_draft_speaker_and_typing_alone(gm, ann):
    first = ann.send(CHECK, 10)
    gm.page.select_option("#speakingas", "Goblin")
    gm.page.fill("textarea", "You will never")
    field = gm.message(first).get_by_role("spinbutton")
    field.press("1")

    ann.send(CHECK, 20)
    ann.sees_line("Mira: 12 → 14")
    gm.page.keyboard.press("4")

    expect(field).to_have_value("14")
    expect(gm.page.locator("textarea")).to_have_value("You will never")
    expect(gm.page.locator("#speakingas")).to_have_value("Goblin")
    assert ann.received[-1]["who"] == "Dana (GM)"
    assert gm.page.evaluate("standIn.shortcuts") == []


def test_chat_can_be_turned_down_and_off(roll20, gm, ann):
    with roll20.popup(gm) as popup:
        popup.get_by_label("Changes that matter").check()
        for face in (20, 1, 1, 1):
            ann.send(CHECK, face)
        ann.sees_line("Mira: 10 → 8")

        popup.get_by_label("Nothing").check()
        ann.send(CHECK, 20)
        ann.send("!momentum")
        ann.sees_line("Mira 10/20")

    assert [line.partition(" · ")[0] for line in ann.momentum_lines] == [
        "Mira: 12 → 10",
        "Mira: 10 → 8",
        "Mira 10/20",
    ]


def test_a_burn_that_is_approved_is_answered_even_with_the_lines_off(roll20, gm, ann, bob):
    with roll20.popup(gm) as popup:
        popup.get_by_label("Nothing").check()
    gm.has_row(ann.send(CHECK, 20))
    ann.send("!momentum burn mira")

    gm.press_in_panel("Yes, burn")

    ann.sees_line("Mira burns momentum: a sure success. Momentum 14 → 12.")
    assert bob.momentum_lines == []


def test_a_player_acts_only_for_their_own_and_the_gm_is_answered_in_the_panel(gm, ann, bob):
    gm.has_row(ann.send(CHECK, 10))
    gm.has_row(bob.send(sheet_roll("simple", "Arcana", "Tor"), 10))

    bob.send("!momentum +1 tor")
    bob.sees_line("Only the GM can do that.")
    bob.send("!momentum burn mira")
    bob.sees_line("That is not your character.")
    gm.press_in_panel("…", "Give to a player…", "Bob", seat="Mira")
    expect(gm.seat("Mira").locator(".mo-tray > *")).to_have_count(0)
    gm.send("!momentum help")
    expect(gm.panel).to_contain_text("Momentum commands.")
    bob.send("!momentum burn mira")

    bob.sees_line("The GM has been asked.")
    assert ann.momentum_lines == []


@pytest.mark.parametrize("source", ["page"])
def test_the_second_die_and_a_second_name_are_fixed_from_the_row(momentum, gm, ann):
    roll = ann.send(sheet_roll("simple", "Arcana", "Mira", always=True), 5, 20)
    gm.press(roll, "Second die")
    gm.sees(Mira=14)

    as_herself = ann.send("/r 1d20", 20)
    gm.press(as_herself, "…", "Ann is the same as…", "Mira", "Confirm")

    gm.sees(Mira=16)
    expect(gm.panel.locator(".mo-name")).to_have_text(["Mira"])
    log = read_lines(momentum("log", "strahd", "--json").stdout)
    assert [entry["die"] for entry in log if entry["type"] == "roll"] == [20, 20]


def test_a_player_whose_name_would_run_in_a_whisper_is_answered_through_the_gm(gm, ann):
    gm.page.evaluate("""Campaign.players.models[1].attributes.displayname = 'Ann" [[1d20]]'""")

    ann.send("!momentum pause")

    expect(gm.panel).to_contain_text("so tell them: Only the GM can do that.")
    assert [each["playerid"] for each in gm.received] == ["-ann"]
