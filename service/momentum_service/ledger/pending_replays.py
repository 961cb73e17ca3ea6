"""Which replays and contests wait for dice. Undoing what ended a wait reopens it, until its time is up."""

from itertools import filterfalse, takewhile
from typing import cast

from momentum_service.ledger.log import Log
from momentum_service.ledger.timeline.timeline import Timeline
from momentum_service.protocol.events import ReplayRequested, Rolled, SessionEnded
from momentum_service.protocol.reading import comparable

WAIT = 10 * 60 * 1000  # milliseconds
ANY_NPC = "an-npc"  # the character id of real dice that the GM typed for an unnamed NPC
NAMED_NPC = "npc:"  # starts the id instead, if the GM typed a name


def waiting(timeline: Timeline, now: int) -> list[tuple[int, int]]:
    """The positions of each roll that waits for new dice and of its replay, the oldest wait first.

    Replays that are found to be over leave `timeline.open_replays`.
    """
    log = timeline.log
    found: list[tuple[int, int]] = []
    over = []
    for replay in reversed(timeline.open_replays):
        if now - log[replay].sent_at >= WAIT:
            break
        rolls = _awaited(timeline, replay)
        found += [(roll, replay) for roll in reversed(rolls)]
        if not rolls:
            over.append(replay)
    for replay in over:
        del timeline.open_replays[replay]
    return found[::-1]


def _awaited(timeline: Timeline, replay: int) -> list[int]:
    """The rolls that a replay still lacks new dice for. The caller checks whether its time is up."""
    log = timeline.log
    event = cast(ReplayRequested, log[replay].event)
    if event.with_roll or session_ended(timeline, replay) or log.is_undone(replay):
        return []
    replaced = {new.answers for _, new in log.naming(replay, Rolled)}
    rolls = sorted(log.meant_by(replay, entry) for entry in event.rolls if entry not in replaced)
    return [roll for roll in rolls if not (_is_asked_again(log, roll, replay) or log.is_undone(roll))]


def _is_asked_again(log: Log, roll: int, since: int) -> bool:
    return any(at > since and log[roll].id in event.rolls for at, event in log.naming(roll, ReplayRequested))


def wait_for(timeline: Timeline, roll: Rolled, now: int) -> tuple[int, int] | None:
    """The positions of the waiting roll that this one is new dice for, and of its replay, if any."""
    if not timeline.open_replays:
        return None
    who, current = timeline.roster.who, timeline.rerolls.current
    alike = [wait for wait in waiting(timeline, now) if _is_same_test(timeline, wait[0], roll)]
    found = [wait for wait in alike if who(current(wait[0]).character) == who(roll.character)]
    is_named = roll.character.startswith(NAMED_NPC)
    if not found and roll.npc and (is_named or roll.character == ANY_NPC):
        found = [wait for wait in alike if _is_npc(timeline, wait[0])]
        found += [wait for wait in reversed(alike) if _lacks_an_npc(timeline, wait[1])]
        found = [wait for wait in found if not is_named or _may_be(timeline, wait[0], roll.called or "")]
    return next(iter(found), None)


def _is_same_test(timeline: Timeline, position: int, new: Rolled) -> bool:
    """Whether `new` repeats the roll at `position`: it is of the same sort, and has the same label.

    "Strength" matches "Strength check". If only one has a label, `new` must bring no different DC.
    """
    first, old = cast(Rolled, timeline.log[position].event), timeline.rerolls.current(position)
    labels = {comparable(roll.purpose() or "").removesuffix(old.sort() or "").strip() for roll in (old, new)}
    has_no_other_target = new.target() in ({}, first.target(), old.target())
    return old.sort() == new.sort() and (len(labels) == 1 or ("" in labels and has_no_other_target))


def _may_be(timeline: Timeline, position: int, name: str) -> bool:
    """Whether the roll is of someone with this name, or of an NPC that was given none."""
    roll, roster = timeline.rerolls.current(position), timeline.roster
    names = (roster.names.get(roster.who(roll.character)), roll.called, roll.character)
    return roll.character == ANY_NPC or comparable(name) in map(comparable, filter(None, names))


def _is_npc(timeline: Timeline, position: int) -> bool:
    roll = timeline.rerolls.current(position)
    return timeline.roster.is_npc(roll.character, roll.npc)


def _lacks_an_npc(timeline: Timeline, replay: int) -> bool:
    """Whether a replay is of a contest with no NPC on either side, and no NPC has rolled for it yet.

    An import may track a monster, so an NPC's dice can be meant for one side of such a contest.
    """
    rolls = timeline.log.named_by(replay)
    new_dice = (new for _, new in timeline.log.naming(replay, Rolled))
    has_one = any(_is_npc(timeline, roll) for roll in rolls) or any(new.npc for new in new_dice)
    return len(rolls) == 2 and not has_one


def called_contest(timeline: Timeline, now: int) -> int | None:
    """The latest call for a contest, until any contest is declared or the wait is over."""
    if not timeline.calls:
        return None
    log = timeline.log
    recent = takewhile(lambda call: now - log[call].sent_at < WAIT, reversed(timeline.calls))
    call = next(filterfalse(log.is_undone, recent), None)
    if call is None or session_ended(timeline, call):
        return None
    since = takewhile(lambda contest: contest > call, reversed(timeline.contests))
    return None if any(_ends_call(log, contest) for contest in since) else call


def _ends_call(log: Log, contest: int) -> bool:
    """Whether the act that declared a contest counts. For a called one, that is the second side's roll."""
    return not log.is_undone(log.named_by(contest)[-1] if log[contest].routine else contest)


def latest_wait(timeline: Timeline) -> int | None:
    """The position of the latest replay or call for a contest, whether or not it still waits."""
    return max((*timeline.replays[-1:], *timeline.calls[-1:]), default=None)


def session_ended(timeline: Timeline, since: int) -> bool:
    for place in reversed(timeline.rulebook.places):
        if timeline.log.order.key(place) < timeline.log.order.key(since):
            break
        if isinstance(timeline.log[place].event, SessionEnded) and not timeline.log.is_undone(place):
            return True
    return False
