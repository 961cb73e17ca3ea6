"""The d20 game's own commands."""

from typing import Annotated, Literal

from msgspec import UNSET, Meta, Struct, UnsetType

from momentum_service.protocol.commands import Amend, Command
from momentum_service.protocol.limits import Id, Name, Number

Kind = Literal["attack", "save", "check"]
Verdict = Literal["well_above", "above", "below", "well_below"]
Die = Annotated[int, Meta(ge=1, le=20)]
MAX_EXHAUSTION = 6


class Dice(Struct, frozen=True, forbid_unknown_fields=True, gc=False):
    die: Die
    total: Number


def one_target(dc: object, verdict: object) -> None:
    if isinstance(dc, int) and isinstance(verdict, str):
        raise ValueError("Give either 'dc' or 'verdict', not both")


class Roll(Command, frozen=True, kw_only=True, tag="roll"):
    character: Id
    kind: Kind
    die: Die
    total: Number
    dc: Number | None = None
    verdict: Verdict | None = None
    secret: bool = False
    npc: bool = False
    bare: bool = False
    label: Annotated[str, Meta(max_length=500)] | None = None
    other: Dice | None = None
    called: Name | None = None

    def __post_init__(self) -> None:
        one_target(self.dc, self.verdict)


class Burn(Command, frozen=True, kw_only=True, tag="burn"):
    character: Id
    dc: Number | None = None
    momentum: Number | None = None  # the burn is refused at any other score
    label: Name | None = None  # what it is for
    kind: Kind | None = None


class CallRoll(Command, frozen=True, kw_only=True, tag="call"):
    label: Name
    dc: Number | None = None  # none: it is among the words of `label`


class SetExhaustion(Command, frozen=True, kw_only=True, tag="exhaustion"):
    character: Id
    level: Annotated[int, Meta(ge=0, le=MAX_EXHAUSTION)]


class AmendRoll(Amend, frozen=True, kw_only=True, tag="amend"):
    dc: Number | UnsetType | None = UNSET
    verdict: Verdict | UnsetType | None = UNSET
    die: Die | UnsetType = UNSET
    total: Number | UnsetType = UNSET

    def __post_init__(self) -> None:
        one_target(self.dc, self.verdict)
