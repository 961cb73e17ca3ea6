"""What a move's final dice do to the character."""

from typing import cast

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from momentum_service.catalogue import say
from momentum_service.games.ironsworn.rules import combat
from momentum_service.games.ironsworn.rules.commands import Rank
from momentum_service.games.ironsworn.rules.dice import Dice, is_braced, is_cancelled, settled
from momentum_service.games.ironsworn.rules.events import MoveMade, OptionsChosen
from momentum_service.games.ironsworn.rules.house_rules import IronswornRules, SwornRules
from momentum_service.games.ironsworn.rules.moves import FIGHT_BOUNDS, reward
from momentum_service.games.ironsworn.rules.moves.reward import NOTHING, Option, Reward
from momentum_service.games.ironsworn.rules.sheet import MINIMUM, SwornSheet, marked, sheet_before
from momentum_service.games.ironsworn.rules.terms import term
from momentum_service.ledger.ruleset import EffectiveEntry, FoldResult
from momentum_service.ledger.seen import Seen
from momentum_service.protocol.events import FollowUp
from momentum_service.protocol.rulings import HELD, Ruling

MOST_TO_CHOOSE = 10  # older choices stay on their cards


class MoveRuling(Ruling, frozen=True):
    score: int
    match: bool
    setback: int  # the loss past the minimum, for the player to pay
    harm_dealt: int | UnsetType = UNSET  # these two for a Strike or Clash
    harm_taken: int | UnsetType = UNSET


def dice_of(step: FoldResult) -> Dice:
    return settled(cast(MoveMade, step.effective.event), sheet_before(step), step.effective.follow_ups)


def chosen(dice: Dice, follow_ups: tuple[FollowUp, ...]) -> tuple[int, ...]:
    """The latest choice that was made for this outcome."""
    offer = dice.move.move, dice.outcome
    choices = (
        s for s in reversed(follow_ups) if isinstance(s, OptionsChosen) and (s.move, s.outcome) == offer
    )
    return next((choice.options for choice in choices), ())


def offer_of(dice: Dice, effective: EffectiveEntry, rules: SwornRules) -> Reward:
    """A move's reward. Where players click their own rewards in, a choice matters only if it deals harm."""
    offer = reward(dice.move, dice.outcome, effective.edition)
    return offer if rules.rewards == "auto" or any(option.harm for option in offer.options) else NOTHING


def why_not_open(option: Option, sheet: SwornSheet) -> str | None:
    if option.unless in sheet.conditions:
        return say(
            "A character who is {debility} cannot take {option}.",
            debility=term(option.unless),
            option=say(option.label),
        )
    if option.needs and not getattr(sheet, option.needs):
        return say(
            "At 0 {track}, this move cannot give {option}.",
            track=term(option.needs),
            option=say(option.label),
        )
    return None


def _allowed(change: int, barred: bool) -> int:
    """What a character may gain: no health while wounded, and no spirit while shaken."""
    return min(change, 0) if barred else change


def _foe_after(dice: Dice, effective: EffectiveEntry) -> Rank | None:
    """The foe that the party panel remembers. Everyone sees that, so a whispered move leaves it as it is."""
    if effective.seen < Seen.RELEASED:
        return dice.sheet.foe
    if dice.move.move in FIGHT_BOUNDS:
        return dice.sheet.trade_blows
    return dice.move.trade_blows or dice.sheet.foe


def rule_move(
    sheet: SwornSheet, move: MoveMade, effective: EffectiveEntry, rules: SwornRules
) -> tuple[SwornSheet, MoveRuling]:
    dice = settled(move, sheet, effective.follow_ups)
    if not effective.held:
        return rule_dice(dice, effective, rules)
    match, before = dice.challenge[0] == dice.challenge[1], sheet.momentum
    return sheet, MoveRuling(
        effective.entry, effective.character, HELD, before, before, (), (), dice.score, match, 0
    )


def rule_dice(dice: Dice, effective: EffectiveEntry, rules: SwornRules) -> tuple[SwornSheet, MoveRuling]:
    move, sheet, outcome = dice.move, dice.sheet, dice.outcome
    offer = offer_of(dice, effective, rules)
    options = [offer.options[index] for index in chosen(dice, effective.follow_ups)] if offer.options else []
    changes, blows, health, spirit = {}, None, 0, 0
    if rules.rewards == "auto":
        changes["reward" if offer.momentum > 0 else "cost"] = offer.momentum
        changes["choice"] = sum(option.momentum for option in options)
        if effective.edition > 1:
            health = _allowed(sum(option.health for option in options), "wounded" in sheet.conditions)
            spirit = _allowed(sum(option.spirit for option in options), "shaken" in sheet.conditions)
    if isinstance(rules, IronswornRules):
        if move.move in combat.BLOWS:
            blows = combat.blows(dice, rules, sum(option.harm for option in options))
        changes |= combat.momentum_of(dice, blows.taken if blows else 0, rules)

    taken = blows.taken if blows else 0
    health, changes["out_of_health"] = marked(sheet.health, health - taken)
    spirit, changes["out_of_spirit"] = marked(sheet.spirit, spirit - sum(dice.ignored))
    # The party panel is everyone's, so a whispered move's choice waits only on its card.
    waits = len(options) < offer.pick and effective.edition > 1 and effective.seen >= Seen.RELEASED
    total = (sheet.reset if dice.burned else sheet.momentum) + sum(changes.values())
    after = replace(
        sheet,
        momentum=max(MINIMUM, min(total, sheet.maximum)),
        health=health,
        spirit=spirit,
        trade_blows=None if blows else sheet.trade_blows,
        foe=_foe_after(dice, effective),
        risky_strike=sheet.risky_strike and not blows,
        braced=taken > 0 and "master_at_trading_blows_3" in sheet.abilities,
        latest=effective.entry,
        to_choose=(*sheet.to_choose, effective.entry)[-MOST_TO_CHOOSE:] if waits else sheet.to_choose,
    )
    reasons = {
        "cancelled": is_cancelled(move, sheet),
        "master_at_trading_blows_3": is_braced(move, sheet),
        "rerolled": any(dice.rerolled),
        "asset_reroll": dice.by_asset,
        "ignored": any(dice.ignored),
        "burned": dice.burned,
        "traded_blows": taken,
        **changes,
        "at_maximum": total > sheet.maximum,
        "setback": total < MINIMUM,
    }
    return after, MoveRuling(
        effective.entry,
        effective.character,
        outcome,
        sheet.momentum,
        after.momentum,
        tuple(reason for reason, applies in reasons.items() if applies),
        dice.flags,
        dice.score,
        dice.challenge[0] == dice.challenge[1],
        max(0, MINIMUM - total),
        blows.dealt if blows else UNSET,
        blows.taken if blows else UNSET,
    )
