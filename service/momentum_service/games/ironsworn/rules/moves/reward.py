"""The shape of the move table. A choice is stored by its index, so options never change places."""

from msgspec import Struct

from momentum_service.catalogue import to_say
from momentum_service.games.ironsworn.rules.commands import Outcome, TrackName


class Option(Struct, frozen=True):
    label: str  # a message of the catalogue
    momentum: int = 0
    harm: int = 0  # dealt
    health: int = 0
    spirit: int = 0
    needs: TrackName | None = None  # above 0
    unless: str | None = None  # a debility that rules it out
    only_momentum: bool = False  # so its amount says it all


class Reward(Struct, frozen=True):
    momentum: int = 0  # paid by itself
    options: tuple[Option, ...] = ()
    pick: int = 0


NOTHING = Reward()
Rewards = dict[Outcome, Reward]


def just_momentum(amount: int) -> Option:
    return Option(to_say("Momentum"), amount, only_momentum=True)


def choose(*options: Option, pick: int = 1, momentum: int = 0) -> Reward:
    return Reward(momentum, options, pick)


def pays(strong: Reward | int = 0, weak: Reward | int = 0, miss: Reward | int = 0) -> Rewards:
    """A bare number is that much momentum, with no choice."""
    given: dict[Outcome, Reward | int] = {"strong_hit": strong, "weak_hit": weak, "miss": miss}
    return {outcome: Reward(each) if isinstance(each, int) else each for outcome, each in given.items()}
