"""What a player is told beyond a card: the rule, where a score came from, and what a recap counts."""

from functools import partial

from momentum_service.catalogue import listed, say, say_count, to_say
from momentum_service.games.d20.rules.events import RollMade
from momentum_service.games.d20.rules.house_rules import D20Rules
from momentum_service.games.d20.rules.rulings import BY_MARGIN, failing_die, without_guesses
from momentum_service.games.d20.rules.sheet import MINIMUM, D20Sheet, fit
from momentum_service.games.d20.rules.terms import term
from momentum_service.ledger.ruleset import FoldResult
from momentum_service.protocol.rulings import Ruling
from momentum_service.views.display import Highlight, Source

NATURALS = Source(to_say("{amount} from naturals"))
MARGINS = Source(to_say("{amount} from margins"))
GUESSES = Source(to_say("{amount} from guessed DCs"), to_say("against a guessed DC"))


def source(step: FoldResult, ruling: Ruling) -> Source:
    if not set(BY_MARGIN).intersection(ruling.reasons):
        return NATURALS
    facts = without_guesses(ruling, step.effective, step.rules).reasons
    return MARGINS if set(BY_MARGIN).intersection(facts) else GUESSES


def _shows(face: int, ruling: Ruling, thrown: RollMade | None) -> bool:
    return thrown.die == face if thrown else f"natural_{face}" in ruling.reasons


HIGHLIGHTS = (
    Highlight(partial(_shows, 20), lambda n: say_count("{count:,} natural 20", "{count:,} natural 20s", n)),
    Highlight(partial(_shows, 1), lambda n: say_count("{count:,} natural 1", "{count:,} natural 1s", n)),
    Highlight(
        lambda ruling, _: "low_momentum" in ruling.reasons,
        lambda n: say_count("{count:,} low-momentum failure", "{count:,} low-momentum failures", n),
        named=True,
    ),
)


def rule(rules: D20Rules) -> list[str]:
    new = fit(D20Sheet(momentum=rules.start, reset=rules.reset, maximum=rules.maximum), rules)
    lines = [
        say(
            "Momentum starts at {start}, and runs from {minimum} to {maximum}."
            " Your attacks, saves and checks move it.",
            start=new.momentum,
            minimum=MINIMUM,
            maximum=new.maximum,
        ),
        say(
            "Beat the DC by {margin} or more for +1, and miss it by {margin} or more for −1."
            " A DC that nobody gave may be guessed.",
            margin=rules.margin,
        ),
        say("A natural 20 is +2 instead, and a natural 1 is −2, whatever the DC.")
        if rules.naturals == "always"
        else say("With that margin, a natural 20 is +2 instead, and a natural 1 is −2."),
        say(
            "With {score} or more, you may burn momentum in place of a roll whose DC is lower"
            " than your score. You succeed, and your score becomes {reset}.",
            score=max(rules.burn_from, new.reset + 1) if rules.burn_above_reset else rules.burn_from,
            reset=new.reset,
        ),
    ]
    example = min(rules.low_below - 1, 19)
    if example >= MINIMUM:
        lines.append(
            say(
                "Below {low}, one face of your d20 always fails: 20 less your score,"
                " which is {die} at a score of {score}.",
                low=rules.low_below,
                die=failing_die(example, rules),
                score=example,
            )
        )
    lines.append(say("A loss at {minimum} gives a level of exhaustion.", minimum=MINIMUM))
    return lines + _conditions(new, rules)


def _conditions(new: D20Sheet, rules: D20Rules) -> list[str]:
    maximum = min(rules.maximum_floor, new.maximum)
    reset = min(rules.reset_floor, new.reset, maximum)
    if (maximum, reset) == (new.maximum, new.reset):
        return []
    lines = [
        say(
            "Each harmful condition takes 1 off your maximum and off your score after a burn,"
            " down to {maximum} and {reset}.",
            maximum=maximum,
            reset=reset,
        )
    ]
    if ignored := list(map(term, rules.ignored_conditions)):
        lines.append(say("These conditions do not count: {conditions}.", conditions=listed(ignored)))
    return lines
