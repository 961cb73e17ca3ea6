"""Notices a thrown d20 that no reader could make sense of, so that it is not missed in silence."""

import re

from msgspec.structs import replace

from momentum_adapters.foundry import inline, reasons
from momentum_adapters.foundry.card import Card
from momentum_adapters.foundry.dice import is_impossible, sizes_in
from momentum_adapters.foundry.values import Json, one_line, word
from momentum_adapters.readings import D20Test, Ignored, Reading

_STORED = re.compile(r"""faces(?:\\*["']|&quot;|%22)(?:: ?|%3A)20\b""")
_DRAWN = re.compile(r"""(?<=["' ])d20\b[^<>]{0,80}>\s{0,200}\d""")


def marked(readings: list[Reading], card: Card) -> list[Reading]:
    """The rolls among the readings, or else the first reason why there are none.

    If the message holds such a d20, the first of them names the system, and the module where one shows.
    """
    ignored = [reading for reading in readings if isinstance(reading, Ignored)]
    first, *rest = [reading for reading in readings if not isinstance(reading, Ignored)] or ignored[:1]
    if isinstance(first, Ignored):
        if _is_miss(first.reason, card):
            first = replace(first, unread=_source(card))
    elif isinstance(first, D20Test) and (
        any(each.reason == reasons.IMPOSSIBLE for each in ignored) or _has_impossible_roll(card)
    ):
        first = replace(first, unread=_source(card))
    return [first, *rest]


def _rolls(card: Card) -> list[Json]:
    return [*card.rolls, *(each.roll for each in inline.rolls_in(card.message.html))]


def _has_impossible_roll(card: Card) -> bool:
    rolls = _rolls(card)
    return len(rolls) > 1 and any(map(is_impossible, rolls))


def _source(card: Card) -> str:
    system = card.system or "an unknown system"
    modules = (
        name
        for name, flags in (card.message.flags or {}).items()
        if name not in ("core", system) and (name in card.message.html or _STORED.search(str(flags)))
    )
    module = next(modules, None)
    return one_line(f"{system} with {module}" if module else system)


def _is_miss(reason: str, card: Card) -> bool:
    if reason not in (reasons.NOT_A_ROLL, reasons.NO_D20):
        return reason == reasons.IMPOSSIBLE
    message = card.message
    # A sum such as 3d20 is understood, unless its own class says that it is a test.
    if known := [roll for roll in _rolls(card) if 20 in sizes_in(roll)]:
        return any("d20" in word(roll.get("class")).lower() for roll in known)
    if "d20" in message.html and _DRAWN.search(message.html):
        return True
    return bool(_STORED.search(f"{message.html}{message.flags}{message.system}"))
