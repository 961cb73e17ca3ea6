"""The d20 game's own events."""

from typing import Any, Self

from msgspec.structs import replace

from momentum_service.games.d20.rules.commands import Dice, Kind, Verdict
from momentum_service.protocol.events import Event, Personal, RollCalled, Rolled


class RollMade(Rolled, frozen=True, kw_only=True, tag="RollMade"):
    command = "roll"
    dice = ("die", "total")
    internal = (*Rolled.internal, "replaces_total", "replaces_latest", "shares_dc", "called_guess")

    kind: Kind
    die: int
    total: int
    dc: int | None = None
    verdict: Verdict | None = None
    shares_dc: bool = False  # the GM typed its DC, which later rolls of its group take too
    bare: bool = False
    other: Dice | None = None
    save: str | None = None  # what the VTT says that a save was made with
    replaces_total: int | None = None  # it is the VTT's re-roll of a roll that the log did not have
    replaces_latest: bool = False  # likewise, where only the label says of which roll
    called_guess: int | None = None  # a call's DC, for a roll with no label; never stored

    def sort(self) -> str:
        return self.kind

    def target(self) -> dict[str, Any]:
        return {} if self.dc is None and self.verdict is None else {"dc": self.dc, "verdict": self.verdict}

    def under(self, call: RollCalled) -> Self:
        if self.target():
            return self
        return replace(self, dc=call.dc) if self.label else replace(self, called_guess=call.dc)

    def may_be_opposed(self) -> bool:
        return self.kind == "check" and not self.target()


class RollReplayed(RollMade, frozen=True, kw_only=True, tag="RollReplayed"):
    pass


class DcAnnounced(Event, frozen=True, kw_only=True, tag="DcAnnounced"):
    """A card that everyone saw gave the DC for the saves that follow it."""

    command = "announce"
    listed = False

    save: str
    dc: int


class MomentumBurned(Personal, frozen=True, kw_only=True, tag="MomentumBurned"):
    command = "burn"
    dc: int | None = None
    label: str | None = None
    kind: Kind | None = None


class ExhaustionSet(Personal, frozen=True, kw_only=True, tag="ExhaustionSet"):
    command = "exhaustion"
    level: int
