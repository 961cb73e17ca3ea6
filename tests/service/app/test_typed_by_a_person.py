"""A press or a chat line is checked for slips, and refused in plain words. A script is taken at its word."""

import pytest


@pytest.fixture(autouse=True)
def party(table):
    table.do("character", character="mira", name="Mira", tracked=True)
    table.do("character", character="tor", name="Tor", tracked=True)


def press(table, type, **fields):
    return table.send(type="press", command={"type": type, **fields})


def test_the_gms_burn_asks_for_the_dc_or_their_word_and_a_script_needs_neither(table):
    table.do("adjust", character="mira", to=11)
    typed, word = table.ask("party")["seats"][0]["buttons"][0]["asks"]

    assert "asks" not in table.ask("party", gm=False)["seats"][0]["buttons"][0]
    assert (typed["field"]["name"], word["label"]) == ("dc", "The DC is below 11")
    for dc, answer in ((18, "refused"), (11, "refused"), (10, "accepted")):
        assert press(table, **typed["command"], dc=dc)["type"] == answer
    assert press(table, **word["command"])["type"] == "refused"  # it was given for a score of 11
    table.do("burn", character="mira")


@pytest.mark.parametrize(
    ("fields", "after"),
    [
        ({"label": "Death save"}, 13),
        ({"label": " death saving throw"}, 13),
        ({"label": "Death save", "dc": 15}, 12),
        ({"label": "Death save", "verdict": "below"}, 12),
        ({"label": "Finger of Death save"}, 12),
    ],
)
def test_a_death_save_is_against_10_whatever_the_usual_dc(table, fields, after):
    table.do("rules", set={"default_dc": 13})

    table.roll(15, kind="save", **fields)

    assert table.momentum() == after


def test_a_name_in_use_is_refused(table):
    for character in ("tor", "someone-new"):
        assert press(table, "character", character=character, name=" mira")["message"] == (
            "Mira is in the party already."
        )
    assert press(table, "character", character="mira", name="MIRA")["type"] == "accepted"
    table.do("character", character="tor", name="Mira")


def test_a_mistyped_condition_offers_the_nearest(table):
    def add(name):
        return press(table, "condition", character="mira", name=name, active=True)

    assert "Did you mean “poisoned”?" in add("Posioned")["message"]
    assert "Did you mean “prone”?" in table.send(type="chat", text="condition Mira pron")["message"]
    for name in ("Blinded", "hexed", '"poison"'):
        assert add(name)["type"] == "accepted"
    table.do("condition", character="mira", name="stuned", active=True)

    assert table.character()["conditions"] == ["blinded", "hexed", "poison", "stuned"]


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ({"type": "exhaustion", "character": "mira", "level": 9}, "That must be a whole number from 0 to 6."),
        (
            {"type": "character", "character": "mira", "name": "x" * 201},
            "That is longer than the limit of 200.",
        ),
        ({"type": "rules", "set": {"default_dc": 10**9}}, "“Usual DC” must be a whole number from"),
        ({"type": "rules", "set": {}}, "No house rule has been changed."),
        (
            {"type": "character", "character": "tor", "same_as": "mira"},
            "They are the same character already.",
        ),
        ({"type": "contest", "rolls": ["r", "r"]}, "A contest needs two different rolls."),
        ({"type": "replay", "target": "r", "with": "r"}, "That roll is the roll that it would replace."),
    ],
)
def test_a_refusal_on_screen_names_no_field(table, command, message):
    table.roll(id="r")
    table.do("character", character="mira", same_as="tor")

    shown = press(table, **command)["message"]

    assert shown.startswith(message)
    assert "null" not in shown
    assert "'" in table.send(command)["message"]


def test_a_change_to_a_sheet_is_said_once(table):
    table.do("rules", set={"game": "ironsworn"})
    lines = [
        "ability risky 1 mira",
        "ability risky 1 off mira",
        *["health 3 mira"] * 2,
        "condition mira wounded",
    ]

    assert [table.do("chat", text=line)["summary"] for line in lines] == [
        "Mira: now risky striker 1",
        "Mira: no longer risky striker 1",
        "Mira: health 5 → 3",
        "Mira: health 3 · no score changes",
        "Mira: reset 2 → 1, maximum 10 → 9, now wounded",
    ]


def test_a_burn_may_be_typed_with_the_word_dc(table):
    table.roll(20)

    assert "needs a DC lower" in table.send(type="chat", text="burn DC 14 mira")["message"]
    table.do("chat", text="burn mira dc 13")
    assert table.momentum() == 12
