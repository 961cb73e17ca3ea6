"""Which of the GM's calls for a roll are open, and who has used each."""

from collections.abc import Iterator
from itertools import takewhile
from typing import cast

from momentum_service.ledger.campaign import Campaign
from momentum_service.ledger.pending_replays import session_ended
from momentum_service.protocol.events import Entry, RollCalled

OPEN_FOR = 2 * 60 * 1000  # milliseconds


def recent(campaign: Campaign, moment: int) -> Iterator[Entry]:
    """The calls whose time had not run out at this moment, newest first. They may be undone, or later."""
    calls = map(campaign.__getitem__, reversed(campaign.timeline.roll_calls))
    return takewhile(lambda call: moment - call.sent_at < OPEN_FOR, calls)


def open_at(campaign: Campaign, moment: int) -> list[Entry]:
    """The calls that were open at this moment, and have not been undone or ended since, newest first."""
    if not campaign.timeline.roll_calls:
        return []
    return [
        call
        for call in recent(campaign, moment)
        if call.sent_at <= moment
        and not (campaign.log.is_undone(call.position) or session_ended(campaign.timeline, call.position))
    ]


def call_in(entry: Entry) -> RollCalled:
    return cast(RollCalled, entry.event)


def takers(campaign: Campaign, call: str) -> dict[int, str]:
    """The characters whose rolls and burns took the call with this id and count, by position."""
    steps = campaign.rulings.steps(campaign.timeline.takers.get(call, ()))
    return {position: step.effective.character for position, step in steps}
