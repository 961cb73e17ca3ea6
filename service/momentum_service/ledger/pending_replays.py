"""Which replays and contests wait for dice. This follows the log as sent: nothing reopens a wait."""

from typing import cast

from momentum_service.ledger.timeline import Timeline
from momentum_service.protocol.events import ReplayRequested, Rolled, SessionEnded

WAIT = 10 * 60 * 1000
ANY_NPC = "an-npc"  # the character of a roll of real dice that was made for the other side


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
    who, current = timeline.roster.who, timeline.rerolls.current
    alike = [wait for wait in waiting(timeline, now) if _is_alike(current(wait[0]), roll)]
    found = [wait for wait in alike if who(current(wait[0]).character) == who(roll.character)]
    if not found and roll.npc and roll.character == ANY_NPC:
        found = [wait for wait in alike if _is_npc(timeline, wait[0])]
        found += [wait for wait in reversed(alike) if _lacks_an_npc(timeline, wait[1])]
    return next(iter(found), None)


def _is_alike(old: Rolled, new: Rolled) -> bool:
    """A roll with no label, such as a typed one, may be for anything."""
    labels = {" ".join(roll.label.casefold().split()) for roll in (old, new) if roll.label}
    return old.sort() == new.sort() and len(labels) < 2


def _is_npc(timeline: Timeline, position: int) -> bool:
    roll = timeline.rerolls.current(position)
    return timeline.roster.is_npc(roll.character, roll.npc)


def _lacks_an_npc(timeline: Timeline, replay: int) -> bool:
    """A contest between tracked characters, as an import makes of monsters, for which no NPC has rolled."""
    rolls = timeline.log.named_by(replay)
    answers = (answer for _, answer in timeline.log.naming(replay, Rolled))
    has_one = any(_is_npc(timeline, roll) for roll in rolls) or any(answer.npc for answer in answers)
    return len(rolls) == 2 and not has_one


def called_contest(timeline: Timeline, now: int) -> int | None:
    """The latest call for a contest, until any contest is declared or the wait is over."""
    log, call = timeline.log, next(reversed(timeline.calls), 0)
    if call <= next(reversed(timeline.contests), 0) or now - log[call].sent_at >= WAIT:
        return None
    return None if log.was_undone(call, call) or _session_ended(timeline, call) else call


def latest_wait(timeline: Timeline) -> int | None:
    """The position of the latest replay or call for a contest, whether or not it still waits."""
    return max((*timeline.replays[-1:], *timeline.calls[-1:]), default=None)


def _session_ended(timeline: Timeline, since: int) -> bool:
    for place in reversed(timeline.rulebook.places):
        if timeline.log.order.key(place) < timeline.log.order.key(since):
            break
        if isinstance(timeline.log[place].event, SessionEnded):
            return True
    return False
