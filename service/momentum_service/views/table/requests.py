"""Players' requests as the GM sees them, worded anew from the present scores."""

from typing import cast

from msgspec.structs import replace

from momentum_service.catalogue import say
from momentum_service.ledger import requests
from momentum_service.ledger.campaign import Campaign
from momentum_service.protocol.cards import Button, Card
from momentum_service.protocol.commands import (
    Command,
)
from momentum_service.protocol.events import Entry
from momentum_service.protocol.replies import Refusal
from momentum_service.protocol.shim_frames import Decline
from momentum_service.views.audience import Audience
from momentum_service.views.display import display_of


def request_cards(audience: Audience) -> tuple[Card, ...]:
    """A card for each request that waits, oldest first. Only the GM gets any."""
    campaign = audience.campaign
    recent = requests.recent(campaign, audience.now) if audience.is_gm else ()
    return tuple(_card(campaign, entry) for entry in recent if requests.is_waiting(campaign, entry.id))


def _card(campaign: Campaign, entry: Entry) -> Card:
    request = requests.request_in(entry)
    player, character = request.player, campaign.party.who(request.character)
    name = campaign.party.name(character)
    yes: Button | None
    if wording := display_of(campaign).request_wordings.get(request.wanted["type"]):
        try:
            line, yes = wording(campaign, entry)
        except Refusal as refusal:
            line = say("{name} asked to burn, and no longer can. {why}", name=name, why=refusal.message)
            yes = None
        if player.id is None:
            line = say("{request} Sent by someone called {player}.", request=line, player=player.name)
    else:
        line = say(
            "Someone called {player} asks, for {name}: {words}",
            player=player.name,
            name=name,
            words=request.words,
        )
        yes = Button(say("Allow"), "gm", cast(Command, request.wanted))  # stored as JSON, and sent as it is
    no = Button(say("No"), "gm", Decline(request=entry.id))
    buttons = (replace(yes, approves=player), no) if yes else (no,)
    return Card(entry.id, character, name, gm_line=line, buttons=buttons)
