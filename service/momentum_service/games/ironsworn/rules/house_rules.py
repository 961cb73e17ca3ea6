"""What a table may decide for itself."""

from typing import Annotated, Literal

from msgspec import Meta

from momentum_service.catalogue import to_say
from momentum_service.ledger.ruleset import HouseRules


class SwornRules(HouseRules, frozen=True, kw_only=True):
    """Those of both games."""

    rewards: Annotated[
        Literal["auto", "manual"],
        Meta(description="Whether a move pays its momentum by itself, or players click their own meters."),
    ] = "auto"
    co_op: Annotated[
        bool, Meta(description="There is no GM: every player may type every command, undo included.")
    ] = False

    @property
    def has_gm(self) -> bool:
        return not self.co_op


class IronswornRules(SwornRules, frozen=True, kw_only=True):
    """The combat options need harm points, which Starforged does not have."""

    combat_options: Annotated[
        bool, Meta(description="Players may declare Trading Blows and Risky Strike.")
    ] = True
    risky_strike_cost: Annotated[
        bool, Meta(description="Each die that a Risky Strike re-rolls costs 1 momentum.")
    ] = False
    risky_strike_penalty: Annotated[
        bool, Meta(description="A re-rolled die that is not beaten gives -1 harm in place of +1.")
    ] = False


def has_options(rules: SwornRules) -> bool:
    """Whether this table plays with Trading Blows and Risky Strike."""
    return isinstance(rules, IronswornRules) and rules.combat_options


RULE_LABELS = {
    "rewards": to_say("Move rewards"),
    "co_op": to_say("No GM"),
    "combat_options": to_say("Trading Blows and Risky Strike"),
    "risky_strike_cost": to_say("A Risky Strike costs momentum"),
    "risky_strike_penalty": to_say("A Risky Strike can backfire"),
}
