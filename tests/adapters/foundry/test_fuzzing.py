"""Any input gives a reading or a reason. Sound inputs are bent, since random ones would stop at the door."""

import json
import shutil
from contextlib import suppress

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from momentum_adapters import foundry
from momentum_adapters.readings import ActorState, D20Test, Ignored, IronswornMove, Unreadable
from momentum_adapters.saved import read_saved
from tests.support.foundry_chat import (
    MIRA,
    check,
    die,
    dnd5e,
    dropped,
    message,
    midi_saves,
    move,
    pf2e,
    request,
    roll,
    shown,
    summed,
    token,
)
from tests.support.foundry_worlds import write_lines, write_store, write_world

POOL = {"fn": "max", "rolls": [roll(4, 4), roll(9, 9)], "results": [{"active": True}]}
COLUMN = {"roll": roll(9, 9), "total": 11}
MESSAGES = [
    ("dnd5e", dnd5e("attack", roll(die(dropped(3), 9), 12, target=14), targets=[14], flavor="Axe - Attack")),
    ("dnd5e", check(1, _stats={"createdTime": 1}, flags={"rsr5e": {"dual": True}})),
    ("dnd5e", message(roll(9, 9), flags={"midi-qol": {"d20AttackRoll": 9}}, content=shown(9, total=9))),
    (
        "dnd5e",
        message(roll({"roll": roll(9, 9)}, 9), type="save", system={"type": "death", "ability": "con"}),
    ),
    ("pf2e", pf2e("saving-throw", context={"isReroll": True, "options": ["a"], "dc": {"value": 9}})),
    ("dnd4e", message(roll(die(9, critical=21), 9, multirollData={}), flavor="Attack Roll: Cleave")),
    ("knave2e", message(content=shown(9, total=9, block="item-roll"), flavor="[Check] Mira")),
    ("homebrew", message(roll(POOL, 9), flags={"homebrew": {"roll": {"type": "save"}}})),
    ("pf1", message(system={"rolls": {"attacks": [{"attack": roll(9, 9)}]}, "subject": {"save": "will"}})),
    ("dnd5e", message(flags={"betterrolls5e": {"entries": [{"type": "multiroll", "entries": [COLUMN]}]}})),
    ("dnd5e", message(flags={"rsr5e": {"fields": [["check", {"roll": summed(9, 2)}]]}})),
    ("homebrew", message(summed(9, 2), summed(4, 1), system={"success": True, "target": 9})),
    ("dnd5e", request(token("mira", 9, passed=True), token("tor", 3), what="contestedroll") | {"rolls": []}),
    ("pf2e", request(token("mira", 9, request={"type": "skill", "key": "stealth"}), dc="14") | {"rolls": []}),
    ("dnd5e", midi_saves(mira=4) | {"whisper": ["gwen"]}),
    ("foundry-ironsworn", move(momentum=2, moveDsId="move:classic/a/b", automaticOutcome={"value": 1})),
]
ACTOR = MIRA | {
    "flags": {"dnd5e": {"isPolymorphed": True, "originalActor": "druid", "summon": None}},
    "original": MIRA,
    "toolset": "starforged",
    "conditions": ["prone"],
    "effects": [{"name": "Prone", "statuses": ["prone"]}],
    "system": {"attributes": {"exhaustion": 1}, "debility": {"wounded": True}, "momentum": {"value": 2}},
}
ODD = st.sampled_from(
    [None, True, 0, -1, 20, 10**30, 0.5, "", "7", "\ud800", [], {}, [[]], [{}], {"_id": []}]
)
ANY = ODD | st.recursive(
    ODD | st.text(max_size=8) | st.floats(),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=4), inner, max_size=2),
    max_leaves=4,
)


