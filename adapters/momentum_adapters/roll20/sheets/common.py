"""What the sheets' readers share."""

import re
from collections.abc import Iterable, Sequence

from msgspec.structs import replace
from selectolax.lexbor import LexborNode

from momentum_adapters.readings import D20Test, Ignored, Reading
from momentum_adapters.roll20 import reasons, targets
from momentum_adapters.roll20.dice import Roll
from momentum_adapters.roll20.limits import MAX_BONUS, MAX_TESTS
from momentum_adapters.roll20.markup import text_of
from momentum_adapters.roll20.message import Message, squeezed
from momentum_adapters.roll20.words import Purpose, is_initiative, save_in

_D20 = re.compile(r"[\s{(]*[12]?d20(?![\d;])", re.I)  # Roll20 throws no die for "1d20;"


def no_test(message: Message, rolls: Iterable[Roll]) -> Ignored:
    """Why none of these rolls is a d20 test."""
    rolls = list(rolls)
    if any(len(roll.d20s) > 1 for roll in rolls):
        return message.ignored(reasons.SEVERAL_D20S)
    if fault := next((roll.fault for roll in rolls if roll.fault), None):
        return message.ignored(fault)
    if any(roll.d20s or (not roll.sides and _D20.match(roll.formula)) for roll in rolls):
        return message.ignored(reasons.UNREAD)
    return message.ignored(reasons.NO_D20 if rolls else reasons.TALK)


def tested(
    message: Message,
    roll: Roll,
    purpose: Purpose,
    character: str | None = None,
    *,
    npc: bool = False,
    other: Roll | None = None,
    extra: int = 0,
    beside: Sequence[str] = (),
) -> D20Test | Ignored:
    """A d20 roll as its words describe it. Outside a card, a roll with no words is bare.

    `beside` has the texts that may give its DC, nearest first.
    """
    if purpose.ignored:
        return message.ignored(purpose.ignored)
    if "&{tracker" in roll.formula or (purpose.label is None and is_initiative(roll.formula)):
        return message.ignored(reasons.INITIATIVE)
    if targets.is_under(message, roll, purpose.kind, beside):
        return message.ignored(reasons.ROLL_UNDER)
    dc = targets.dc_of(message, purpose.kind, beside) or purpose.dc
    return message.test(
        roll,
        message.speaker(character, npc=npc),
        purpose.kind,
        purpose.label,
        dc=dc,
        save=save_in(purpose.label) if purpose.kind == "save" else None,
        other=other,
        extra=extra,
        bare=purpose == Purpose() and not (message.template or dc),
    )


def with_total(roll: Roll, total: int) -> Roll:
    """The roll with the total that a Beacon card draws, which adds bonuses that were not rolled with it."""
    fault = reasons.IMPOSSIBLE if abs(total - roll.total) > MAX_BONUS else roll.fault
    return replace(roll, total=total, fault=fault)


def chosen(
    first: Roll, second: Roll | None, *, advantage: bool, disadvantage: bool
) -> tuple[Roll, Roll | None]:
    """The roll that counts, and the other if the card does not say which does."""
    if second is None or advantage == disadvantage:
        return first, second
    return (max if advantage else min)(first, second, key=lambda roll: roll.total), None


def greyed(card: LexborNode) -> str:
    """The inline rolls that a card greys, because advantage or disadvantage left them out."""
    return " ".join(node.text() for node in card.css(".sheet-grey"))


def numbered(message: Message, readings: Sequence[D20Test | Ignored]) -> list[Reading]:
    """The tests of a message that may hold several, each with an id of its own."""
    tests = [reading for reading in readings if isinstance(reading, D20Test)]
    if len(tests) > MAX_TESTS:
        return [message.ignored(reasons.TOO_MANY)]
    if not tests:
        return [readings[0] if readings else no_test(message, message.inline.values())]
    return [replace(test, id=f"{test.id}:{n}") if n > 1 else test for n, test in enumerate(tests, 1)]


def default_card(message: Message) -> tuple[str, list[tuple[str, str]]]:
    """The title and rows of Roll20's own template, which draws every field that it is given."""
    if message.card is None:
        return message.fields.get("name", ""), [row for row in message.fields.items() if row[0] != "name"]
    rows = [[squeezed(cell.text()) for cell in row.iter()] for row in message.card.css("tr")]
    return text_of(message.card, "caption"), [(row[0], " ".join(row[1:])) for row in rows if row]
