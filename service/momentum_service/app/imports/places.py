"""Where an import's rolls go in the order of play: each before the first play that came after it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec import UNSET

from momentum_adapters.readings import AnnouncedDc, RollReading
from momentum_service.ledger.campaign import Campaign
from momentum_service.ledger.log import BREAK
from momentum_service.protocol import events

Item = RollReading | AnnouncedDc


class Bookmark(NamedTuple):
    """How far the search has come. A chat keeps its own order, even where a sender's clock was wrong."""

    passed: int = 0  # a position
    time: int = 0


def is_known(campaign: Campaign, item: Item) -> bool:
    """Whether the import can skip an item: the log has it already, or would not log it."""
    if isinstance(item, AnnouncedDc):
        return not item.public or bool(campaign.log.position_of(item.entry_id))
    return bool(campaign.log.position_of(item.id))


def next_logged(campaign: Campaign, items: Sequence[Item]) -> dict[int, int]:
    """By an item's index: the position of the chat's next roll that the log has. It settles a tie in time."""
    found, following = {}, 0
    for index in reversed(range(len(items))):
        if following:
            found[index] = following
        following = campaign.log.position_of(items[index].id) or following
    return found


def places(
    campaign: Campaign, items: Mapping[int, Item], logged: Mapping[int, int], bookmark: Bookmark
) -> tuple[dict[int, tuple[int, int]], Bookmark]:
    """For each item, given by its index: the position that it goes before, or 0 at the end, and its time."""
    passed, time = bookmark
    ahead = campaign.order.after(passed)
    place, found = next(ahead, 0), {}
    for index, item in items.items():
        time = max(time, item.made_at or 0)
        while place and place != logged.get(index) and not (time and _came_after(campaign, place, time)):
            passed, place = place, next(ahead, 0)
        found[index] = place, time
    return found, Bookmark(passed, time)


def _came_after(campaign: Campaign, position: int, time: int) -> bool:
    """Whether an imported roll belongs before this entry.

    It does before a later roll or change of score, and before the end of its own session.
    """
    entry = campaign[position]
    event, made_at = entry.event, entry.played_at
    if not entry.part_of and made_at - entry.sent_at > BREAK:
        made_at = entry.sent_at  # its sender's clock was ahead
    if made_at <= time or campaign.imports.is_taken_back(position):
        return False
    match event:
        case events.SessionEnded():
            return made_at - time < BREAK
        case events.RulesChanged():
            return event.scoped  # another import's, for the roll that follows it
        case events.CharacterDescribed():
            return event.retired is not UNSET
        case events.CharacterSeen() | events.HeardLive() | events.MessageSeen() | events.ImportFinished():
            return False
    return isinstance(event, (events.Personal, events.FollowUp)) or not event.listed
