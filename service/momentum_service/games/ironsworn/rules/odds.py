"""Exact chances, by ruling every way that the dice can fall."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import product

from msgspec import Struct

from momentum_service.games.ironsworn.rules.commands import Outcome, Which
from momentum_service.games.ironsworn.rules.dice import Dice, burn, ignore, reroll, why_no_burn, why_no_ignore
from momentum_service.games.ironsworn.rules.house_rules import IronswornRules
from momentum_service.games.ironsworn.rules.rulings import rule_dice
from momentum_service.ledger.ruleset import EffectiveEntry
from momentum_service.protocol.events import EDITION

D6, D10 = range(1, 7), range(1, 11)


class Odds(Struct, frozen=True):
    """The chance of each outcome, then averages."""

    strong_hit: Fraction
    weak_hit: Fraction
    miss: Fraction
    harm_dealt: Fraction
    harm_taken: Fraction
    momentum: Fraction  # the change
    spirit: Fraction


class Plan(Struct, frozen=True):
    """What the player does once they see the dice."""

    after: Outcome | None = None  # the outcome that they re-roll
    both: bool = False
    burns: bool = False  # whenever that improves the outcome


def rerolls(dice: Dice, which: Which) -> Iterator[Dice]:
    """Every way that a re-roll can fall, each as likely as the others."""
    for first, second in product(D10 if which[0] else [None], D10 if which[1] else [None]):
        yield reroll(dice, (first, second))


def chances(dice: Dice, which: Which) -> tuple[Fraction, Fraction]:
    """Of any hit and of a strong hit, by the re-rolled dice alone."""
    outcomes = [each.outcome for each in rerolls(dice, which)]
    hits = len(outcomes) - outcomes.count("miss")
    return Fraction(hits, len(outcomes)), Fraction(outcomes.count("strong_hit"), len(outcomes))


def odds(throws: Iterable[Dice], plan: Plan, rules: IronswornRules) -> Odds:
    """Over first throws that are all equally likely."""
    # Every first throw stands for a hundred endings, so that the sums stay whole numbers.
    totals, count = [0] * len(Odds.__struct_fields__), 0
    for dice in throws:
        endings = list(rerolls(dice, _to_reroll(dice, plan))) if dice.outcome == plan.after else [dice]
        for ending in endings:
            for index, value in enumerate(_tally(_rescued(ending, plan), rules)):
                totals[index] += value * (100 // len(endings))
        count += 100
    return Odds(*(Fraction(total, count) for total in totals))


def _to_reroll(dice: Dice, plan: Plan) -> Which:
    if plan.both or dice.outcome == "weak_hit":
        return dice.beaten
    first, second = dice.challenge
    return first >= second, first < second


def _rescued(dice: Dice, plan: Plan) -> Dice:
    """A player who may ignore a die that went against them does so."""
    lost = dice.rerolled[0] and not dice.beaten[0], dice.rerolled[1] and not dice.beaten[1]
    if not why_no_ignore(dice, lost):
        dice = ignore(dice, lost)
    return burn(dice) if plan.burns and not why_no_burn(dice) else dice


def _tally(dice: Dice, rules: IronswornRules) -> tuple[int, ...]:
    after, ruling = rule_dice(dice, EffectiveEntry("", "", dice.move, EDITION), rules)
    return (
        *(ruling.outcome == outcome for outcome in ("strong_hit", "weak_hit", "miss")),
        ruling.harm_dealt or 0,
        ruling.harm_taken or 0,
        ruling.after - ruling.before,
        after.spirit - dice.sheet.spirit,
    )
