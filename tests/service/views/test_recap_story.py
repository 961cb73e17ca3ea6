"""What a recap tells of a session, in the chat and as Markdown."""

from momentum_service.exports.markdown import markdown
from momentum_service.views.audience import Audience
from tests.support.ironsworn import FACE_DANGER, MISS, IronswornTable, foundry_move
from tests.support.roll20_chat import ANN, d20, default_card


def roll(table, die, label, type="general"):
    message = default_card(label, {"Roll": "$[[0]]"}, d20(die, 1), type=type).fed
    actor = {"gm": False, "characters": [{"name": "Mira", "controlledby": ANN}]}
    return table.do("message", source="roll20", message=message, actor=actor)


def ended(table):
    """The chat's recap without its title, which is checked to be the Markdown's too."""
    [notice] = table.do("end_session")["notices"]
    audience = Audience(table.campaign)
    pasted = markdown(audience, list(audience.sessions())[-1]).replace("**", "").splitlines()
    lines = notice["text"].splitlines()[1:]
    assert [f"- {line}" for line in lines] == pasted[1:]
    return lines


def test_it_tells_naturals_failures_burns_and_the_biggest_climb_of_those_who_played(table):
    table.roll(20, character="tor")
    table.do("end_session")
    table.do("adjust", character="mira", to=9)
    for die, label in [(1, "Stealth"), (13, "Stealth"), (13, "Stealth"), *[(20, "Athletics")] * 3]:
        roll(table, die, label)
    table.do("burn", character="mira", label="Acrobatics")
    table.do("burn", character="mira")

    assert ended(table) == [
        "Mira 9 → 12 (low 7, high 13) · 6 rolls, 3 natural 20s, 1 natural 1,"
        " 2 low-momentum failures (on Stealth ×2), 2 burns (for Acrobatics and others)",
        "Biggest climb: Mira from 7 to 13",
    ]


def test_it_tells_only_the_score_of_a_whispered_roll(table):
    roll(table, 20, "Stealth", "whisper")

    assert ended(table) == ["Mira 12 → 14 · 1 roll"]


def test_in_ironsworn_a_burn_bought_an_outcome():
    table = IronswornTable()
    table.set(9)
    table.move(MISS, FACE_DANGER)
    table.do("burn", character="kira")
    table.set(-4)
    table.send(foundry_move("cancelled", [9, 9], FACE_DANGER))

    assert ended(table) == [
        "Kira 9 → -4 · 2 rolls, 1 match, 1 cancelled action die (on Face Danger),"
        " 1 burn (for a strong hit on Face Danger)"
    ]
