"""What a player may do, for which characters, and what has to wait for the GM's yes."""

from typing import Any

import msgspec
from msgspec.structs import replace

from momentum_service.app.handler import Handler
from momentum_service.app.unit_of_work import UnitOfWork
from momentum_service.ledger.campaign import Campaign
from momentum_service.protocol.cards import Button, Card, Notice, Who
from momentum_service.protocol.commands import Command
from momentum_service.protocol.replies import BURN_NOT_ALLOWED, Noted, Refusal, Reply
from momentum_service.views.audience import ONLY_GM, Players, Secrecy

DECLINED = "The GM says: not this time."


def as_player(campaign: Campaign, who: Who | None) -> Who | None:
    """The sender, unless they may do all that a GM may."""
    runs_table = who is None or who.gm or (who.id is not None and not campaign.rules.has_gm)
    return None if runs_table else who


def characters_of(campaign: Campaign, player: Who) -> set[str]:
    """Those that the VTT says they own, that they have rolled as, or that the GM has given them."""
    rolled_as = (character for who, character in campaign.rolled_as if who == player.id)
    given = (character for character, players in campaign.roster.players.items() if player.id in players)
    return set(map(campaign.who, (*player.owns, *rolled_as, *given)))


def run_for_player(
    work: UnitOfWork, handler: Handler, command: Command, player: Who, fields: dict[str, Any], typed: str
) -> Reply | None:
    """Runs a command that is the player's to send, or asks the GM. `fields` and `typed` are as it was sent.

    Someone known by name alone always has to ask. A refusal holds only what players may know.
    """
    campaign, players = work.campaign, Players(work.campaign)
    owned = handler.owner(campaign, command)
    if owned is None:
        raise Refusal("forbidden", ONLY_GM)
    character = campaign.who(owned)
    if player.id is not None and character not in characters_of(campaign, player):
        raise Refusal("forbidden", "That is not your character.")
    try:
        if not handler.question and player.id is not None:
            campaign.game.ruleset.decide(command, players)  # so that a refusal has the players' names
            return handler.run(work, command)
        request = handler.question(campaign, command) if handler.question else None
    except Refusal as refusal:
        if refusal.code != BURN_NOT_ALLOWED or players.may_see(Secrecy.SCORES):
            raise
        no_score = f"{players.name(character)} cannot burn momentum now, and only the GM sees the scores."
        raise Refusal(refusal.code, no_score) from None
    if request is None:
        question = f"Someone called {player.name} asks, for {campaign.name(character)}: {typed}"
        request = Card("", gm_line=question, buttons=(Button("Allow", "gm", fields),))
    elif player.id is None:
        request = replace(request, gm_line=f"{request.gm_line} Sent by someone called {player.name}.")
    return _ask_gm(work, replace(request, character=character, name=campaign.name(character)), player)


def _ask_gm(work: UnitOfWork, request: Card, who: Who) -> Noted:
    no = {"type": "decline", "player": msgspec.to_builtins(who), "text": DECLINED}
    buttons = (*(replace(button, approves=who) for button in request.buttons), Button("No", "gm", no))
    request = replace(request, entry=work.id or "", buttons=buttons)
    return Noted(id=work.id, request=request, notices=(Notice("The GM has been asked.", player=who),))
