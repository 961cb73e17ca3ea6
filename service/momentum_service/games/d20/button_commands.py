"""What the GM's buttons send. Each becomes one or two of the ledger's commands."""

from momentum_service.games.d20.rules.commands import Roll, Verdict
from momentum_service.protocol.commands import Command
from momentum_service.protocol.limits import Id, Number, Text


class EnterRoll(Roll, frozen=True, kw_only=True, tag="enter_roll"):
    """A roll that the GM typed. Its DC is for its group or its fight too, as that of a `Settle` is."""


class Settle(Command, frozen=True, kw_only=True, tag="settle"):
    """A verdict for one roll, or a DC for it and for its group or its fight."""

    target: Id
    dc: Number | None = None
    verdict: Verdict | None = None
    reason: Text | None = None

    def __post_init__(self) -> None:
        if (self.dc is None) == (self.verdict is None):
            raise ValueError("Give either 'dc' or 'verdict'")


class AddToTotal(Command, frozen=True, kw_only=True, tag="add_to_total"):
    target: Id
    by: Number
    reason: Text | None = None


class ApplyExhaustion(Command, frozen=True, kw_only=True, tag="apply_exhaustion"):
    """Puts the exhaustion that momentum caused onto the VTT's sheet."""

    character: Id
