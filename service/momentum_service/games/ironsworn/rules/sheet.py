"""A character's momentum, its limits, and what else a move needs to know."""

from msgspec.structs import replace

from momentum_service.games.ironsworn.rules.commands import Ability, Rank
from momentum_service.ledger.ruleset import FoldResult, Sheet
from momentum_service.protocol.rulings import Character

MINIMUM, RESET, MAXIMUM = -6, 2, 10
FULL = 5  # health or spirit

_MISFORTUNES = ("wounded", "shaken", "unprepared")
DEBILITIES = {
    "ironsworn": (*_MISFORTUNES, "encumbered", "maimed", "corrupted", "cursed", "tormented"),
    "starforged": (
        *_MISFORTUNES,
        *("permanently harmed", "traumatized", "doomed", "tormented", "indebted", "battered", "cursed"),
    ),
}


class SwornSheet(Sheet, frozen=True, kw_only=True):
    bookkeeping = (*Sheet.bookkeeping, "latest", "to_choose", "foe")

    health: int = FULL
    spirit: int = FULL
    abilities: tuple[Ability, ...] = ()
    reset_bonus: int = 0
    harm: int = 2  # with a deadly weapon
    trade_blows: Rank | None = None  # declared for the next Strike or Clash
    foe: Rank | None = None  # the rank last declared in this fight
    risky_strike: bool = False
    braced: bool = False  # +1 on the next move, if that is Endure Harm
    latest: str | None = None  # the entry of the latest move that counts
    to_choose: tuple[str, ...] = ()  # the entries of the last few moves that wait for a choice


class SwornCharacter(Character, frozen=True):
    health: int
    spirit: int
    abilities: tuple[Ability, ...]
    reset_bonus: int


NEW = SwornSheet(momentum=RESET, reset=RESET, maximum=MAXIMUM)


def fit(sheet: SwornSheet) -> SwornSheet:
    debilities = len(sheet.conditions)
    maximum = max(MINIMUM, MAXIMUM - debilities)
    reset = min(maximum, max(0, max(0, RESET - debilities) + sheet.reset_bonus))
    momentum = max(MINIMUM, min(sheet.momentum, maximum))
    if (momentum, reset, maximum) == (sheet.momentum, sheet.reset, sheet.maximum):
        return sheet
    return replace(sheet, momentum=momentum, reset=reset, maximum=maximum)


def marked(level: int, by: int) -> tuple[int, int]:
    """Health or spirit after a change, and what the loss that it cannot absorb does to momentum."""
    return max(0, min(level + by, FULL)), min(0, level + by)


def sheet_before(step: FoldResult) -> SwornSheet:
    sheet: SwornSheet = step.before.sheet if step.before else NEW
    return sheet
