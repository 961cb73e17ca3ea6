"""A character's score and its limits."""

from msgspec.structs import replace

from momentum_service.games.d20.rules.house_rules import D20Rules
from momentum_service.ledger.conditions import plain
from momentum_service.ledger.ruleset import Sheet
from momentum_service.protocol.rulings import Character

MINIMUM = 1


class D20Sheet(Sheet, frozen=True, kw_only=True):
    bookkeeping = (*Sheet.bookkeeping, "exhaustion_set", "exhaustion_spared")

    exhaustion: int = 0
    exhaustion_set: int = 0  # as the GM or the VTT last gave it; the rest came from momentum
    exhaustion_spared: int = 0  # the levels that imported rolls would have caused


class D20Character(Character, frozen=True):
    exhaustion: int


def fit(sheet: D20Sheet, rules: D20Rules) -> D20Sheet:
    burdens = {*sheet.conditions, "exhaustion"} if sheet.exhaustion else set(sheet.conditions)
    count = len(burdens.difference(map(plain, rules.ignored_conditions)))
    maximum = _lowered(rules.maximum, count, rules.maximum_floor)
    reset = min(maximum, _lowered(rules.reset, count, rules.reset_floor))
    momentum = max(MINIMUM, min(sheet.momentum, maximum))
    if (momentum, reset, maximum) == (sheet.momentum, sheet.reset, sheet.maximum):
        return sheet
    return replace(sheet, momentum=momentum, reset=reset, maximum=maximum)


def _lowered(value: int, burdens: int, floor: int) -> int:
    # A table that sets the value below its floor means the value.
    return max(value - burdens, min(floor, value))
