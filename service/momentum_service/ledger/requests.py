"""Which of the players' requests still wait for the GM. They are in the log, so they outlast a restart."""

from bisect import bisect_right
from typing import cast

from momentum_service.ledger.campaign import Campaign
from momentum_service.protocol.events import Entry, Personal, RequestDeclined, RequestMade

DECISION = "answer:"  # plus a request's id is the id of the GM's yes or no, so only one can count
SHOWN_FOR = 10 * 60 * 1000
REACH = 1000  # entries searched; a table makes fewer in `SHOWN_FOR`, even with twenty versions of each card


def recent(campaign: Campaign, now: int) -> list[Entry]:
    """The requests of the last ten minutes, decided or not, oldest first."""
    if not (made := campaign.timeline.requests):
        return []
    latest = map(campaign.__getitem__, made[bisect_right(made, campaign.version - REACH) :])
    return [entry for entry in latest if now - entry.sent_at < SHOWN_FOR]


def is_waiting(campaign: Campaign, request_id: str) -> bool:
    """Whether a request still waits for the GM.

    It stops waiting once it is allowed, declined or undone, once the same type of command is done or asked
    again for its character, and once that character leaves the party.
    """
    position = campaign.log.position_of(request_id)
    if not (position and isinstance(campaign[position].event, RequestMade)) or campaign.log.is_undone(
        position
    ):
        return False
    if campaign.log.position_of(DECISION + request_id) or any(campaign.log.naming(position, RequestDeclined)):
        return False
    character = campaign.party.who(request_in(campaign[position]).character)
    if campaign.party.is_retired(character) or campaign.roster.is_npc(character, False):
        return False
    asked = _about(campaign, campaign[position])
    return all(_about(campaign, later) != asked for later in campaign.entries[position:])


def request_in(entry: Entry) -> RequestMade:
    return cast(RequestMade, entry.event)


def _about(campaign: Campaign, entry: Entry) -> tuple[str, str] | None:
    """The character, and the type of command that the entry is or asks for."""
    match event := entry.event:
        case RequestMade():
            return campaign.party.who(event.character), event.wanted["type"]
        case Personal():
            return campaign.party.who(event.character), event.command
    return None
