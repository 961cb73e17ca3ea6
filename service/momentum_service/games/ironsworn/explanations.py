"""What a player is told beyond a card: the rule, what a burn bought, and what a recap counts."""

from typing import cast

from momentum_service.catalogue import say, say_count
from momentum_service.games.ironsworn.rules.events import MoveMade
from momentum_service.games.ironsworn.rules.house_rules import IronswornRules, SwornRules
from momentum_service.games.ironsworn.rules.moves import name_of
from momentum_service.games.ironsworn.rules.rulings import MoveRuling
from momentum_service.games.ironsworn.rules.sheet import MAXIMUM, MINIMUM, RESET
from momentum_service.games.ironsworn.rules.terms import term
from momentum_service.ledger.ruleset import FoldResult
from momentum_service.protocol.rulings import Ruling
from momentum_service.views.display import Highlight
from momentum_service.views.text import signed

HIGHLIGHTS = (
    Highlight(
        lambda ruling, _: isinstance(ruling, MoveRuling) and ruling.match,
        lambda n: say_count("{count:,} match", "{count:,} matches", n),
    ),
    Highlight(
        lambda ruling, _: "cancelled" in ruling.reasons,
        lambda n: say_count("{count:,} cancelled action die", "{count:,} cancelled action dice", n),
        named=True,
    ),
    Highlight(
        lambda ruling, _: "setback" in ruling.reasons,
        lambda n: say_count("{count:,} setback", "{count:,} setbacks", n),
    ),
)


def bought(step: FoldResult, ruling: Ruling) -> str:
    move, outcome = cast(MoveMade, step.effective.event).move, term(ruling.outcome)
    if not move:
        return say("a {outcome}", outcome=outcome)
    return say("a {outcome} on {move}", outcome=outcome, move=name_of(move))


def rule(rules: SwornRules) -> list[str]:
    lines = [
        say(
            "Momentum starts at {start}, and runs from {minimum} to {maximum}.",
            start=signed(RESET),
            minimum=signed(MINIMUM),
            maximum=signed(MAXIMUM),
        ),
        say("A move pays its momentum by itself, once you have made any choice that it offers.")
        if rules.rewards == "auto"
        else say("When a move gives or takes momentum, you change your own meter."),
        say(
            "After an action roll you may burn momentum, to beat each challenge die that is lower than it."
            " It then resets to {reset}.",
            reset=signed(RESET),
        ),
        say(
            "If an asset lets you re-roll dice, use the move's card or the command 'reroll', before any burn."
        ),
        say("Below 0, an action die that matches your momentum counts as 0."),
        say("Harm or stress that your health or spirit cannot absorb comes off momentum."),
        say("A loss past {minimum} means that you Face a Setback.", minimum=signed(MINIMUM)),
        say("Each debility takes 1 off your maximum, and 1 off your reset, down to 0."),
    ]
    if isinstance(rules, IronswornRules) and rules.combat_options:
        lines += [
            say(
                "Trading Blows, declared before a Strike or Clash: a hit deals +1 harm,"
                " and you take half of the foe's harm, rounded up."
            ),
            say(
                "Risky Strike, declared before a Strike: after a hit you may re-roll the challenge dice"
                " that you beat, for +1 harm each if it still hits."
            ),
        ]
        if rules.risky_strike_cost:
            lines.append(say("Each die that a Risky Strike re-rolls costs 1 momentum."))
        if rules.risky_strike_penalty:
            lines.append(say("A re-rolled die that you do not beat gives −1 harm instead."))
    return lines
