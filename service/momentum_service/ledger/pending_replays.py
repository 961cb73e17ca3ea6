"""Which rolls are waiting to be rolled again. This follows the log as sent: nothing reopens a wait."""

from typing import cast

from momentum_service.ledger.timeline import Timeline
from momentum_service.protocol.events import ReplayRequested, Rolled, SessionEnded

WAIT = 10 * 60 * 1000


def waiting(timeline: Timeline, now: int) -> list[tuple[int, int]]:
    """Each waiting roll with its replay, the oldest wait first."""
    log = timeline.log
    found: list[tuple[int, int]] = []
    replaced: set[int] = set()
    for replay in reversed(timeline.replays):
        if now - log[replay].sent_at >= WAIT or _session_ended(timeline, replay):
            break
        request = cast(ReplayRequested, log[replay].event)
        answers = (log[later].event for later in log.mentions.get(replay, ()))
        answered = {answer.answers for answer in answers if isinstance(answer, Rolled)}
        for roll in sorted((log.meant_by(replay, entry) for entry in request.rolls), reverse=True):
            over = request.with_roll or roll in replaced or log[roll].id in answered
            if not (over or log.was_undone(replay, replay) or log.was_undone(roll, replay)):
                found.append((roll, replay))
            replaced.add(roll)
    return found[::-1]


def wait_for(timeline: Timeline, roll: Rolled, now: int) -> tuple[int, int] | None:
    """The wait that this new roll answers."""
    who = timeline.roster.who
    for original, replay in waiting(timeline, now):
        old = timeline.rerolls.current(original)
        if who(old.character) == who(roll.character) and old.sort() == roll.sort():
            return original, replay
    return None


def _session_ended(timeline: Timeline, since: int) -> bool:
    for place in reversed(timeline.rulebook.places):
        if timeline.log.order.key(place) < timeline.log.order.key(since):
            break
        if isinstance(timeline.log[place].event, SessionEnded):
            return True
    return False
