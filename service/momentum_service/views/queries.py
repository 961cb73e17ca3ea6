"""Questions that shims ask. They store nothing."""

from collections.abc import Callable, Iterator
from typing import Any

from momentum_service.app.permissions import only_gm
from momentum_service.ledger.campaign import Campaign
from momentum_service.protocol.cards import Card, Party
from momentum_service.protocol.requests import AskCards, AskMenu, AskParty, Query
from momentum_service.views import roll_cards
from momentum_service.views.menus import menu
from momentum_service.views.party import party_now

# Each takes the campaign, the query, and whether the GM is asking.
Question = tuple[type[Query], Callable[[Campaign, Any, bool], object]]


def _cards(campaign: Campaign, query: AskCards, gm: bool) -> dict[str, list[Card]]:
    def may_see(position: int) -> bool:
        return gm or not roll_cards.is_secret_try(campaign, position)

    asked = (position for entry in query.entries for position in _rolls(campaign, entry))
    subjects = dict.fromkeys(roll_cards.subject(campaign, position) for position in filter(may_see, asked))
    cards = [
        card if gm else roll_cards.for_players(campaign, position, card)
        for position in subjects
        if gm or roll_cards.is_public(campaign.step(position))
        for card in roll_cards.cards(campaign, position)
        if may_see(campaign.log.positions[card.entry])
    ]
    return {"cards": cards}


def _rolls(campaign: Campaign, entry: str) -> Iterator[int]:
    """The entry, and the further rolls of its message."""
    count, position = 1, campaign.log.positions.get(entry)
    while position:
        yield position
        count += 1
        position = campaign.log.positions.get(f"{entry}:{count}")


def _party(campaign: Campaign, query: AskParty, gm: bool) -> Party:
    return party_now(campaign, gm)


def _menu(campaign: Campaign, query: AskMenu, gm: bool) -> object:
    only_gm(gm or query.menu in campaign.game.display.players_menus)
    return {"buttons": menu(campaign, query.menu, query.about or "")}


QUESTIONS: dict[str, Question] = {
    "cards": (AskCards, _cards),
    "party": (AskParty, _party),
    "menu": (AskMenu, _menu),
}
