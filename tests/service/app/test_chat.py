"""Chat commands, and what a player may do."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.table import Table

ANN = {"id": "ann", "name": "Ann", "owns": ["mira"]}


def seated(table):
    table.roll(15, called="Mira Vale", id="m")
    table.roll(12, character="milo", called="Milo", id="o")
    table.roll(9, character="guard", called="Guard 2", id="g")
    return table


@pytest.fixture
def party(table):
    return seated(table)


def say(table, text, **fields):
    return table.send(type="chat", text=text, **fields)


@pytest.mark.parametrize(
    ("line", "character", "score"),
    [
        ("/momentum set mira 15", "mira", 15),
        ("/MO SET VALE 15", "mira", 15),
        ("!momentum +1 milo", "milo", 13),
        ("milo −2", "milo", 10),
        ("<p>/mo set&nbsp;Guard 2 7</p>", "guard", 7),
        ("/mo set\N{NO-BREAK SPACE}Guard 2 7", "guard", 7),
        ("dc 4", "guard", 13),
        ("dc mira 10", "mira", 13),
        ("contest mira vs guard", "mira", 13),
    ],
)
def test_the_gms_line(party, line, character, score):
    assert say(party, line)["type"] == "accepted"
    assert party.momentum(character) == score


@pytest.mark.parametrize(
    ("line", "sentence"),
    [
        ("+1 mi", "Which character do you mean: Mira Vale, Milo?"),
        ("+1 zed", "Nobody is called 'zed'. The party: Mira Vale, Milo, Guard 2."),
        ("set mira", "That needs a number, as in: set Mira 15"),
        ("brun", "There is no command 'brun'; did you mean 'burn'? Try 'help'."),
        ("redo", "There is nothing to redo."),
    ],
)
def test_a_line_that_cannot_be_carried_out(party, line, sentence):
    assert say(party, line)["message"] == sentence


@pytest.mark.parametrize("name", ['"Milo"', "'Milo'", "“Milo”", "„Milo“", "«Milo»", "« Milo »"])
def test_a_name_may_be_in_any_quotation_marks(party, name):
    assert say(party, f"set {name} 17")["type"] == "accepted"
    assert party.momentum("milo") == 17


def test_characters_with_one_name_are_told_apart_by_number(party):
    party.roll(character="twin", called="milo")

    assert say(party, "+1 milo")["message"] == "Which character do you mean: Milo (1), milo (2)?"
    say(party, "set Milo (2) 15")
    say(party, "condition milo (1) prone")
    assert (party.momentum("twin"), party.character("milo")["conditions"]) == (15, ["prone"])


def test_a_player_means_their_own_of_two_with_one_name(party):
    party.roll(character="twin", called="Mira Vale")
    assert (
        say(party, "burn mira vale", who=ANN | {"owns": ["twin"]})["party"]["requests"][0]["character"]
        == "twin"
    )


def test_no_words_show_the_party_and_store_nothing(party):
    assert say(party, "/mo")["notices"][0]["text"] == "Mira Vale 12/20\nMilo 12/20\nGuard 2 12/20"
    assert party.campaign.version == 3


def test_undo_passes_over_a_first_dc_and_redo_brings_the_roll_back(party):
    say(party, "dc 4")
    assert say(party, "undo")["withdrawn"] == ["g"]
    assert say(party, "redo")["rulings"][0]["after"] == 13


def test_a_condition_toggles(party):
    held = [say(party, "condition mira vale Poisoned")["characters"][0]["conditions"] for _ in range(2)]
    assert held == [["poisoned"], []]


def test_a_players_burn_waits_for_one_click_and_is_logged_as_theirs(party):
    party.do("adjust", character="mira", to=17)

    asked = say(party, "burn 30", who=ANN)
    assert (asked["type"], party.momentum()) == ("accepted", 17)
    yes = asked["party"]["requests"][0]["buttons"][0]
    party.do("press", command=yes["command"], who=yes["approves"], approved=True)

    assert (party.momentum(), party.campaign.log.entries[-1].sent_by) == (12, "Ann")


@pytest.mark.parametrize(
    "frame",
    [
        {"type": "chat", "text": "burn milo"},
        {"type": "chat", "text": "+1 mira"},
        {"type": "chat", "text": "undo #99"},
        {"type": "press", "command": {"type": "burn", "character": "milo"}},
        {"type": "press", "command": {"type": "adjust", "character": "mira", "to": 20}},
        {"type": "press", "command": {"type": "undo", "targets": ["m"]}},
    ],
)
def test_a_player_acts_only_for_their_own_character_and_corrects_nothing(party, frame):
    assert party.send(frame | {"who": ANN})["code"] == "forbidden"
    assert party.campaign.version == 3


def test_a_player_never_hears_of_a_character_known_only_from_a_blind_roll(party):
    party.roll(character="shade", secret=True)
    replies = [say(party, line, who=ANN) for line in ("", "burn zed", "burn sh", "why zed", "why sh")]
    answers = [[reply.get(part) for part in ("message", "notices", "public", "chat")] for reply in replies]
    assert "shade" not in str(answers)
    assert answers[1] == answers[2]


WORDS = "burn dc undo redo replay contest set +1 -1 condition pause end help usual trade risky reroll off vs"
PIECES = (
    st.sampled_from([*WORDS.split(), "mira", "mi", "#1", "#0", "#²", "15", "-0", "9" * 30, "<p>"]) | st.text()
)


@given(
    st.lists(st.lists(PIECES, max_size=4).map(" ".join), max_size=4),
    st.sampled_from([None, ANN, {"name": "Someone"}]),
    st.sampled_from(["d20", "ironsworn", "empty"]),
)
def test_any_line_gives_a_command_or_a_reason(lines, who, game):
    table = seated(Table()) if game == "d20" else Table()
    if game == "ironsworn":
        table.do("rules", set={"game": game})
        table.do("adjust", character="mira", to=5)
    for line in lines:
        before = table.campaign.version
        reply = say(table, line, who=who)
        assert (reply["type"] == "accepted") == (table.campaign.version > before)
        assert reply["type"] in ("accepted", "throw") or reply.get("message") or reply["notices"]
