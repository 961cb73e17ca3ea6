"""Two characters of one name are told apart wherever people read a name."""

import pytest


@pytest.fixture(autouse=True)
def twins(table):
    table.roll(15, id="first", character="a1", called="Mira")
    table.roll(20, id="second", character="b2", called="Mira")


def test_cards_history_review_and_menus_number_them(table):
    for gm in (True, False):
        assert table.card("second", gm)["name"] == "Mira (2)"
        assert [row["name"] for row in table.ask("log", gm)["rows"]] == ["Mira (2)", "Mira (1)"]
    assert [b["label"] for b in table.ask("menu", menu="merge", about="b2")["buttons"]] == ["Mira (1)"]
    assert "Is Mira (1) the same character as Mira (2)?" in str(table.ask("review"))
    assert table.do("burn", character="b2")["notices"][0]["text"].startswith("Mira (2) burns")


def test_a_script_gets_each_name_as_it_is(table):
    assert table.do("adjust", character="b2", by=1)["characters"][0]["name"] == "Mira"
    assert table.viewer_saw[-1]["characters"][0]["name"] == "Mira"


def test_a_namesake_who_has_only_a_held_roll_numbers_nobody_for_players(table):
    table.roll(character="c3", called="Tor", secret=True)
    table.roll(20, id="open", character="d4", called="Tor")

    assert (table.card("open")["name"], table.card("open", gm=False)["name"]) == ("Tor (2)", "Tor")
    assert "Tor (" not in str(table.viewer_saw)
