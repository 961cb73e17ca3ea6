"""Seeded play for the benchmarks: five characters, as commands or as Foundry's messages."""

import json
import random
from itertools import chain, islice

PARTY = ("mira", "tobin", "yara", "osk", "wren")
LABELS = {"attack": "Longsword", "save": "Dexterity", "check": "Perception"}
JOIN = {"type": "join", "id": "join", "source": "foundry", "system": "dnd5e", "world": "bench"}
ESTIMATES_ON = {"type": "rules", "id": "estimates", "set": {"estimate_dcs": True}}


def rolls(count, prefix="r", seed=1):
    dice = random.Random(seed)
    for number in range(count):
        die, kind = dice.randint(1, 20), dice.choice(list(LABELS))
        yield {
            "type": "roll",
            "id": f"{prefix}{number}",
            "character": dice.choice(PARTY),
            "kind": kind,
            "label": LABELS[kind],
            "die": die,
            "total": die + 4,
            "dc": dice.randint(10, 19),
        }


def campaign(count):
    """As at a real table, many DCs come late, and now and then a roll is undone or a session ends."""
    made = 0
    for number, roll in enumerate(rolls(count)):
        commands = [roll]
        if number % 4 == 1:
            commands.append(
                {"type": "amend", "id": f"a{number}", "targets": [roll["id"]], "dc": roll.pop("dc")}
            )
        if number % 100 == 50:
            commands.append({"type": "undo", "id": f"u{number}", "targets": [roll["id"]]})
        if number % 150 == 149:
            commands.append({"type": "end_session", "id": f"s{number}"})
        yield from commands[: count - made]
        if (made := made + len(commands)) >= count:
            return


def without_most_dcs(count, prefix="r"):
    """As at a real table, three rolls in four have no DC."""
    return (roll | {"dc": None} if number % 4 else roll for number, roll in enumerate(rolls(count, prefix)))


def shape(commands_for):
    """Makes a campaign of a given length, with estimates on, from the commands that go with each roll."""

    def of_length(count):
        commands = (each for number, roll in enumerate(rolls(count)) for each in commands_for(number, roll))
        return islice(chain([ESTIMATES_ON], commands), count)

    return of_length


def _contest(number, roll):
    yield roll | {"kind": "check", "dc": None}
    yield roll | {"id": f"n{number}", "character": "ogre", "npc": True, "kind": "check", "dc": None}
    yield {"type": "contest", "id": f"c{number}", "rolls": [roll["id"], f"n{number}"]}


def _rule_change(number):
    return {"type": "rules", "id": f"h{number}", "set": {"margin": 4 + number % 3}}


@shape
def plain(number, roll):
    yield roll


@shape
def mixed(number, roll):
    """A quarter of the DCs come late and a quarter never, among every kind of correction."""
    target = {"targets": [roll["id"]]}
    if number % 4 == 1:
        yield roll | {"dc": None}
        yield {"type": "amend", "id": f"a{number}", "dc": roll["dc"], **target}
    elif number % 4 == 3:
        yield roll | {"dc": None}
    elif number % 20 == 2:
        yield from _contest(number, roll)
    elif number % 20 == 6:
        yield roll | {"secret": True}
        yield {"type": "amend", "id": f"a{number}", "secret": False, **target}
    else:
        yield roll
    if number % 100 == 50:
        yield {"type": "undo", "id": f"u{number}", **target}
    if number % 100 == 70:
        yield {"type": "replay", "id": f"p{number}", "target": roll["id"]}
        yield roll | {"id": f"again{number}", "die": 11, "total": 15}
    if number % 200 == 80:
        yield _rule_change(number)
    if number % 30 == 29:
        yield {"type": "end_fight", "id": f"f{number}"}
    if number % 150 == 149:
        yield {"type": "end_session", "id": f"s{number}"}


@shape
def rules_among_contests(number, roll):
    yield from _contest(number, roll)
    if number % 5 == 4:
        yield _rule_change(number) if number % 10 == 4 else {"type": "end_session", "id": f"s{number}"}


@shape
def untracking(number, roll):
    """One roll in fifty is a stranger's, who is untracked a little later."""
    yield roll | {"character": f"stranger {number // 50}"} if number % 50 == 0 else roll
    if number % 50 == 10:
        yield {
            "type": "character",
            "id": f"x{number}",
            "character": f"stranger {number // 50}",
            "tracked": False,
        }


@shape
def undos_of_undos(number, roll):
    undo = {"type": "undo", "id": f"r{number}", "targets": [f"r{number - 1}"]}
    yield undo if number else roll


@shape
def replays(number, roll):
    yield roll
    if number % 10 == 0:
        yield {"type": "replay", "id": f"p{number}", "target": roll["id"], "dice": [{"die": 11}]}


@shape
def conditions(number, roll):
    yield {
        "type": "condition",
        "id": roll["id"],
        "character": "mira",
        "name": f"curse {number}",
        "active": True,
    }


def foundry_messages(count, prefix="m"):
    for number, roll in enumerate(rolls(count)):
        die = {"class": "Die", "number": 1, "faces": 20, "results": [{"result": roll["die"], "active": True}]}
        terms = [die, {"class": "OperatorTerm", "operator": "+"}, {"class": "NumericTerm", "number": 4}]
        thrown = {
            "class": "D20Roll",
            "options": {"target": roll["dc"]},
            "formula": "1d20 + 4",
            "terms": terms,
        }
        yield {
            "_id": f"{prefix}{number:015}",
            "timestamp": 1_750_000_000_000 + number * 60_000,
            "flavor": "Wisdom (Perception) Check",
            "speaker": {"actor": roll["character"].ljust(16, "0"), "alias": roll["character"].title()},
            "rolls": [json.dumps(thrown | {"total": roll["total"], "evaluated": True})],
            "flags": {"dnd5e": {"messageType": "roll", "roll": {"type": "skill", "skillId": "prc"}}},
            "_stats": {"systemId": "dnd5e", "systemVersion": "5.1.10"},
        }


def foundry_frames(count):
    return ({"type": "message", "source": "foundry", "message": each} for each in foundry_messages(count))
