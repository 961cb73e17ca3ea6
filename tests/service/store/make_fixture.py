"""Writes the database of today's format that every later release must open, and what it must find there.

    python -m tests.service.store.make_fixture

A released format's files are never made again. A new kind of event needs a new format, and a line here.
"""

import json
from contextlib import closing
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from msgspec.structs import replace

import momentum_service.games  # noqa: F401 (registers them)
from momentum_adapters.readings import D20Test, SavedChat, Speaker
from momentum_service.admin import lifecycle, restore
from momentum_service.app.imports import run
from momentum_service.app.imports.run import Import
from momentum_service.protocol.events import FORMAT
from momentum_service.store.disk.backups import back_up
from momentum_service.store.registry import token_hash
from momentum_service.store.store import Store
from momentum_service.store.unread import note_live
from tests.benchmarks import play
from tests.support.storage import adjust, record

FOLDER = Path(__file__).with_name("formats")


def sent(type, id, **fields):
    return {"type": type, "id": id, **fields}


def roll(id, character, die, **fields):
    return sent("roll", id, character=character, kind="check", die=die, total=die + 3, **fields)


def move(id, action_die, challenge, **fields):
    return sent("move", id, character="kira", action_die=action_die, bonus=2, challenge=challenge, **fields)


ACTOR = {"_id": "wren000000000000", "name": "Wren", "type": "character", "hasPlayerOwner": True}
FIREBALL = '<button data-action="rollSave" data-ability="dex" data-dc="15">Save</button>'
CHECK = next(play.foundry_messages(1))
D20 = [
    sent("rules", "rules", set={"default_dc": 15, "ignored_conditions": ["prone"]}),
    sent("character", "named", character="mira", name="Mira Ó Sé", players=["ana"]),
    sent("character", "shape", character="wolf", same_as="mira"),
    sent("actor", "actor", source="foundry", system="dnd5e", actor=ACTOR),
    *(
        {"type": "message", "source": "foundry", "message": CHECK | {"_stats": CHECK["_stats"] | version}}
        for version in ({"modifiedTime": 1}, {"modifiedTime": 2})
    ),
    roll("natural", "mira", 20, dc=12, label="Perception"),
    roll("open", "wolf", 16, bare=True, other={"die": 4, "total": 7}),
    sent("amend", "late dc", targets=["open"], dc=10, reason="a low wall"),
    roll("blind", "tobin", 2, verdict="well_below", secret=True),
    roll("orc", "orc", 9, npc=True),
    roll("grapple", "tobin", 18),
    sent("contest", "contest", rolls=["grapple", "orc"]),
    sent("call_contest", "call", reason="a race"),
    sent("undo", "no race", targets=["call"]),
    sent("condition", "poisoned", character="tobin", name="poisoned", active=True),
    sent("exhaustion", "tired", character="tobin", level=2),
    sent("press", "asked", command={"type": "burn", "character": "mira"}, who={"id": "ana", "name": "Ana"}),
    sent("decline", "declined", request="asked"),
    sent("burn", "burn", character="mira", dc=14),
    sent("replay", "again", target="natural"),
    roll("answer", "mira", 1),
    roll("lucky", "tobin", 19),
    sent("replay", "inspired", target="blind", **{"with": "lucky"}),
    sent("condition", "cured", character="tobin", name="poisoned", active=False),
    sent("adjust", "gift", character="tobin", by=3, reason="🎲"),
    sent("undo", "undo", targets=["gift"]),
    sent("undo", "redo", targets=["undo"]),
    sent("dismiss", "dismissed", kind="dc", entries=["lucky"]),
    sent("rules", "estimates", set={"estimate_dcs": True}),
    {
        "type": "message",
        "source": "foundry",
        "message": next(play.foundry_messages(1, "f")) | {"content": FIREBALL},
    },
    sent("roll", "dodge", character="mira", kind="save", label="Dexterity", die=3, total=5),
    sent("call", "called", label="Stealth", dc=9),
    roll("sneak", "tobin", 15, label="Stealth"),
    sent("adjust", "ready", character="mira", to=15),
    sent("chat", "hides", text="burn Stealth", who={"id": "ana", "name": "Ana"}),
    sent("chat", "climbs", text="burn Athletics", who={"id": "ana", "name": "Ana"}),
    sent("withdraw", "withdrawn", character="mira"),
    sent("roll_line", "typed", line="mira 14+5 stealth dc 15"),
    sent("end_session", "end", title="The mill"),
]
ABILITIES = [f"{asset}_{n}" for asset in ("master_at_trading_blows", "risky_striker") for n in (1, 2, 3)]
IRONSWORN = [
    sent("rules", "game", set={"game": "ironsworn"}),
    sent("sheet", "sheet", character="kira", health=4, abilities=ABILITIES),
    sent("adjust", "ready", character="kira", to=8),
    move("danger", 1, [6, 7], move="move:classic/adventure/face_danger"),
    sent("burn", "burn", character="kira", target="danger"),
    move("clash", 6, [2, 3], move="move:classic/combat/clash"),
    sent("choose", "choice", target="clash", options=[0]),
    sent("declare", "declared", character="kira", trade_blows="dangerous", risky_strike=True),
    move("strike", 3, [4, 9], move="move:classic/combat/strike", harm=2),
    sent("reroll", "reroll", target="strike", challenge=[8, None]),
    sent("ignore", "ignore", target="strike", dice=[True, False]),
    sent("reroll", "asset", target="strike", challenge=[None, 2], asset=True, action_die=5),
    sent("mark", "harm", character="kira", track="health", by=-1),
    sent("condition", "wounded", character="kira", name="wounded", active=True),
    sent("replay", "again", target="danger"),
    move("answer", 5, [1, 10]),
    sent("move", "vow", character="kira", progress=7, challenge=[3, 3]),
    sent("amend", "typo", targets=["vow"], progress=8),
    sent("end_session", "end"),
]
STARFORGED = [
    sent("join", "join", source="foundry", system="foundry-ironsworn", world="forge"),
    sent("rules", "game", set={"game": "starforged"}),
    move("danger", 6, [1, 2], move="move:starforged/adventure/face_danger"),
]


