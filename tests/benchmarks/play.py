"""Seeded play for the benchmarks: five characters, as commands or as Foundry's messages."""

import json
import random

PARTY = ("mira", "tobin", "yara", "osk", "wren")
LABELS = {"attack": "Longsword", "save": "Dexterity", "check": "Perception"}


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