def bend(data, value):
    """The value with one part replaced, which may be inside JSON that is kept as text."""
    if isinstance(value, str) and value.startswith('{"'):
        return json.dumps(bend(data, json.loads(value)))
    if not isinstance(value, dict | list) or not value or data.draw(st.integers(0, 7)) == 7:
        return data.draw(ANY)
    keys = list(value) if isinstance(value, dict) else list(range(len(value)))
    key = data.draw(st.sampled_from(keys + [key for key in ("rolls", "flags", "terms") if key in keys] * 4))
    bent = value.copy()
    bent[key] = bend(data, value[key])
    return bent


def is_sound(reading):
    assert msgspec.json.decode(msgspec.json.encode(reading), type=type(reading)) == reading
    if isinstance(reading, D20Test):
        return 1 <= reading.die <= 20 and reading.speaker.name and len(reading.label or "") <= 80
    if isinstance(reading, IronswornMove):
        return all(1 <= face <= 10 for face in reading.challenge)
    return reading.speaker.id if isinstance(reading, ActorState) else isinstance(reading, Ignored)


@pytest.mark.parametrize(("system", "document"), MESSAGES)
@settings(max_examples=150)
@given(data=st.data(), named=st.booleans())
def test_any_message(system, document, data, named):
    bent = bend(data, document)

    with suppress(Unreadable):
        readings = foundry.read(bent, system if named else None)
        assert readings and all(map(is_sound, readings))


@settings(max_examples=200)
@given(data=st.data())
def test_any_ironsworn_roll(data):
    before = {"momentum": 2, "moveDsId": "move:classic/a/b", "adds": 1, "presetChallenge1": {"value": 1}}
    key = data.draw(st.sampled_from([*before, "stat", "progress", "challenge", "after", "automaticOutcome"]))
    bent = move(**before | {key: bend(data, before.get(key, {"value": 1}))})

    with suppress(Unreadable):
        assert is_sound(*foundry.read(bent, "foundry-ironsworn"))


@settings(max_examples=400)
@given(data=st.data(), system=st.sampled_from([None, *dict(MESSAGES)]))
def test_any_actor(data, system):
    bent = bend(data, ACTOR)

    with suppress(Unreadable):
        assert is_sound(foundry.read_actor(bent, system))
        assert is_sound(*foundry.read(check(1), "dnd5e", bent))


CHAT = [check(number, face=number % 20 + 1) for number in range(30)]


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    folder = tmp_path_factory.mktemp("saved")
    (folder / "array.json").write_text(json.dumps(CHAT))
    write_lines(folder / "lines.jsonl", CHAT)
    write_store(folder / "ldb" / "messages", CHAT, compact=True, compression=None)
    write_store(folder / "snappy" / "messages", CHAT, compact=True)
    shutil.make_archive(str(folder / "world"), "zip", write_world(folder / "log", messages=CHAT))
    return folder


@pytest.mark.parametrize(
    "pattern",
    ["*.json", "*.jsonl", "*.zip", "ldb/*/*.ldb", "snappy/*/*.ldb", "snappy/*/MANIFEST*", "log/*/*/*.log"],
)
@settings(max_examples=60)
@given(data=st.data(), patch=st.binary(min_size=1, max_size=4), cut=st.booleans())
def test_any_damage_to_a_file(saved, pattern, data, patch, cut):
    file = next(saved.glob(pattern))
    sound, rolls = file.read_bytes(), read_saved(file).rolls
    at = data.draw(st.integers(0, len(sound) - 1) | st.integers(len(sound) - 40, len(sound) - 1))
    file.write_bytes(sound[:at] + patch + (b"" if cut else sound[at + len(patch) :]))

    try:
        with suppress(Unreadable):
            chat = read_saved(file)
            assert all(map(is_sound, chat.rolls))
            if "/" in pattern:  # a store has checksums, so nothing in it changes or goes missing unseen
                assert set(chat.rolls) <= set(rolls)
                assert chat.rolls == rolls or any("damaged" in warning for warning in chat.warnings)
    finally:
        file.write_bytes(sound)
