"""Ironsworn's own events."""

from typing import TypeGuard

from msgspec import UNSET, UnsetType

from momentum_service.games.ironsworn.rules.commands import NEITHER, Ability, Outcome, Rank, TrackName, Which
from momentum_service.games.ironsworn.rules.move_names import ANOTHER, name_of
from momentum_service.protocol.events import Event, FollowUp, MomentumAdjusted, Personal, Rolled

CLICKED = "the sheet's meter"  # an adjustment's stored reason


def is_click(event: Event) -> TypeGuard[MomentumAdjusted]:
    """Whether it records that a person moved the momentum on the VTT's own sheet."""
    return isinstance(event, MomentumAdjusted) and event.reason == CLICKED


class MoveMade(Rolled, frozen=True, kw_only=True, tag="MoveMade"):
    command = "move"
    dice = ("challenge", "action_die", "bonus", "progress", "outcome")

    challenge: tuple[int, int]
    action_die: int | None = None
    bonus: int | None = None
    progress: int | None = None
    move: str | None = None
    harm: int | None = None
    trade_blows: Rank | None = None
    risky_strike: bool = False
    outcome: Outcome | None = None
    meter: int | None = None

    def sort(self) -> str:
        return "action" if self.progress is None else "progress"

    def purpose(self) -> str | None:
        return self.label if self.move in (None, ANOTHER) else name_of(self.move or "")


class MoveReplayed(MoveMade, frozen=True, kw_only=True, tag="MoveReplayed"):
    pass


class DiceRerolled(FollowUp, frozen=True, kw_only=True, tag="DiceRerolled"):
    command = "reroll"
    goes_with_dice = True

    challenge: tuple[int | None, int | None]
    ignore: Which = NEITHER
    asset: bool = False
    action_die: int | None = None


class DiceIgnored(FollowUp, frozen=True, kw_only=True, tag="DiceIgnored"):
    command = "ignore"
    goes_with_dice = True

    dice: Which


class MoveBurned(FollowUp, frozen=True, kw_only=True, tag="MoveBurned"):
    command = "burn"
    character: str
    clicked: int = 0  # what the player did to the VTT's meter between the roll and the burn


class OptionsChosen(FollowUp, frozen=True, kw_only=True, tag="OptionsChosen"):
    command = "choose"
    options: tuple[int, ...]
    # What was on offer: the choice lapses while either is otherwise.
    move: str
    outcome: Outcome


class OptionsDeclared(Personal, frozen=True, kw_only=True, tag="OptionsDeclared"):
    command = "declare"
    trade_blows: Rank | UnsetType | None = UNSET
    risky_strike: bool | UnsetType = UNSET


class TrackMarked(Personal, frozen=True, kw_only=True, tag="TrackMarked"):
    command = "mark"
    track: TrackName
    by: int


class SheetSet(Personal, frozen=True, kw_only=True, tag="SheetSet"):
    command = "sheet"
    told_by_sheet = True
    health: int | UnsetType = UNSET
    spirit: int | UnsetType = UNSET
    abilities: tuple[Ability, ...] | UnsetType = UNSET
    reset_bonus: int | UnsetType = UNSET
    harm: int | UnsetType = UNSET
    from_sheet: bool = False  # the VTT's sheet has these values already
