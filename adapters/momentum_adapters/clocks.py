"""Mends the times of a saved chat that has only its senders' clocks, of which one may be wrong."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import groupby, pairwise

HOUR = 60 * 60 * 1000
BREAK = 6 * HOUR  # without a roll, which ends a session
FURTHEST = 36  # hours by which a clock is taken to be off
_ENOUGH = 3  # rolls by one sender alone, before their times are taken as evidence


def rising(times: Sequence[int]) -> list[int]:
    """For messages in their true order: times that rise too. Those that agree with most others are kept."""
    kept, mended = _longest_rise(times), list(times)
    for is_kept, run in groupby(range(len(times)), kept.__contains__):
        if is_kept:
            continue
        odd = list(run)
        first, last = odd[0], odd[-1]
        floor = mended[first - 1] if first else 0
        ceiling = times[last + 1] if last + 1 < len(times) else None
        # Moved together, so that the gaps between them stay where there is room.
        shift = max(floor + 1 - times[first], min(0, ceiling - 1 - times[last]) if ceiling else 0)
        for index in odd:
            time = max(floor + 1, times[index] + shift)
            floor = mended[index] = max(floor, min(time, ceiling - 1 - (last - index))) if ceiling else time
    return mended


def _longest_rise(times: Sequence[int]) -> set[int]:
    ends: list[int] = []  # by length: the index at which the best such rise ends
    previous = []
    for index, time in enumerate(times):
        length = bisect_right(ends, time, key=times.__getitem__)
        previous.append(ends[length - 1] if length else -1)
        ends[length : length + 1] = [index]
    kept, index = set(), ends[-1] if ends else -1
    while index >= 0:
        kept.add(index)
        index = previous[index]
    return kept


def offsets(times: Sequence[int], senders: Sequence[str | None]) -> dict[int, int]:
    """For messages in no useful order: what to add to the time of each one whose sender's clock was off.

    The sign of that is an evening on which one sender played alone, and which fits by whole hours into
    an evening that the others played without them. A sender is None where the time is the server's.
    """
    evenings: list[list[int]] = []
    for index in sorted(range(len(times)), key=times.__getitem__):
        if not evenings or times[index] - times[evenings[-1][-1]] >= BREAK:
            evenings.append([])
        evenings[-1].append(index)
    present = [{senders[index] for index in evening} for evening in evenings]
    found: dict[int, int] = {}
    for number in sorted(range(len(evenings)), key=lambda number: (len(evenings[number]), -number)):
        alone, who = evenings[number], present[number]
        if len(who) != 1 or None in who:
            continue
        fits = [
            (*fit, other)
            for other in range(max(0, number - 2), min(len(evenings), number + 3))
            if present[other] and who.isdisjoint(present[other])
            if _is_evidence(alone, evenings[other], len(present[other]))
            if (fit := _fit([times[i] for i in alone], [times[i] for i in evenings[other]]))
        ]
        if fits:
            *_, shift, other = min(fits)
            found |= dict.fromkeys(alone, shift)
            present[other], present[number] = present[other] | who, set()
    return found


def _is_evidence(alone: list[int], others: list[int], senders: int) -> bool:
    """Either the file has the two mixed, or these are several rolls that a whole table went without."""
    own = set(alone)
    changes = sum((a in own) != (b in own) for a, b in pairwise(sorted(alone + others)))
    return changes > 1 or (len(alone) >= _ENOUGH and senders > 1)


def _fit(alone: list[int], others: list[int]) -> tuple[int, int, int] | None:
    """How far the rolls are from the others' at best, and the size and value of the shift that gives it."""

    def distance(time: int) -> int:
        at = bisect_left(others, time)
        return min(abs(time - other) for other in others[max(0, at - 1) : at + 1])

    shifts = (hours * HOUR for hours in range(-FURTHEST, FURTHEST + 1))
    inside = (s for s in shifts if others[0] - HOUR <= alone[0] + s and alone[-1] + s <= others[-1] + HOUR)
    return min(((sum(distance(time + s) for time in alone), abs(s), s) for s in inside), default=None)
