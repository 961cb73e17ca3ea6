"""Harm, with Trading Blows and Risky Strike by Ronwise Gamgee."""

from typing import get_args

from msgspec import Struct

from momentum_service.games.ironsworn.rules.commands import Rank
from momentum_service.games.ironsworn.rules.dice import Dice
from momentum_service.games.ironsworn.rules.house_rules import IronswornRules
from momentum_service.games.ironsworn.rules.moves import CLASH, STRIKE
from momentum_service.games.ironsworn.rules.sheet import SwornSheet

RANKS: tuple[Rank, ...] = get_args(Rank)
BLOWS = (STRIKE, CLASH)


class Blows(Struct, frozen=True, gc=False):
    dealt: int = 0
    taken: int = 0  # by the trade alone


def harm_in_trade(foe: Rank, sheet: SwornSheet) -> int:
    half = (RANKS.index(foe) + 2) // 2
    return max(1, half - ("master_at_trading_blows_1" in sheet.abilities))


def blows(dice: Dice, rules: IronswornRules, opening: int) -> Blows:
    """Of a Strike or Clash. `opening` is the harm that the move's own choice adds."""
    move, sheet = dice.move, dice.sheet
    if dice.outcome == "miss":
        return Blows()
    foe = move.trade_blows or sheet.trade_blows
    dealt = (sheet.harm if move.harm is None else move.harm) + opening + (foe is not None)
    dealt += move.move == STRIKE and dice.outcome == "strong_hit"
    for rerolled, beaten in zip(dice.rerolled, dice.beaten, strict=True):
        if rerolled:
            dealt += -1 if rules.risky_strike_penalty and not beaten else 1
    return Blows(max(0, dealt), harm_in_trade(foe, sheet) if foe else 0)


def momentum_of(dice: Dice, taken: int, rules: IronswornRules) -> dict[str, int]:
    """What the two options do to momentum, by reason."""
    sheet, rerolled = dice.sheet, sum(dice.rerolled)
    return {
        "master_at_trading_blows_2": taken > 0 and "master_at_trading_blows_2" in sheet.abilities,
        "risky_striker_2": rerolled > 0 and "risky_striker_2" in sheet.abilities,
        "risky_strike_cost": -rerolled * rules.risky_strike_cost,
    }
