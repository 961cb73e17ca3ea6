"""What a player may do, for which characters, and what has to wait for the GM's yes."""

from momentum_service.app.handler import Handler
from momentum_service.app.unit_of_work import UnitOfWork
from momentum_service.catalogue import say, to_say
from momentum_service.ledger import requests
from momentum_service.ledger.campaign import Campaign
from momentum_service.ledger.decide import refuse_if_retired
from momentum_service.protocol.cards import Notice, Offer, Who
from momentum_service.protocol.commands import Command
from momentum_service.protocol.events import Entry, RequestDeclined, RequestMade
from momentum_service.protocol.reading import as_stored
from momentum_service.protocol.replies import Ignored, Refusal, Reply
from momentum_service.protocol.shim_frames import Decline, Withdraw
from momentum_service.views.audience import ONLY_GM, Players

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
    try:
        if handler.request:
            return handler.request(work, command, player, typed)
        if player.id is not None or _is_own_withdrawal(campaign, command, player):
            reply = None
            for each in handler.unpack(campaign, command):
                campaign.ruleset.decide(each, players)  # so that a refusal has the players' names
                reply = handler.run(work, each)
            return reply
    except Refusal as refusal:
        raise players.refusal(refusal, character) from None
    ask_gm(work, character, command, player, typed)
    return None


def _is_own_withdrawal(campaign: Campaign, command: Command, player: Who) -> bool:
    """For someone known by name alone. Refuses to take back what was not asked under that name."""
    if not isinstance(command, Withdraw):
        return False
    askers = {requests.request_in(entry).player for entry in _waiting(campaign, command.character)}
    if askers - {Who(player.name)}:
        raise Refusal("forbidden", say("That is not your character."))
    return True


def log_request(
    work: UnitOfWork, character: str, command: Command, player: Who, typed: str, settled: bool = False
) -> Entry:
    sender, wanted = Who(player.name, player.id), as_stored(command)
    asked = RequestMade(character=character, player=sender, wanted=wanted, words=typed, settled=settled)
    return work.append(asked, routine=True)


def ask_gm(work: UnitOfWork, character: str, command: Command, player: Who, typed: str) -> None:
    """Logs a request that waits for the GM's yes, and tells its player so."""
    log_request(work, character, command, player, typed)
    back = Offer(say("Withdraw"), "withdraw")
    asked = say("The GM has been asked.")
    work.notices.append(Notice(asked, player=player, character=character, offers=(back,), request="waiting"))


def withdraw(work: UnitOfWork, command: Withdraw) -> None:
    """Closes the requests that wait for a character, and tells their player."""
    waiting = _waiting(work.campaign, command.character)
    if not waiting:
        raise Refusal("invalid", say("No request is waiting for the GM."))
    for entry in waiting:
        work.append(RequestDeclined(request=entry.id, withdrawn=True), routine=True)
    _tell_closed(work, waiting[-1], to_say("The request is withdrawn."))


def _waiting(campaign: Campaign, character: str) -> list[Entry]:
    who = campaign.party.who
    return [
        entry
        for entry in requests.recent(campaign, campaign.entries[-1].sent_at if campaign.entries else 0)
        if who(requests.request_in(entry).character) == who(character)
        and requests.is_waiting(campaign, entry.id)
    ]


def _tell_closed(work: UnitOfWork, asked: Entry, message: str) -> None:
    made = requests.request_in(asked)
    work.announce(
        lambda: [Notice(say(message), player=made.player, character=made.character, request="closed")]
    )


def decline(work: UnitOfWork, command: Decline) -> Ignored | None:
    """Closes a request that waits, and tells its player."""
    if not requests.is_waiting(work.campaign, command.request):
        return Ignored(id=work.id, reason=NOT_WAITING)
    work.append(RequestDeclined(request=command.request), routine=True)
    _tell_closed(work, work.campaign.find(command.request), DECLINED)
    return None
