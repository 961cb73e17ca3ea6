"""Ironsworn's own commands."""

from typing import Annotated, Literal

from msgspec import UNSET, Meta, UnsetType

from momentum_service.protocol.commands import Amend, Command, Condition
from momentum_service.protocol.limits import Id, Name, Number

Outcome = Literal["miss", "weak_hit", "strong_hit"]  # by the number of dice beaten
Rank = Literal["troublesome", "dangerous", "formidable", "extreme", "epic"]  # by the harm that a foe deals
Ability = Literal[
    "master_at_trading_blows_1",
    "master_at_trading_blows_2",
    "master_at_trading_blows_3",
    "risky_striker_1",
    "risky_striker_2",
    "risky_striker_3",
]
TrackName = Literal["health", "spirit"]
Which = tuple[bool, bool]  # of the two challenge dice
NEITHER: Which = (False, False)

D6 = Annotated[int, Meta(ge=1, le=6)]
D10 = Annotated[int, Meta(ge=1, le=10)]
Bonus = Annotated[int, Meta(ge=-200, le=200)]
Progress = Annotated[int, Meta(ge=0, le=10)]
Harm = Annotated[int, Meta(ge=0, le=20)]
Track = Annotated[int, Meta(ge=0, le=5)]
ResetBonus = Annotated[int, Meta(ge=-2, le=8)]


class Move(Command, frozen=True, kw_only=True, tag="move"):
    character: Id
    challenge: tuple[D10, D10]
    action_die: D6 | None = None
    bonus: Bonus | None = None
    progress: Progress | None = None
    move: Name | None = None
    harm: Harm | None = None
    trade_blows: Rank | None = None
    risky_strike: bool = False
    outcome: Outcome | None = None  # set by hand, whatever the dice say
    meter: Number | None = None  # the momentum that the VTT's card went by
    secret: bool = False
    npc: bool = False
    label: Annotated[str, Meta(max_length=500)] | None = None
    called: Name | None = None

    def __post_init__(self) -> None:
        if self.progress is not None and (self.action_die, self.bonus) != (None, None):
            raise ValueError("A move has either 'progress', or 'action_die' and 'bonus', and not both")
        if self.progress is None and None in (self.action_die, self.bonus):
            raise ValueError("A move needs 'action_die' and 'bonus', or else 'progress'")


class Reroll(Command, frozen=True, kw_only=True, tag="reroll"):
    target: Id
    challenge: tuple[D10 | None, D10 | None]
    ignore: Which = NEITHER
    asset: bool = False  # an asset allows it, so it is no Risky Strike
    action_die: D6 | None = None

    def __post_init__(self) -> None:
        if self.action_die and not self.asset:
            raise ValueError("Only a re-roll with 'asset' takes an 'action_die'")
        if self.asset and any(self.ignore):
            raise ValueError("A re-roll with 'asset' takes no 'ignore'")


class Ignore(Command, frozen=True, kw_only=True, tag="ignore"):
    """Ignores a re-rolled die after seeing it."""

    target: Id
    dice: Which


class Burn(Command, frozen=True, kw_only=True, tag="burn"):
    character: Id
    target: Id | None = None


class Choose(Command, frozen=True, kw_only=True, tag="choose"):
    target: Id
    options: Annotated[tuple[Number, ...], Meta(max_length=20)]


class Declare(Command, frozen=True, kw_only=True, tag="declare"):
    """An option that is left out stays as it was declared; null or false takes it back."""

    character: Id
    trade_blows: Rank | UnsetType | None = UNSET
    risky_strike: bool | UnsetType = UNSET

    def __post_init__(self) -> None:
        if self.trade_blows is UNSET and self.risky_strike is UNSET:
            raise ValueError("A declaration needs 'trade_blows' or 'risky_strike'")


class SetSheet(Command, frozen=True, kw_only=True, tag="sheet"):
    character: Id
    health: Track | UnsetType = UNSET
    spirit: Track | UnsetType = UNSET
    abilities: Annotated[tuple[Ability, ...], Meta(max_length=20)] | UnsetType = UNSET
    reset_bonus: ResetBonus | UnsetType = UNSET
    harm: Harm | UnsetType = UNSET

    def __post_init__(self) -> None:
        if {self.health, self.spirit, self.abilities, self.reset_bonus, self.harm} == {UNSET}:
            raise ValueError("Give at least one of 'health', 'spirit', 'abilities', 'reset_bonus' and 'harm'")


class Mark(Command, frozen=True, kw_only=True, tag="mark"):
    """Moves health or spirit. A loss that it cannot absorb comes off momentum."""

    character: Id
    track: TrackName
    by: Number


class Debility(Condition, frozen=True, kw_only=True, tag="condition"):
    custom: bool = False


class AmendMove(Amend, frozen=True, kw_only=True, tag="amend"):
    challenge: tuple[D10, D10] | UnsetType = UNSET
    action_die: D6 | UnsetType = UNSET
    bonus: Bonus | UnsetType = UNSET
    progress: Progress | UnsetType = UNSET
    move: Name | UnsetType | None = UNSET
    harm: Harm | UnsetType = UNSET
    outcome: Outcome | UnsetType | None = UNSET
