"""Notices a thrown d20 that no reader could make sense of, so that it is not missed in silence."""

import re

from msgspec.structs import replace

from momentum_adapters.foundry import inline, reasons
from momentum_adapters.foundry.card import Card
from momentum_adapters.foundry.dice import sizes_in
from momentum_adapters.foundry.values import one_line, word
from momentum_adapters.readings import Ignored, Reading

_STORED = re.compile(r"""faces(?:\\*["']|&quot;|%22)(?:: ?|%3A)20\b""")
_DRAWN = re.compile(r"""(?<=["' ])d20\b[^<>]{0,80}>\s{0,200}\d""")


def marked(readings: list[Reading], card: Card) -> list[Reading]:
    """Names the system, and the module where one shows, on an ignored message that holds such a d20."""
    first = readings[0]
    if not isinstance(first, Ignored) or not _is_miss(first.reason, card):
        return readings
    system = card.system or "an unknown system"
    modules = (
        name
        for name, flags in (card.message.flags or {}).items()
        if name not in ("core", system) and (name in card.message.html or _STORED.search(str(flags)))
    )
    module = next(modules, None)
    return [replace(first, unread=one_line(f"{system} with {module}" if module else system))]


def _is_miss(reason: str, card: Card) -> bool:
    if reason not in (reasons.NOT_A_ROLL, reasons.NO_D20):
        return reason == reasons.IMPOSSIBLE
    message = card.message
    rolls = (*card.rolls, *(each.roll for each in inline.rolls_in(message.html)))
    # A sum such as 3d20 is understood, unless its own class says that it is a test.
    if known := [roll for roll in rolls if 20 in sizes_in(roll)]:
        return any("d20" in word(roll.get("class")).lower() for roll in known)
    if "d20" in message.html and _DRAWN.search(message.html):
        return True
    return bool(_STORED.search(f"{message.html}{message.flags}{message.system}"))
