"""Ironsworn and Starforged as the table sees them."""

from collections.abc import Iterator
from typing import Any

from momentum_adapters.readings import ActorState, IronswornMove
from momentum_service.app.game import GameCards
from momentum_service.app.unit_of_work import UnitOfWork
from momentum_service.games.ironsworn import card_text, handlers, meters, move_card, seats
from momentum_service.games.ironsworn.button_commands import Mark, Risk
from momentum_service.games.ironsworn.chat_commands import COMBAT_WORDS, WORDS
from momentum_service.games.ironsworn.measures import MEASURES
from momentum_service.games.ironsworn.rules import moves
from momentum_service.games.ironsworn.rules.house_rules import SwornRules
from momentum_service.games.ironsworn.rules.rulings import MoveRuling
from momentum_service.games.ironsworn.rules.sheet import SwornSheet
from momentum_service.ledger.campaign import Campaign
from momentum_service.ledger.change import Change
from momentum_service.ledger.ruleset import FoldResult
from momentum_service.protocol.cards import Button, Card, Effect, Seat
from momentum_service.protocol.commands import Command
from momentum_service.protocol.events import Entry, Event
from momentum_service.protocol.replies import Reply
from momentum_service.protocol.rulings import Ruling

RULE_LABELS = {
    "rewards": "Move rewards",
    "co_op": "No GM",
    "risky_strike_cost": "A Risky Strike costs momentum",
    "risky_strike_penalty": "A Risky Strike can backfire",
}


class SwornCards(GameCards):
    reading = IronswornMove
    systems = ("foundry-ironsworn",)
    vtt_fields = ("challenge", "action_die", "bonus", "progress", "outcome", "secret")
    commands = (Risk, Mark)
    words = WORDS
    rule_labels = RULE_LABELS
    measures = MEASURES
    players_words = ("+1", "set", "condition")
    players_menus = ("trade", "sheet")

    def describe(self, event: Event) -> str:
        return card_text.describe(event)

    def explain(self, ruling: Ruling, rules: SwornRules) -> str:
        harm = card_text.harm(ruling) if isinstance(ruling, MoveRuling) else []
        return " · ".join(filter(None, (*harm, card_text.explain(ruling.reasons + ruling.flags))))

    def card(self, campaign: Campaign, position: int, step: FoldResult) -> Card:
        return move_card.card(campaign, position, step)

    def redraw(self, campaign: Campaign, change: Change) -> Iterator[int]:
        """Only a character's latest move offers a burn or a re-roll."""
        for who, was in change.standings.items():
            now = campaign.standings.get(who)
            if now and now.sheet.latest != was.sheet.latest:
                yield from (campaign.log.positions[e] for e in (was.sheet.latest, now.sheet.latest) if e)

    def seat(self, character: str, name: str, sheet: SwornSheet, rules: SwornRules) -> Seat:
        return seats.seat(character, name, sheet, rules)

    def menu(self, campaign: Campaign, menu: str, about: str) -> list[Button]:
        if menu == "roll":
            return move_card.menu(campaign, about)
        if menu not in self.players_menus or not (sheet := campaign.sheet(about)):
            return []
        if menu == "trade":
            return seats.trade_menu(about, sheet)
        return seats.sheet_menu(about, sheet, campaign.rules)

    def effects(self, campaign: Campaign, change: Change) -> list[Effect]:
        return meters.effects(campaign, change)

    def perform(self, work: UnitOfWork, command: Command) -> Reply | None:
        return handlers.perform(work, command)

    def acts_for(self, campaign: Campaign, command: Command) -> str | None:
        return handlers.acts_for(campaign, command)

    def has_gm(self, rules: SwornRules) -> bool:
        return not rules.co_op

    def game_of(self, reading: IronswornMove) -> str | None:
        return reading.game

    def roll(self, campaign: Campaign, reading: IronswornMove) -> dict[str, Any]:
        return {
            "type": "move",
            "move": reading.move or moves.named(reading.label or "", reading.game or campaign.game.name),
            "meter": meters.meter_of(reading),
            **{name: getattr(reading, name) for name in self.vtt_fields},
        }

    def before_roll(self, work: UnitOfWork, reading: IronswornMove) -> None:
        meters.follow_card(work, reading)

    def after_roll(self, work: UnitOfWork, reading: IronswornMove, entry: Entry, new: bool) -> None:
        meters.follow_burn(work, reading, entry)

    def follow_sheet(self, work: UnitOfWork, state: ActorState) -> None:
        meters.follow_sheet(work, state)


class IronswornCards(SwornCards):
    words = WORDS | COMBAT_WORDS
