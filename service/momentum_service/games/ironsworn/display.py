"""Ironsworn and Starforged as the table sees them."""

from collections.abc import Iterator
from dataclasses import dataclass

from momentum_service.catalogue import say
from momentum_service.games.ironsworn import asset_rerolls, card_text, explanations, meters, move_card, seats
from momentum_service.games.ironsworn.rules.house_rules import SwornRules, has_options
from momentum_service.games.ironsworn.rules.rulings import MoveRuling
from momentum_service.games.ironsworn.rules.sheet import SwornSheet
from momentum_service.ledger.campaign import Campaign
from momentum_service.ledger.change import Change
from momentum_service.protocol.rulings import Ruling
from momentum_service.views.display import Display, Highlight, Menu

MENUS = {
    "roll": Menu(move_card.menu),
    "reroll": Menu(asset_rerolls.menu, for_players=True),
    "trade": Menu(seats.trade_menu, for_players=True),
    "suffer": Menu(seats.suffer_menu, for_players=True),
    "choices": Menu(seats.choices_menu, for_players=True),
    "sheet": Menu(seats.sheet_menu, for_players=True),
}


@dataclass(frozen=True, kw_only=True)
class SwornDisplay(Display):
    highlights: tuple[Highlight, ...] = explanations.HIGHLIGHTS
    has_condition_buttons: bool = True

    describe = staticmethod(card_text.describe)
    card = staticmethod(move_card.card)
    seat = staticmethod(seats.seat)
    rule = staticmethod(explanations.rule)
    bought = staticmethod(explanations.bought)
    effects = staticmethod(meters.effects)

    def explain(self, ruling: Ruling, rules: SwornRules) -> str:
        harm = card_text.harm(ruling) if isinstance(ruling, MoveRuling) else []
        return " · ".join(filter(None, (*harm, card_text.explain(ruling.reasons + ruling.flags))))

    def thresholds(self, rules: SwornRules) -> tuple[int, ...]:
        return (0,)

    def facts(self, sheet: SwornSheet) -> dict[str, str]:
        return {
            "health": say("health {health}", health=sheet.health),
            "spirit": say("spirit {spirit}", spirit=sheet.spirit),
        }

    def redraw(self, campaign: Campaign, change: Change) -> Iterator[int]:
        """Each character's former and new latest move, since only the latest offers a burn or a re-roll."""
        switched = has_options(change.rules) != has_options(campaign.rules)
        for who, was in change.states.items():
            now = campaign.states.get(who)
            if now and (now.sheet.latest != was.sheet.latest or switched):
                yield from (campaign.log.position_of(e) for e in (was.sheet.latest, now.sheet.latest) if e)
