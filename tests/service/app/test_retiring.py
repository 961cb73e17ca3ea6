"""A retired character leaves the party from then on, and keeps their history."""

import pytest

from tests.support.command_line import GRAPPLE, CommandLine
from tests.support.foundry_chat import MIRA, WOLF


@pytest.fixture
def retired(table):
    table.roll(20, id="before")
    table.roll(10, character="tor")
    return table.do("character", id="gone", character="mira", retired=True)


def seated(table, gm=True):
    return [seat["character"] for seat in table.ask("party", gm)["seats"]]


def test_they_leave_every_party_and_keep_their_history(table, retired):
    assert (retired["removed"], retired["characters"], table.viewer_saw[-1]["removed"]) == (
        ["mira"],
        [],
        ["mira"],
    )
    assert seated(table) == seated(table, gm=False) == ["tor"]
    assert table.ruling("before")["after"] == 14
    for gm in (True, False):
        assert "before" in [row["id"] for row in table.ask("log", gm, character="mira")["rows"]]
        assert table.ask("why", gm, character="mira")["character"]["momentum"] == 14
    assert "mira 12 → 14" in table.do("end_session")["notices"][0]["text"]
    assert "mira" not in table.do("end_session")["notices"][0]["text"]


def test_a_later_roll_changes_nothing_and_offers_to_bring_them_back(table, retired):
    reply = table.roll(20, id="after")
    assert (reply["rulings"], table.momentum(), seated(table)) == ([], 14, ["tor"])
    assert not table.card("after", gm=False).keys() & {"line", "gm_line", "buttons"}

    (back,) = table.card("after")["buttons"]
    table.do("press", command=back["command"])

    assert (table.momentum(), seated(table)) == (16, ["mira", "tor"])


def test_brought_back_later_they_go_on_from_their_old_score(table, retired):
    table.roll(1)
    (back,) = table.ask("menu", menu="track")["buttons"]

    assert [each["momentum"] for each in table.do("press", command=back["command"])["characters"]] == [14]
    assert table.roll(20)["rulings"][0]["after"] == 16


@pytest.mark.parametrize("command", [{"type": "burn"}, {"type": "adjust", "by": 1}])
def test_nothing_else_is_taken_for_them(table, retired, command):
    assert "has retired" in table.send(command, character="mira")["message"]


def test_only_a_tracked_characters_own_deleted_actor_retires_them(table):
    def report(actor, **fields):
        return table.send(type="actor", source="foundry", system="dnd5e", actor=actor, **fields)["type"]

    mira = MIRA | {"hasPlayerOwner": True}
    assert (report(mira, deleted=True), report(mira)) == ("ignored", "accepted")
    table.do("character", character="wolf", same_as="mira")
    assert (report(WOLF, deleted=True), seated(table)) == ("ignored", ["mira"])
    assert (report(mira, deleted=True), report(mira), seated(table)) == ("accepted", "ignored", [])


def test_the_command_line_retires_and_brings_back(db):
    cli = CommandLine(db)
    cli.apply(*GRAPPLE)

    cli("retire", "strahd", "Mira")
    assert (cli.scores(), "Retired: Mira" in cli("status", "strahd").stdout) == ({}, True)
    assert "Mira 12 → 14" in cli("export", "strahd", "--format", "html").stdout

    cli("retire", "strahd", "Mira", "--back")
    assert cli.scores() == {"mira": 14}


def test_nobody_retires_twice_so_one_press_brings_them_back(table, retired):
    assert "already" in table.send(type="character", character="mira", retired=True)["message"]
    table.roll(20, id="after")

    table.do("press", command=table.card("after")["buttons"][0]["command"])

    assert (seated(table), table.momentum()) == (["mira", "tor"], 16)


@pytest.mark.parametrize("sender", [{}, {"who": {"id": "ann", "name": "Ann", "owns": ["mira"]}}])
def test_a_line_typed_as_them_is_not_taken_for_whoever_is_left(table, retired, sender):
    reply = table.send(type="chat", text="burn", speaker="mira", **sender)

    assert (reply["type"], "has retired" in reply["message"]) == ("refused", True)
