"""One file for each character sheet. Each reads its own cards and returns None for any other."""

import re

from msgspec.structs import replace

from momentum_adapters.check_mark import MARKED
from momentum_adapters.readings import D20Test, Ignored, Reading
from momentum_adapters.roll20 import reasons
from momentum_adapters.roll20.announcements import announced_in
from momentum_adapters.roll20.message import Message
from momentum_adapters.roll20.sheets import (
    beacon,
    beyond20,
    dnd4e,
    dnd2014,
    dnd2024,
    generic,
    inline,
    ironsworn,
    knave,
    typed,
)

_SHEETS = (dnd2024, beacon, typed, ironsworn, dnd2014, dnd4e, knave, beyond20, generic)
_DRAWN_D20 = re.compile(r"Rolling [^=<>]{0,200}d20(?!\d)")  # the tooltip in a script's own HTML
_NAMED_D20 = re.compile(r"\b[12]?d20s?\b")


def read(message: Message) -> list[Reading]:
    if message.is_marked:
        return [message.ignored(MARKED)]
    if message.type == "hidden":
        return [message.ignored(reasons.HIDDEN)]
    if message.type == "api":
        return [message.ignored(reasons.SCRIPT)]
    beyond20.recover_dice(message)
    first, *rest = next(filter(None, (sheet.read(message) for sheet in _SHEETS)), None) or inline.read(
        message
    )
    if isinstance(first, Ignored):
        first = _with_miss(message, first)
    elif isinstance(first, D20Test) and any(
        roll.fault == reasons.IMPOSSIBLE for roll in message.inline.values()
    ):
        first = replace(first, unread=message.source)
    if isinstance(first, Ignored) or (isinstance(first, D20Test) and first.kind != "save"):
        first = replace(first, announces=announced_in(message))
    return [first, *rest]


def _with_miss(message: Message, ignored: Ignored) -> Ignored:
    """Names the sheet, if the message holds a d20 that was neither read nor knowingly left out."""
    if ignored.reason in (reasons.TALK, reasons.NO_D20) and _draws_d20(message):
        ignored = message.ignored(reasons.UNREAD)
    if ignored.reason == reasons.DAMAGE and _DRAWN_D20.search(message.text):
        return replace(ignored, unread=message.source)
    if ignored.reason not in (reasons.UNREAD, reasons.IMPOSSIBLE):
        return ignored
    return replace(ignored, unread=message.source)


def _draws_d20(message: Message) -> bool:
    if message.named is None or message.card is None:
        return bool(_DRAWN_D20.search(message.text))
    is_roll = message.card.css_first('[class*="total"], [class*="result"]')
    thrown = any(roll.d20s for roll in message.named.values())
    return thrown or bool(is_roll and _NAMED_D20.search(message.text))
