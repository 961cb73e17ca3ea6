from random import Random

import pytest

from momentum_service.protocol.replies import Refusal
from tests.support.random_play import random_table


def corrected(table):
    return [each["id"] for each in table.ask("log", corrected=True)["rows"]]


@pytest.mark.parametrize("gm", [True, False])
@pytest.mark.parametrize("only", [{}, {"character": "mira"}, {"kind": "roll", "session": 1}])
def test_pages_join_up_while_the_table_plays_on(table, gm, only):
    for n in range(20):
        table.roll(character=["mira", "tor"][n % 2], secret=n % 5 == 0)
    whole, paged, cursor = table.ask("log", gm, **only)["rows"], [], None

    for _ in range(-(-len(whole) // 4)):
        page = table.ask("log", gm, limit=4, cursor=cursor, **only)
        paged, cursor = paged + page["rows"], page["cursor"]
        table.roll()

    assert (paged, cursor) == (whole, None)
    assert whole[0]["id"] in ("e19", "e20")


def test_one_entry_is_found_by_position_or_id(table):
    table.roll(14, 19, id="grab", dc=12, label="Athletics")

    found = table.row("grab")

    assert found == table.row("#1") == table.row("1")
    assert (found["text"], found["target"], found["sent_by"]) == (
        "Athletics check 19 (d20: 14)",
        "DC 12",
        "GM",
    )
    assert found["now"]["line"] == "success, 12 → 13 · beat the DC by 5 or more"
    with pytest.raises(Refusal, match="no entry '#2'"):
        table.row("#2")


def test_a_first_dc_is_play_and_a_second_is_a_correction(table):
    table.roll(15, id="r")
    table.do("amend", id="first", targets=["r"], dc=10)
    assert corrected(table) == []
    assert "then" not in table.row("r")
    assert table.row("first")["text"] == "DC 10 for #1"

    table.do("amend", id="second", targets=["r"], dc=20)

    assert corrected(table) == ["second", "r"]
    assert (table.row("r")["then"]["after"], table.row("r")["now"]["after"]) == (13, 11)


def test_a_later_roll_counts_as_corrected_only_if_more_than_its_scores_moved(table):
    table.do("adjust", id="low", character="mira", to=8)
    table.roll(12, id="failed", dc=10)
    table.roll(15, id="shifted", dc=10)

    table.do("undo", id="u", targets=["low"])

    assert corrected(table) == ["u", "failed", "low"]
    assert (table.row("shifted")["then"]["after"], table.row("shifted")["now"]["after"]) == (9, 13)
    ((redo,),) = table.ask("corrections", entry="low")["rows"]
    assert redo["command"]["targets"] == ["u"]


def test_an_answer_says_what_it_replaces_and_whether_it_stands(table):
    table.roll(3, id="old")
    table.do("replay", id="again", target="old")
    table.roll(17, id="new")
    assert table.row("new")["notes"] == ["rolled in place of #1"]
    assert (table.row("old")["was"], table.row("old")["text"]) == ("check 3 (d20: 3)", "check 17 (d20: 17)")

    table.do("undo", targets=["again"])

    assert table.row("new")["notes"] == ["rolled in place of #1, but its dice were dropped"]


def test_a_characters_log_follows_second_names_and_a_long_tug_of_war(table):
    table.roll(id="u0", character="wolf")
    table.roll(character="tor")
    table.do("character", id="shape", character="wolf", same_as="mira")
    for n in range(1, 41):
        table.do("undo", id=f"u{n}", targets=[f"u{n - 1}"])

    rows = table.ask("log", character="mira")["rows"]

    assert [each["id"] for each in rows] == [*(f"u{n}" for n in range(40, 0, -1)), "shape", "u0"]
    assert (rows[-2]["name"], rows[-2]["text"]) == ("wolf", "the same as mira")


def test_open_rolls_are_grouped_as_they_were_asked_for(table):
    table.roll(id="earlier", label="Stealth")
    table.wait(121)
    table.roll(id="mira", label="Stealth")
    table.roll(id="swing", kind="attack")
    table.roll(id="settled", label="Stealth", character="kit", dc=10)
    table.roll(id="monster", label="Stealth", character="ogre", npc=True)
    table.roll(id="tor", label="Stealth", character="tor")

    found = table.ask("open_rolls", limit=2)

    groups = [(group["label"], [each["id"] for each in group["rows"]]) for group in found["groups"]]
    assert groups == [("Stealth", ["tor", "mira"]), ("Attack", ["swing"])]
    assert (found["total"], found["more"]) == (4, True)

    buttons = (button.get("command", {}) for button in found["groups"][0]["buttons"])
    table.do("press", command=next(command for command in buttons if command.get("dc") == 15))

    assert [group["rows"][0]["id"] for group in table.ask("open_rolls")["groups"]] == ["swing", "earlier"]


@pytest.mark.parametrize("seed", range(5))
def test_any_entry_of_any_log_has_a_row(table, seed):
    log = random_table(table, Random(seed), 150)

    rows = table.ask("log", limit=200)["rows"]

    assert [each["id"] for each in rows] == list(log)[::-1]
    assert all(each["text"] and each.get("then", 0) != each.get("now") for each in rows)
