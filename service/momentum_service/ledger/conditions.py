"""Conditions are a set of names, the same way in every game."""

from typing import TypeVar

from msgspec.structs import replace

from momentum_service.ledger.ruleset import Sheet
from momentum_service.protocol.events import ConditionAdded, ConditionRemoved

S = TypeVar("S", bound=Sheet)


def plain(name: str) -> str:
    """A condition's name as a sheet holds it."""
    return name.strip().casefold()


def with_condition(sheet: S, event: ConditionAdded | ConditionRemoved) -> S:
    """The sheet with the event's condition added or removed. Its limits are left to the game."""
    name = plain(event.name)
    held, from_sheet = set(sheet.conditions) - {name}, set(sheet.from_sheet)
    if isinstance(event, ConditionRemoved):
        from_sheet.discard(name)
    else:
        held.add(name)
        if event.from_sheet:
            from_sheet.add(name)
    return replace(sheet, conditions=tuple(sorted(held)), from_sheet=tuple(sorted(from_sheet)))
