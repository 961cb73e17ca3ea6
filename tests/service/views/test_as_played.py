"""Players read what was played, and the dice of a roll only if everyone saw it thrown."""

import pytest
from msgspec.structs import replace

from momentum_service.exports import spreadsheet
from momentum_service.exports.report import report
from momentum_service.ledger.campaign import Campaign
from momentum_service.views.audience import Audience, Gm
from momentum_service.views.history.listing import History
from momentum_service.views.table.recap import recap
from tests.support.foundry_chat import MIRA, START, check

SEEN = "Stealth check 15 (d20: 12)"


def forward(table, document, version=1):
    document = {"whisper": [], **document, "_stats": {"modifiedTime": START + version * 10_000}}
    reply = table.send(type="message", source="foundry", system="dnd5e", message=document, actor=MIRA)
    assert reply["type"] == "accepted", reply
    return f"foundry:{document['_id']}"


def texts(table, **only):
    return [row["text"] for row in table.ask("log", False, **only)["rows"]]


def line(table, entry):
    return table.ask("log", False, entry=entry)["rows"][0]["now"]["line"]


def tallies(table):
    audiences = Audience(table.campaign), Gm(table.campaign)
    return [recap(each, next(each.sessions())).lines[0].partition(" · ")[2] for each in audiences]


@pytest.mark.parametrize("dc", [None, 10, 14])
def test_a_low_momentum_failure_that_nobody_played_is_not_counted_for_players(table, dc):
    table.do("adjust", character="mira", to=8)
    table.do("adjust", id="up", character="mira", to=12)
    table.roll(12, id="r", dc=dc)

    table.do("undo", targets=["up"])

    assert tallies(table) == ["1 roll", "1 roll, 1 low-momentum failure"]
    assert "low momentum" not in line(table, "r")
    assert "low-momentum failure" not in "".join(report(History(Audience(table.campaign)), "strahd"))


@pytest.mark.parametrize("dc", [None, 10, 14])
def test_one_that_was_played_stays_counted(table, dc):
    table.do("adjust", id="down", character="mira", to=8)
    table.roll(12, id="r", dc=dc)

    table.do("undo", targets=["down"])

    assert tallies(table) == ["1 roll, 1 low-momentum failure", "1 roll"]
    assert line(table, "r") == "failure, stays 12 · low momentum fails this die"


def test_a_failure_is_never_said_to_have_beaten_the_dc(table):
    table.do("adjust", id="down", character="mira", to=8)
    table.roll(12, id="r", dc=5)

    table.do("undo", targets=["down"])

    assert (
        line(table, "r") == "failure, 12 → 13 · low momentum fails this die · the score was ruled again later"
    )


def test_a_roll_in_front_of_everyone_shows_its_label_and_dice_and_no_dc(table):
    entry = forward(table, check(1))
    table.do("amend", targets=[entry], dc=9, reason="sleepy guard")

    assert texts(table) == [SEEN]
    assert [row["text"] for row in table.ask("why", False, character="Mira")["rows"]] == [SEEN]
    assert SEEN in table.ask("chart", False)["data"][0]["hovertext"][0]
    assert table.ask("log", False)["rows"][0].keys().isdisjoint({"target", "fields", "reason", "position"})


def test_an_export_for_players_still_has_no_dice_or_label(table):
    forward(table, check(1))
    history = History(Audience(table.campaign))

    exported = "".join((*spreadsheet.lines(history, history.entries()), *report(history, "strahd")))

    assert [word for word in ("Mira", "Stealth", "d20: 12") if word in exported] == ["Mira"]


@pytest.mark.parametrize(
    "versions",
    [
        [{"whisper": ["gwen"]}],
        [{"whisper": ["gwen"]}, {}],
        [{}, {"whisper": ["gwen"]}],
        [{"whisper": ["gwen"], "blind": True}, {}],
    ],
)
def test_a_roll_that_was_ever_whispered_or_blind_stays_closed(table, versions):
    for number, fields in enumerate(versions, start=1):
        forward(table, check(1, **fields), number)

    assert texts(table) == ["roll"]
    assert texts(table, search="stealth") == texts(table, search="15") == []


def test_so_does_one_that_the_gm_once_held(table):
    entry = forward(table, check(1))
    table.do("amend", targets=[entry], secret=True)
    table.do("amend", targets=[entry], secret=False)

    assert texts(table) == ["roll"]


def test_so_does_one_that_was_typed_in(table):
    table.roll(12, 15, label="Stealth")

    assert texts(table) == ["roll"]


def test_so_does_all_of_format_1(table):
    forward(table, check(1))
    table.campaign = Campaign(replace(entry, format=1, edition=1) for entry in table.campaign.entries)

    assert texts(table) == ["roll"]


def test_what_the_gm_amends_is_not_shown(table):
    entry = forward(table, check(1))

    table.do("amend", targets=[entry], total=11)

    assert texts(table) == [f"{SEEN}, since amended"]


def test_the_vtts_own_update_is(table):
    forward(table, check(1))
    forward(table, check(1, face=17), version=2)

    assert texts(table) == ["Stealth check 20 (d20: 17)"]


@pytest.mark.parametrize(("whisper", "text"), [([], "Stealth check 7 (d20: 4)"), (["gwen"], "roll")])
def test_new_dice_are_shown_only_if_they_too_were_thrown_in_the_open(table, whisper, text):
    table.now = START
    table.do("replay", id="again", target=forward(table, check(1)))
    forward(table, check(2, face=4, whisper=whisper))
    assert texts(table) == [text]

    table.do("undo", targets=["again"])
    assert texts(table) == [SEEN]


@pytest.mark.parametrize(
    ("label", "shown"), [("Lock DC 17", ""), ("Schloss SG17", ""), ("Lockpick +1", "Lockpick +1 ")]
)
def test_a_label_that_may_hold_the_dc_is_left_out(table, label, shown):
    forward(table, check(1))
    *earlier, entry = table.campaign.entries
    table.campaign = Campaign([*earlier, replace(entry, event=replace(entry.event, label=label))])

    assert label in table.ask("log")["rows"][0]["text"]
    assert texts(table) == [f"{shown}check 15 (d20: 12)"]


def test_a_viewer_is_offered_only_the_kinds_that_they_see(table):
    table.roll(20, id="r")
    table.do("burn", character="mira")
    table.do("amend", targets=["r"], dc=10)
    table.do("condition", character="mira", name="prone", active=True, id="c")
    table.do("undo", targets=["c"])

    assert table.ask("log", False)["kinds"] == ["burn", "roll"]
    assert "undo" in table.ask("log")["kinds"]
