"""A preview says all that will change."""

import re
from random import Random

import pytest
from msgspec.structs import asdict

from momentum_service.views.table.updates import Screen
from momentum_service.views.text import words
from tests.support.ironsworn import FACE_DANGER, GATHER, STRIKE
from tests.support.random_play import RandomPlay
from tests.support.table import Table

CORRECTIONS = ("amend", "undo", "contest", "replay", "character", "rules")


def facts(campaign):
    sheets = {who: asdict(state.sheet) for who, state in campaign.states.items()}
    outcomes = {
        p: (step.ruling.outcome, step.ruling.flags) for p, step in campaign.rulings.steps() if step.ruling
    }
    return sheets, outcomes, {who: campaign.party.name(who) for who in sheets}


def check_preview(table, command):
    """Sends a command, and finds in its preview all that it changed. Returns the kinds of change."""
    campaign = table.campaign
    sheets, outcomes, names = facts(campaign)
    foreseen = table.send(command, preview=True)
    if table.send(command)["type"] != "accepted" or command["type"] not in CORRECTIONS:
        return set()
    clauses, seen = foreseen["summary"].split(" · "), set()
    new_sheets, new_outcomes, new_names = facts(campaign)

    for who in sheets.keys() - new_sheets.keys():
        assert f"{names[who]} leaves the party" in clauses
    for who, sheet in new_sheets.items():
        name = names.get(who) or new_names[who]
        own = " ".join(c for c in clauses[1:] if re.match(f"{name}[ :]", c))
        if who not in sheets:
            assert f"now {sheet['momentum']}" in own
            continue
        for field in sheet.keys() - {"from_sheet", "exhaustion_set", "latest", "to_choose", "foe"}:
            was, now = sheets[who][field], sheet[field]
            if was != now:
                seen.add(field)
                if isinstance(now, tuple):
                    assert all(words(each) in own for each in set(was) ^ set(now)), foreseen["summary"]
                else:
                    label = name if field == "momentum" else words(field)
                    assert f"{label} {words(was)} → {words(now)}" in own, foreseen["summary"]
    assert not (seen and "no score changes" in clauses)

    named = {campaign.rolls.subject(position) for position in campaign.log.named_by(foreseen["position"])}
    for position in outcomes.keys() | new_outcomes.keys():
        was, now = outcomes.get(position), new_outcomes.get(position)
        if was == now:
            continue
        own = " ".join(
            c for c in clauses if re.search(rf"#{position}\b", c) or (c[:3] == "it " and {position} == named)
        )
        if now is None and campaign[position].id == command.get("with"):
            assert f" with #{position} " in clauses[0]
            assert not re.search(rf"#{position}\b[^·]*no longer counts", foreseen["summary"])
        elif now is None:
            assert "no longer counts" in own or (own and position in named), foreseen["summary"]
        elif was is None or was[0] != now[0]:
            seen.add("outcome")
            assert re.search("no outcome|undecided" if now[0] == "unknown" else words(now[0]), own), clauses
        else:
            assert "allowed" in own, foreseen["summary"]
    return seen


def test_whatever_a_d20_correction_changes_is_in_its_preview():
    seen = set()
    for seed in range(20):
        table, play, log = Table(Screen.SCRIPT), RandomPlay(Random(seed)), {}
        for _ in range(80):
            seen |= check_preview(table, command := play.next(log))
            if table.campaign.log.position_of(command["id"]):
                log[command["id"]] = command

    assert seen == {"momentum", "reset", "maximum", "conditions", "exhaustion", "outcome"}


def sworn_command(random, ids):
    who, d10s = random.choice(["kira", "bas"]), [random.randint(1, 10), random.randint(1, 10)]
    dice = {"action_die": random.randint(1, 6), "challenge": d10s}
    move = {
        "type": "move",
        "character": who,
        "bonus": 2,
        "move": random.choice([FACE_DANGER, GATHER, STRIKE]),
    }
    target = random.choice(ids[-8:])
    return random.choice(
        [
            *[move | dice] * 3,
            *[{"type": "undo", "targets": [target]}] * 2,
            {"type": "amend", "targets": [target], **dice},
            {"type": "replay", "target": target, "dice": [dice]},
            {"type": "adjust", "character": who, "to": random.randint(-6, 10)},
            {"type": "burn", "character": who},
            {"type": "declare", "character": who, "trade_blows": "dangerous"},
            {"type": "sheet", "character": who, random.choice(["health", "spirit"]): random.randint(0, 5)},
            {"type": "condition", "character": who, "name": "wounded", "active": random.random() < 0.5},
        ]
    )


def test_whatever_an_ironsworn_correction_changes_is_in_its_preview():
    seen = set()
    for random in map(Random, range(10)):
        table = Table(Screen.SCRIPT)
        table.do("rules", set={"game": "ironsworn"})
        table.do("sheet", character="kira", abilities=["master_at_trading_blows_1"])
        for n in range(80):
            ids = [entry.id for entry in table.campaign.entries[1:]]
            seen |= check_preview(table, {"id": f"c{n}", **sworn_command(random, ids)})

    assert seen >= {"momentum", "health", "spirit", "conditions", "trade_blows", "outcome"}


def test_exhaustion_and_the_limits_that_it_lowers_are_named(table):
    table.do("adjust", character="mira", to=1)
    table.roll(5, id="r")

    summary = table.do("amend", targets=["r"], dc=15, preview=True)["summary"]

    assert "mira: reset 12 → 11, maximum 20 → 19, exhaustion 0 → 1" in summary


def test_an_open_roll_that_would_fail_is_named_and_the_redo_claims_nothing_was_played():
    table = Table(Screen.GM)
    table.do("adjust", character="mira", to=8)
    table.roll(20, id="lucky")
    table.roll(12)
    table.roll(12)
    both = "each of #3 (mira: check 12 (d20: 12)) and #4 (mira: check 12 (d20: 12))"

    undone = table.do("undo", id="undo", targets=["lucky"])["summary"]
    redone = table.do("undo", targets=["undo"])["summary"]

    assert undone.endswith(f"{both} would now be failure, and stands as played")
    assert redone.startswith("Redo #2 (mira: check 20 (d20: 20))")
    assert f"{both} goes back to no outcome" in redone
    assert "played" not in redone


@pytest.mark.parametrize("seed", range(4))
def test_a_vtt_is_given_no_positions(seed):
    table, play, log = Table(Screen.RELAY), RandomPlay(Random(seed)), {}
    for _ in range(80):
        reply = table.send(command := play.next(log))
        if reply["type"] == "accepted":
            log[command["id"]] = command
            assert "#" not in reply.get("summary", "")


def test_the_table_hears_that_a_burn_is_taken_back(table):
    table.do("burn", id="burn", character="mira")

    undone = table.do("undo", id="undo", targets=["burn"])
    redone = table.do("undo", targets=["undo"])

    assert undone["notices"] == [{"text": "mira's burn is taken back.", "to": "everyone"}]
    assert redone["notices"] == [{"text": "mira's burn stands after all.", "to": "everyone"}]
