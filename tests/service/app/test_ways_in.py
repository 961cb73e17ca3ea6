"""A seeded evening's chat gives the same rulings live, imported, typed, and by the naive fold."""

from random import Random

import pytest

from momentum_adapters.saved import read_saved
from momentum_service.views.history.records import record
from tests.support.foundry_chat import MIRA, START, WOLF, dnd5e, message, roll
from tests.support.foundry_worlds import write_world
from tests.support.naive_d20 import NaiveTable, d20_timeline
from tests.support.table import Table, plain

RULES = {"type": "rules", "id": "rules", "set": {"estimate_dcs": True, "default_dc": 13}}
ACTORS = {"mira": MIRA, "tor": MIRA | {"_id": "tor", "name": "Tor"}, "wolf": WOLF}
ABILITIES = {"Dexterity": "dex", "Wisdom": "wis"}


def evening(random, cards):
    """Each message, with its time in seconds and the command that says the same."""
    now = START // 1000
    for number in range(70):
        now += random.choice([1, 1, 5, 5, 20, 20, 60, 120, 121, 900, 1801])
        label, dc = random.choice(list(ABILITIES)), random.randint(8, 22)
        sent, save = {"id": f"m{number:02}", "timestamp": now * 1000}, ABILITIES[label]
        if cards and random.random() < 0.12:
            button = f'<button data-action="rollSave" data-ability="{save}" data-dc="{dc}"></button>'
            command = {"type": "announce", "id": sent["id"], "save": save, "dc": dc}
            yield now, message(content=button, **sent), command
            continue
        who, kind = random.choice(list(ACTORS)), random.choice(["attack", "attack", "save", "save", "check"])
        die, dc, blind = random.randint(1, 20), random.choice([dc, None, None]), random.random() < 0.1
        dice = roll(die, die + 4, "D20Roll", target=dc)
        purpose, details = "ability" if kind == "check" else kind, {"ability": save}
        targets = [dc] if kind == "attack" and dc else []
        said = dnd5e(purpose, dice, details=details, targets=targets, actor=who, blind=blind, **sent)
        command = {"type": "roll", "id": sent["id"], "character": who, "kind": kind, "label": label}
        yield (
            now,
            said,
            command | {"die": die, "total": die + 4, "dc": dc, "secret": blind, "npc": who == "wolf"},
        )


def started():
    table = Table()
    table.now = START - 1000
    table.send(RULES)
    return table


def ruled(table):
    rows = (plain(record(table.campaign, entry)) for entry in table.campaign.entries)
    return {
        row["id"].removeprefix("foundry:"): (row["against"], row["now"] and row["now"] | {"entry": None})
        for row in rows
        if row["type"] == "roll"
    }


@pytest.mark.parametrize("seed", range(12))
def test_a_chat_is_ruled_alike_on_every_way_in(seed, tmp_path):
    cards = seed % 3 > 0  # a card's DC cannot be typed
    chat, timeline = list(evening(Random(seed), cards)), d20_timeline()
    live, typed, imported = started(), started(), started()
    timeline.add(RULES)
    for now, said, command in chat:
        live.now, typed.now = now * 1000 + 300, now * 1000
        actor = ACTORS[said["speaker"]["actor"]]
        live.send(type="message", source="foundry", system="dnd5e", message=said, actor=actor)
        typed.send(command)
        timeline.add(command, now)
    world = write_world(
        tmp_path / "world", messages=[said for _, said, _ in chat], actors=list(ACTORS.values())
    )
    imported.now = live.now + 10**9
    imported.import_chat(read_saved(world))

    assert ruled(live) == ruled(imported)
    assert cards or ruled(live) == ruled(typed)
    naive = {id: ruling | {"entry": None} for id, ruling in NaiveTable(timeline).rulings.items()}
    assert {id: now for id, (_, now) in ruled(live).items() if now} == naive
    assert {"own", "estimate"} <= {against["source"] for against, _ in ruled(live).values()}
