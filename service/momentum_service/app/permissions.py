"""What a player may do, for which characters, and what has to wait for the GM's yes."""

from momentum_service.app.handler import Handler
from momentum_service.app.unit_of_work import UnitOfWork
from momentum_service.catalogue import say, to_say
from momentum_service.ledger import requests
from momentum_service.ledger.campaign import Campaign
from momentum_service.ledger.decide import refuse_if_retired
from momentum_service.protocol.cards import Notice, Who
from momentum_service.protocol.commands import Command, type_of
from momentum_service.protocol.events import RequestDeclined, RequestMade
from momentum_service.protocol.reading import as_stored
from momentum_service.protocol.replies import Ignored, Refusal, Reply
from momentum_service.protocol.requests import Decline
from momentum_service.views.audience import ONLY_GM, Players
from momentum_service.views.display import display_of

DECLINED = to_say("The GM says: not this time.")
NOT_WAITING = "that request no longer waits"


def as_player(campaign: Campaign, who: Who | None) -> Who | None:
    """The sender, unless they may do all that a GM may."""
    runs_table = who is None or who.gm or (who.id is not None and not campaign.rules.has_gm)
    return None if runs_table else who


def characters_of(campaign: Campaign, player: Who) -> set[str]:
    """Those that the VTT says they own, that they have rolled as, or that the GM has given them."""
    rolled_as = (character for who, character in campaign.vtt.rolled_as if who == player.id)
    given = (character for character, players in campaign.roster.players.items() if player.id in players)
    return set(map(campaign.party.who, (*player.owns, *rolled_as, *given)))


def run_for_player(
    work: UnitOfWork, handler: Handler, command: Command, player: Who, typed: str
) -> Reply | None:
    """Runs a command that is the player's to send, or asks the GM. `typed` is how they put it.

    Someone known by name alone always has to ask. A refusal holds only what players may know.
    """
    campaign, players = work.campaign, Players(work.campaign)
    owned = handler.owner(campaign, command)
    if owned is None:
        raise Refusal("forbidden", say(ONLY_GM))
    character = campaign.party.who(owned)
    if player.id is not None and character not in characters_of(campaign, player):
        raise Refusal("forbidden", say("That is not your character."))
    refuse_if_retired(campaign, character)
    question = display_of(campaign).questions.get(type_of(command))
    try:
        if question:
            question(campaign, character)  # so that the GM is not asked for what cannot be done
        elif player.id is not None:
            reply = None
            for each in handler.unpack(campaign, command):
                campaign.ruleset.decide(each, players)  # so that a refusal has the players' names
                reply = handler.run(work, each)
            return reply
    except Refusal as refusal:
        raise players.refusal(refusal, character) from None
    sender = Who(player.name, player.id)
    work.append(
        RequestMade(character=character, player=sender, wanted=as_stored(command), words=typed), routine=True
    )
    work.notices.append(Notice(say("The GM has been asked."), player=player))
    return None


def decline(work: UnitOfWork, command: Decline) -> Ignored | None:
    """Closes a request that waits, and tells its player."""
    if not requests.is_waiting(work.campaign, command.request):
        return Ignored(id=work.id, reason=NOT_WAITING)
    work.append(RequestDeclined(request=command.request), routine=True)
    player = requests.request_in(work.campaign.find(command.request)).player
    work.notices.append(Notice(say(DECLINED), player=player))
    return None