def write(store, name, commands):
    for command in commands:
        (reply,) = record(store, [command], name)
        assert reply.__struct_config__.tag == "accepted", (command, reply)
    campaign = store.campaign(name)
    return {
        "head": campaign.head,
        "scores": {character.id: character.momentum for character in campaign.party.characters()},
        "commands": commands,
    }


def write_imports(store, name):
    """An import among later play, taken back and made again, and a house rule from an earlier session on."""
    write(store, name, [roll("tonight", "mira", 20)])
    old = D20Test(id="foundry:old", speaker=Speaker("mira", "Mira"), kind="check", die=2, total=4, made_at=1)
    job = Import(SavedChat(rolls=[old], world="mill", system="dnd5e"), "mill.zip", {"default_dc": 15}, "GM")
    first = job.run(partial(store.write, name))
    write(store, name, [sent("undo", "undo", targets=[first.entry])])
    job.run(partial(store.write, name))
    messages = list(play.foundry_messages(2))
    tests = [replace(old, id=f"foundry:{message['_id']}") for message in messages]
    with patch.object(run, "BATCH", 1):  # as if it were long
        Import(SavedChat(rolls=tests), "long.zip", {"margin": 4}, "GM").run(partial(store.write, name))
    joined = sent("join", "join", source="foundry", system="dnd5e", world="mill")
    write(store, name, [joined, {"type": "message", "source": "foundry", "message": messages[0]}])
    return write(store, name, [sent("rules", "earlier", set={"margin": 3}, from_session=2)])


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    with TemporaryDirectory() as scratch, closing(Store.open(f"{scratch}/momentum.db")) as store:
        games = {"d20": D20, "ironsworn": IRONSWORN, "starforged": STARFORGED}
        found = {"campaigns": {name: write(store, name, commands) for name, commands in games.items()}}
        found["campaigns"]["imported"] = write_imports(store, "imported")
        found |= {"token": store.issue_token("d20", "gm"), "revoked": store.issue_token("d20", "viewer")}
        store.revoke_token(token_hash(found["revoked"]))
        note_live(store, "d20", "foundry:odd", "a system")
        lifecycle.rename(store, "starforged", "The Forge")
        lifecycle.rename(store, "The Forge", "starforged")
        for _ in range(2):  # the second has to move its log, since the first's stream was erased
            store.create("a trial")
            lifecycle.set_state(store, "a trial", "deleted")
            lifecycle.erase(store, "a trial")
        store.create("gone back")
        back_up(store.recorder, empty := Path(scratch, "empty.db"))
        record(store, [adjust("lost")], "gone back")
        restore.go_back(store, restore.read_backup(empty))
        lifecycle.set_state(store, "gone back", "deleted")
        back_up(store.recorder, FOLDER / f"{FORMAT}.db")
    (FOLDER / f"{FORMAT}.json").write_text(json.dumps(found) + "\n")
