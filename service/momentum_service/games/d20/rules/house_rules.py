"""The readings on which tables disagree, and the rule's numbers."""

from typing import Annotated, Literal, Self

from msgspec import Meta
from msgspec.structs import replace

from momentum_service.catalogue import to_say
from momentum_service.ledger.ruleset import HouseRules
from momentum_service.protocol.limits import MAX_TARGETS, Name, Number

Score = Annotated[int, Meta(ge=1, le=100)]


class D20Rules(HouseRules, frozen=True, kw_only=True):
    passing = ("paused", "fight_dc")

    default_dc: Annotated[Number | None, Meta(description="The usual DC, for rolls that have no other.")] = (
        None
    )
    fight_dc: Annotated[
        Number | None, Meta(description="The AC for attacks that have none, until the fight or session ends.")
    ] = None
    estimate_dcs: Annotated[
        bool, Meta(description="A roll with no DC takes one from the play around it, before the usual DC.")
    ] = False
    paused: Annotated[bool, Meta(description="Rolls are logged and change nothing.")] = False
    naturals: Annotated[
        Literal["always", "with_margin"],
        Meta(description="Whether a 20 or a 1 always moves two points, or only with a wide margin too."),
    ] = "always"
    contest_dc: Annotated[
        Literal["total", "die"],
        Meta(description="Whether a contest is against the other's total or bare d20."),
    ] = "total"
    burn_above_reset: Annotated[
        bool, Meta(description="A burn needs a score above the reset value, so it always costs something.")
    ] = False
    secret_rolls: Annotated[
        Literal["hold", "count"], Meta(description="Whether a blind roll waits for the GM or counts at once.")
    ] = "hold"
    bare_rolls: Annotated[
        Literal["count", "ignore"],
        Meta(description="Whether a typed d20 counts by itself, or only once it is given a DC."),
    ] = "count"
    ignored_conditions: Annotated[
        tuple[Name, ...],
        Meta(max_length=MAX_TARGETS, description="Conditions that lower neither the reset nor the maximum."),
    ] = ()
    start: Annotated[Score, Meta(description="A new character's score.")] = 12
    reset: Annotated[Score, Meta(description="The score after a burn, before conditions.")] = 12
    reset_floor: Annotated[Score, Meta(description="Conditions lower the reset no further than this.")] = 10
    maximum: Annotated[Score, Meta(description="The highest score, before conditions.")] = 20
    maximum_floor: Annotated[
        Score, Meta(description="Conditions lower the maximum no further than this.")
    ] = 18
    margin: Annotated[Score, Meta(description="Beating or missing a DC by this much moves the score.")] = 5
    low_below: Annotated[Score, Meta(description="Below this score, one face of the d20 always fails.")] = 10
    burn_from: Annotated[Score, Meta(description="The lowest score that can be burned.")] = 11

    @property
    def holds_secret_rolls(self) -> bool:
        return self.secret_rolls == "hold"

    def after_session(self) -> Self:
        return replace(self, fight_dc=None)


RULE_LABELS = {
    "default_dc": to_say("Usual DC"),
    "fight_dc": to_say("This fight's AC"),
    "estimate_dcs": to_say("Estimate missing DCs"),
    "paused": to_say("Paused"),
    "naturals": to_say("Natural 20s and 1s"),
    "contest_dc": to_say("Contests"),
    "burn_above_reset": to_say("A burn must cost something"),
    "secret_rolls": to_say("Blind rolls"),
    "bare_rolls": to_say("Typed d20s"),
    "ignored_conditions": to_say("Conditions that do not count"),
    "start": to_say("Starting score"),
    "reset": to_say("Reset"),
    "maximum": to_say("Maximum"),
    "margin": to_say("Margin"),
    "reset_floor": to_say("Lowest reset"),
    "maximum_floor": to_say("Lowest maximum"),
    "low_below": to_say("Low momentum"),
    "burn_from": to_say("Lowest burn"),
}
