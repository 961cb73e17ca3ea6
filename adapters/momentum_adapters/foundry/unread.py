"""Notices a thrown d20 that no reader counted or knowingly passed over, so that none is missed in silence."""

import re
from collections import Counter

from msgspec.structs import replace

from momentum_adapters.foundry import flavor, inline, markup, reasons, throws
from momentum_adapters.foundry.card import Card
from momentum_adapters.foundry.dice import active_d20s, is_impossible, sizes_in
from momentum_adapters.foundry.systems import midi_qol
from momentum_adapters.foundry.values import Json, one_line, word
from momentum_adapters.readings import D20Test, Ignored, Reading

_STORED = re.compile(r"""faces(?:\\*["']|&quot;|%22)(?:: ?|%3A)20\b""")
_STORED_FACE = re.compile(r"""faces\\*["']: ?20\b|\bresult\\*["']: ?([0-9]{1,2})\b|faces""")
_DRAWN = re.compile(r"""(?<=["' ])d20\b[^<>]{0,80}>\s{0,200}([0-9]+)""")
# midi-qol may draw a target's save as no more than a total, with the formula in a tooltip.
_SAVE_TOTAL = re.compile(r"midi-qol-save-total[^<>]{0,300}>(?:\s|<[^<>]{0,200}>){0,200}[^<>0-9]{0,40}[0-9]")
_SAVE_FORMULA = re.compile(r"midi-qol-save-tooltip[^<>]{0,300}>(?:\s|<[^<>]{0,200}>){0,200}([^<>]{0,200})")
_LOST = (reasons.IMPOSSIBLE, reasons.NOT_THEIRS)
_NOTHING_FOUND = (reasons.NOT_A_ROLL, reasons.NO_D20)
# These say what one part of a card is. Any other reason is true of the whole of it.
_OF_A_PART = (*_NOTHING_FOUND, reasons.DAMAGE, reasons.HEALING, reasons.TARGETS_SAVES)
# On their cards, further attached d20s are spares, or saves that do not say whose they are.
_WITH_SPARES = ("midi-qol", "rsr5e", "betterrolls5e", "beyond20", "monks-tokenbar")


def marked(readings: list[Reading], card: Card) -> list[Reading]:
    """The rolls among the readings, or else the first reason why there are none.

    If the message holds such a d20, the first of them names the system, and the module where one shows.
    """
    ignored = [reading for reading in readings if isinstance(reading, Ignored)]
    first, *rest = [reading for reading in readings if not isinstance(reading, Ignored)] or ignored[:1]
    if isinstance(first, (D20Test, Ignored)):
        tests = [reading for reading in readings if isinstance(reading, D20Test)]
        links = inline.rolls_in(card.message.html)
        if any(each.reason in _LOST for each in ignored) or _has_miss(first, tests, card, links):
            first = replace(first, unread=_source(card))
    return [first, *rest]


def _has_miss(first: D20Test | Ignored, tests: list[D20Test], card: Card, links: list[inline.Inline]) -> bool:
    rolls = [*card.rolls, *(link.roll for link in links)]
    if isinstance(first, Ignored):
        if first.reason not in _OF_A_PART:
            return False
        if first.reason in _NOTHING_FOUND and _is_unknown_shape(card, rolls):
            return True
    if len(rolls) > 1 and (any(map(is_impossible, rolls)) or _has_spare_test(card, tests, links)):
        return True
    return _draws_saves(card) or _draws_more(card, tests, rolls) or _stores_more(card, tests, rolls)


def _is_unknown_shape(card: Card, rolls: list[Json]) -> bool:
    message = card.message
    # A sum such as 3d20 is understood, unless its own class says that it is a test.
    if known := [roll for roll in rolls if 20 in sizes_in(roll)]:
        return any("d20" in word(roll.get("class")).lower() for roll in known)
    if "d20" in message.html and _DRAWN.search(message.html):
        return True
    return bool(_STORED.search(f"{message.html}{message.flags}{message.system}"))


def _has_spare_test(card: Card, tests: list[D20Test], links: list[inline.Inline]) -> bool:
    """Whether a roll that looks like a test was left out, though nothing says that it is none."""
    attached, linked = throws.attached(card), throws.linked(links)
    counted = Counter(
        (dice.die, dice.total) for test in tests for dice in (test, test.other) if dice is not None
    )
    has_spares = any(card.flag(name) is not None or name in card.message.html for name in _WITH_SPARES)
    drawn_again = {throw.d20[:2] for throw in attached}
    formulas = {word(throw.roll.get("formula")) for throw in linked if throw.d20[:2] in counted}
    # An item's text may throw a d20 for anything, such as a number of days.
    linked = [
        throw
        for throw in linked
        if throw.d20[:2] not in drawn_again
        and (throw.kind() or throw.against or word(throw.roll.get("formula")) in formulas)
    ]
    left = Counter(
        throw.d20[:2]
        for throw in (*([] if has_spares else attached), *linked)
        if not throw.reason(follows=True) and (tests or throw.kind() or not flavor.reason_in(card.heading()))
    )
    return bool(left - counted)


def _draws_saves(card: Card) -> bool:
    """Whether midi-qol lists more saves than it attaches. One that fails by itself has no die."""
    html = card.message.html
    if "midi-qol-save-total" not in html:
        return False
    unthrown = sum(formula.strip().lstrip("-").isdigit() for formula in _SAVE_FORMULA.findall(html))
    own = (midi_qol.attack(card) or [None])[0]
    attached = sum(bool(active_d20s(roll)) for roll in card.rolls if roll is not own)
    return len(_SAVE_TOTAL.findall(html)) - unthrown > attached


def _faces(tests: list[D20Test], rolls: list[Json]) -> Counter[int]:
    """The faces that were counted, or that are in a roll which could be judged."""
    counted = Counter(dice.die for test in tests for dice in (test, test.other) if dice is not None)
    return counted | Counter(face for roll in rolls for face in active_d20s(roll))


def _draws_more(card: Card, tests: list[D20Test], rolls: list[Json]) -> bool:
    html = card.message.html
    drawn = _DRAWN.findall(html) if "d20" in html else []
    if not drawn or drawn == [str(test.die) for test in tests]:
        return False
    known = _faces(tests, rolls)
    for faces in markup.drawn_throws(html):
        if (face := next((face for face in faces if known[face]), None)) is None:
            return True
        known[face] -= 1
    return False


def _stores_more(card: Card, tests: list[D20Test], rolls: list[Json]) -> bool:
    """Whether the system or a module keeps d20s of which none is known. One that is known has been read."""
    for data in (card.message.system, *(card.message.flags or {}).values()):
        if data and "faces" in (text := str(data)):
            stored = _stored_faces(text)
            if stored and stored.isdisjoint(_faces(tests, rolls)):
                return True
    return False


def _stored_faces(text: str) -> set[int]:
    faces, of_d20 = set(), False
    for found in _STORED_FACE.finditer(text):
        if not found[1]:
            of_d20 = found[0] != "faces"
        elif of_d20:
            faces.add(int(found[1]))
    return faces


def _source(card: Card) -> str:
    system = card.system or "an unknown system"
    modules = (
        name
        for name, flags in (card.message.flags or {}).items()
        if name not in ("core", system) and (name in card.message.html or _STORED.search(str(flags)))
    )
    module = next(modules, None)
    return one_line(f"{system} with {module}" if module else system)
