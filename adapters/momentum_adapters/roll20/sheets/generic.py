"""A card of Roll20's default template, or of a sheet that has no file here."""

import re
from typing import NamedTuple

from msgspec.structs import replace
from selectolax.lexbor import LexborNode

from momentum_adapters.readings import D20Test, Ignored, Reading
from momentum_adapters.roll20 import reasons
from momentum_adapters.roll20.dice import Roll
from momentum_adapters.roll20.limits import MAX_TESTS
from momentum_adapters.roll20.markup import text_of
from momentum_adapters.roll20.message import INLINE, Message
from momentum_adapters.roll20.sheets.common import chosen, default_card, greyed, no_test, numbered, tested
from momentum_adapters.roll20.sheets.inline import read_lines
from momentum_adapters.roll20.words import Purpose, hinted, label_of, plain, purpose_of

_NAME_KEYS = ("charname", "char-name", "character_name", "character-name", "charactername")
_CHARACTER = (*_NAME_KEYS, "character")
_TITLE = ("rname", "title", "name", "header", "roll_name", "rollname", "subheader", "subtitle")
_PROSE = re.compile(r"desc|note|effect|text|content|dam|dmg|crit|confirm", re.I)
_ATTACK_KEY = re.compile(r"(?:attack|atk)(?:[_-]?roll)?[_-]?\d*")
# A field that only a whole attack has: damage2, attack2name and crit_confirm2 go with attack2.
_OF_AN_ATTACK = re.compile("dam|dmg|confirm|name")
_PATHFINDER = ("pf_attack", "pc", "npc")  # templates whose attacks are `attack` or `roll`, then numbered


class _Test(NamedTuple):
    roll: Roll
    words: str  # of its own field or line
    own_attack: bool  # the card gives it as an attack of its own, and not as a second die
    aside: bool  # the card gives it as damage, a confirmation or a part of its text


class _Card(NamedTuple):
    character: str
    title: str
    tests: list[_Test]
    hints: str  # other words that go with the first test


def read(message: Message) -> list[Reading] | None:
    if message.template is None:
        return None
    if message.template == "default":
        title, rows = default_card(message)
        named = (plain(value) for key, value in rows if key.lower() in _CHARACTER)
        lines = [title, *(f"{key} {value}" for key, value in rows)]
        return read_lines(message, lines, title, next(named, None))
    fields = {key.lower(): value for key, value in message.fields.items()}
    card = _sent(message, fields) if message.card is None else _drawn(message, message.card)
    if not card.tests:
        return [no_test(message, message.inline.values())]
    first, *rest = card.tests
    purpose = hinted(card.title, f"{card.hints} {message.template}")
    if message.template == "pf_attack" or fields.get("type") in ("attack", "attackdamage"):
        # The sheet's own word holds, even for a "Sword of Healing".
        purpose = purpose if purpose.kind == "attack" else Purpose("attack", label_of(card.title))
    npc = message.template.lower().startswith("npc")
    # A sheet sends dice that its card may never show, so a later d20 counts only in a full attack.
    later = [test for test in rest if test.own_attack][:MAX_TESTS] if purpose.kind == "attack" else []
    if later and not any(_is_set(fields, mode) for mode in ("advantage", "disadvantage", "always")):
        attacks = [
            tested(message, test.roll, purpose, card.character, npc=npc, beside=(test.words, card.title))
            for test in (first, *later)
        ]
        return _noting(message, numbered(message, attacks), first, [t for t in rest if not t.own_attack])
    roll, other = chosen(
        first.roll,
        rest[0].roll if rest and rest[0].roll.repeats(first.roll) and not _is_set(fields, "normal") else None,
        advantage=_is_set(fields, "advantage"),
        disadvantage=_is_set(fields, "disadvantage"),
    )
    beside = (first.words, card.title)
    test = tested(message, roll, purpose, card.character, npc=npc, other=other, beside=beside)
    return _noting(message, [test], first, rest)


def _noting(message: Message, readings: list[Reading], first: _Test, left: list[_Test]) -> list[Reading]:
    """Marks the card as unread if a d20 that was left out is neither a second die nor said to be no test."""
    spares = [test.roll.repeats(first.roll) for test in left if not test.aside]
    missed = not all(spares) or len(spares) > len(readings)
    head, *rest = readings
    if missed and (
        isinstance(head, D20Test) or (isinstance(head, Ignored) and head.reason == reasons.DAMAGE)
    ):
        return [replace(head, unread=message.source), *rest]
    return readings


def _sent(message: Message, fields: dict[str, str]) -> _Card:
    def first_of(keys: tuple[str, ...]) -> str:
        return next(filter(None, (plain(fields.get(key)) for key in keys)), "")

    rows = [(key, value) for key, value in fields.items() if not _PROSE.search(key)]
    tests = [(key, roll) for key, value in rows for roll in message.rolls_in(value) if roll.is_test]
    key = tests[0][0] if tests else ""
    hints = (plain(fields.get(name)) for name in ("type", "subheader", f"{key}_name", f"{key}_type"))
    switches = [roll for name, value in rows if "fullattack" in name for roll in message.rolls_in(value)]
    full_attack = all(roll.total for roll in switches)
    companions = [name for name in fields if _OF_AN_ATTACK.search(name)]
    in_series = message.template in _PATHFINDER and key in ("attack", "roll")

    def is_own_attack(name: str, roll: Roll) -> bool:
        if name == key:
            return False
        if in_series and name.rstrip("0123456789") == key:
            return True
        if not _ATTACK_KEY.fullmatch(name):
            own = (each for each in companions if each.startswith(name) and "name" not in each)
            return name.startswith(key.rstrip("0123456789")) and any(own)
        number = re.sub(r"\D", "", name)
        return not roll.repeats(tests[0][1]) or bool(
            number and any(re.sub(r"\D", "", each) == number for each in companions)
        )

    found = [
        _Test(
            roll, fields[name], is_own_attack(name, roll), bool(_PROSE.search(fields.get(f"{name}_type", "")))
        )
        for name, roll in tests[: MAX_TESTS + 1 if full_attack else 1]
    ]
    return _Card(first_of(_CHARACTER), first_of(_TITLE), found, " ".join([key, *hints]))


def _drawn(message: Message, card: LexborNode) -> _Card:
    character = plain(text_of(card, ", ".join(f".sheet-{name}" for name in _NAME_KEYS)))
    grey = greyed(card)
    tests = [
        (found, roll)
        for found in INLINE.finditer(message.text)
        for roll in message.rolls_in(found[0])
        if roll.is_test and found[0] not in grey
    ]
    lines = (plain(line) for line in message.text.splitlines())
    title = next((line for line in lines if line != character and label_of(line)), "")
    above = message.text[: tests[0][0].start()] if tests else ""
    shown = [_drawn_test(message.text, found, roll) for found, roll in tests[: 2 * MAX_TESTS + 1]]
    return _Card(character, title, shown, " ".join(above.splitlines()[-2:]))


def _drawn_test(text: str, found: re.Match[str], roll: Roll) -> _Test:
    """Its label is the words since the last roll, on its own line or the one above."""
    since = INLINE.split(text[: found.start()])[-1]
    label = plain(next((line for line in reversed(since.splitlines()) if line.strip()), ""))
    own_attack = purpose_of(label).kind == "attack" and not _PROSE.search(label)
    rest_of_line = text[found.start() :].partition("\n")[0]
    return _Test(roll, f"{label} {rest_of_line}", own_attack, bool(_PROSE.search(label)))


def _is_set(fields: dict[str, str], key: str) -> bool:
    return fields.get(key, "").lower() in ("1", "true", "yes")
