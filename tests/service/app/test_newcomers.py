"""Adding a character under a name that someone has had, and rolls that change nothing."""

import pytest

from tests.support.table import Table


@pytest.fixture
def table():
    table = Table()
    for name in ("Mira", "Tor"):
        table.do("add_character", name=name)
    table.roll(20, character="Mira")
    return table


def party(table):
    return {seat["character"]: (seat["name"], seat["momentum"]) for seat in table.ask("party")["seats"]}


def offers(table, name):
    return {
        each["label"]: each["command"] for each in table.ask("menu", menu="namesakes", about=name)["buttons"]
    }


def line(table, text):
    return table.send(type="chat", text=f"/mo roll {text}")


def test_a_retired_name_is_offered_back(table):
    table.do("character", character="Mira", retired=True)

    refused = table.send(type="add_character", name="mira")
    assert (refused["code"], refused["message"]) == ("former_name", "Mira has retired.")
    assert line(table, "mi 20")["message"] == "Mira has retired; bring them back first."
    table.do("press", command=offers(table, "mira")["Bring back Mira"])

    assert party(table) == {"Mira": ("Mira", 14), "Tor": ("Tor", 12)}


def test_a_new_one_of_a_retired_name_starts_afresh_and_gets_the_rolls(table):
    table.do("character", character="Mira", retired=True)

    table.do("press", command=offers(table, "Mira")["Make a new Mira"])
    line(table, "mira 1")

    assert party(table) == {"Tor": ("Tor", 12), "Mira~2": ("Mira (2)", 10)}
    assert table.momentum("Mira") == 14


def test_the_first_name_of_someone_renamed_and_retired_does_not_rename_them(table):
    table.do("character", character="Mira", name="The Late Queen", retired=True)

    table.do("add_character", name="Mira")

    assert party(table)["Mira~2"] == ("Mira", 12)
    assert table.campaign.party.name("Mira") == "The Late Queen"


@pytest.mark.parametrize(
    ("label", "then"),
    [
        ("Separate Mira from Tor", {"Mira": ("Mira", 14), "Tor": ("Tor", 12)}),
        ("Make a new Mira", {"Tor": ("Tor", 14), "Mira~2": ("Mira", 12)}),
    ],
)
def test_a_merged_name(table, label, then):
    table.do("character", character="Mira", same_as="Tor")

    assert table.send(type="add_character", name="Mira")["message"] == "Mira was merged into Tor."
    table.do("press", command=offers(table, "Mira")[label])

    assert party(table) == then


def test_a_name_in_the_party_is_refused_even_anew(table):
    assert (
        table.send(type="add_character", name=" TOR ", anew=True)["message"] == "Tor is in the party already."
    )


def test_the_row_of_a_retired_or_paused_roll_says_why_it_changed_nothing(table):
    table.do("character", character="Mira", retired=True)
    table.roll(20, character="Mira")
    table.do("rules", set={"paused": True})
    table.roll(20, character="Tor")

    rows = [row for row in table.ask("log")["rows"] if row["type"] == "roll"]

    assert [row["now"]["why"] for row in rows[:2]] == [
        "paused, so this roll changes nothing",
        "retired, so this roll changes nothing",
    ]
    assert not any(row.get("needs_dc") for row in rows[:2])
    assert table.ask("log", gm=False)["rows"][0]["now"]["why"] == "paused, so this roll changes nothing"
