"""What the party panel says of tonight: who is absent, the latest roll, and each character's colour."""

import pytest

HOURS = 3600


def absent(party):
    return [seat["character"] for seat in party["seats"] if seat.get("absent")]


def play(table, *characters):
    for character in characters:
        table.roll(character=character)


@pytest.fixture(params=["ended", "a long break"])
def next_session(table, request):
    return lambda: table.do("end_session") if request.param == "ended" else table.wait(24 * HOURS)


@pytest.fixture
def tor_left(table, next_session):
    play(table, "mira", "tor")
    for _ in range(2):
        next_session()
        assert absent(table.ask("party")) == []
        play(table, "mira")


def test_whoever_missed_this_session_and_the_last_is_absent_until_they_roll(table, tor_left):
    assert absent(table.ask("party")) == absent(table.viewer_saw[-1]["party"]) == ["tor"]

    back = table.roll(character="tor")
    assert absent(back["party"]) == absent(back["public"]["party"]) == []

    undone = table.do("undo", targets=[back["id"]])
    assert absent(undone["party"]) == absent(undone["public"]["party"]) == ["tor"]


def test_a_blind_roll_brings_nobody_back_until_it_is_released(table, tor_left):
    blind = table.roll(character="tor", secret=True)
    assert (absent(blind["party"]), blind["public"]) == (["tor"], {})

    assert absent(table.do("amend", targets=[blind["id"]], secret=False)["public"]["party"]) == []


def test_a_newcomer_is_not_absent(table, tor_left):
    added = table.do("character", character="sera", name="Sera", tracked=True)["party"]

    assert (len(added["seats"]), absent(added)) == (3, ["tor"])


def test_the_gm_alone_has_the_partys_latest_roll_until_the_session_ends(table):
    first = table.roll(20, label="Stealth")
    second = table.roll(9, character="tor", secret=True)
    assert second["party"]["latest"]["card"]["entry"] == second["id"]
    assert "latest" not in first["public"]["party"]

    table.do("undo", targets=[second["id"]])
    latest = table.roll(15, character="ogre", npc=True)["party"]["latest"]

    assert (latest["roll"], latest["card"]) == ("Stealth check 20 (d20: 20)", table.card(first["id"]))
    assert "latest" not in table.do("end_session")["party"]


def test_a_seat_has_its_lines_colour_in_the_chart(table):
    for character in ("mira", "tor", "sera"):
        table.roll(20, character=character)
    table.do("character", character="mira", retired=True)

    lines = {line["name"]: line["line"]["color"] for line in table.ask("chart")["data"] if "line" in line}

    assert {seat["name"]: seat["colour"] for seat in table.ask("party")["seats"]} == {
        name: lines[name] for name in ("tor", "sera")
    }


def test_only_a_roll_that_needs_a_dc_has_buttons_outside_its_menu(table):
    def in_sight(**fields):
        buttons = table.card(table.roll(**fields)["id"])["buttons"]
        return [button["label"] for button in buttons if not button.get("tucked")]

    assert in_sight() == ["10", "15", "20", "DC", "…"]
    assert in_sight(dc=12) == ["…"]


def test_a_cards_tone_follows_its_score_and_is_hidden_with_it(table):
    table.do("adjust", character="tor", to=5)
    rolls = [table.roll(20), table.roll(1), table.roll(10), table.roll(15, character="tor")]

    def tones():
        return [table.card(roll["id"], gm=False).get("tone") for roll in rolls]

    assert tones() == ["gain", "loss", None, "loss"]
    table.do("rules", set={"show_changes": "gm"})
    assert tones() == [None, None, None, "loss"]  # the table always hears of a low-momentum failure


def test_an_undone_roll_keeps_its_name_for_the_gm(table):
    table.do("character", character="mira", name="Mira")
    roll = table.roll()["id"]

    undone = table.do("undo", targets=[roll])

    assert (undone["cards"][0]["name"], undone["cards"][0]["gm_line"]) == ("Mira", "Undone")
    assert undone["public"]["cards"] == [{"entry": roll}]


def test_debilities_are_offered_only_where_no_sheet_reports_them(table):
    def offered():
        menus = (table.ask("menu", menu=menu, about="mira")["buttons"] for menu in ("sheet", "seat"))
        buttons = [button for menu in menus for button in menu]
        return [each["label"] for each in buttons if each.get("command", {}).get("type") == "condition"]

    table.do("rules", set={"game": "ironsworn"})
    table.do("condition", character="mira", name="shaken", active=True)
    assert {"wounded", "shaken", "Custom debility"} <= set(offered())

    table.send(type="join", source="foundry", system="foundry-ironsworn", world="ironlands")

    assert offered() == ["shaken"]  # which Foundry's sheet cannot take away
