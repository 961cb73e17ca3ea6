"""Sessions of play. Forgetting to end one is harmless: a long break ends it too."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice, tee
from statistics import median_low

from msgspec import Struct

from momentum_service.ledger.log import BREAK, Log
from momentum_service.ledger.ruleset import FoldResult
from momentum_service.protocol.events import ChatImported, Entry, Rolled, RulesChanged, SessionEnded

NEAR = 21  # rolls whose clocks are compared
Counts = Callable[[int], bool]  # whether a position is a roll that shows when the table played


class Session(Struct, frozen=True):
    number: int
    first: int  # positions, of its first and last entries in the order of play
    last: int
    title: str | None = None
    end: int = 0  # the position at which the GM ended it; only corrections come after that


def sessions(log: Log) -> Iterator[Session]:
    return _parted(log, log.session_boundaries(), log.was_rolled)


def public_sessions(log: Log, steps: Sequence[FoldResult | None]) -> Iterator[Session]:
    """As players count them: only a roll that counts in the open makes or bridges a break."""

    def is_public(position: int) -> bool:
        step = steps[position - 1]
        return step is not None and step.effective.public and log.was_rolled(position)

    return _parted(log, _boundaries(log, is_public), is_public)


def began(entries: Iterable[Entry]) -> int:
    """When a session's play began: at its first roll by a clock that agrees with most, or its first entry."""
    entries, again = tee(entries)
    rolls = (entry for entry in entries if isinstance(entry.event, Rolled))
    times = [entry.played_at for entry in islice(rolls, NEAR)] or [next(again).played_at]
    return next(time for time in times if abs(time - median_low(times)) < BREAK)


def _boundaries(log: Log, counts: Counts) -> Iterator[tuple[int, int]]:
    last = None
    for entry in map(log.__getitem__, log.order.positions):
        if isinstance(entry.event, SessionEnded):
            yield entry.position, 0
        elif counts(entry.position):
            if last and abs(entry.played_at - last.played_at) >= BREAK:
                yield entry.position, last.position
            last = entry


def _parted(log: Log, boundaries: Iterable[tuple[int, int]], counts: Counts) -> Iterator[Session]:
    played, rank = log.order.positions, log.order.rank
    number, start = 1, 0
    for position, roll_before in boundaries:
        event, here = log[position].event, rank(position)
        if roll_before and rank(roll_before) >= start and _is_break(log, start, here, counts):
            while _opens_play(log[played[here - 1]]):
                here -= 1
            yield Session(number, played[start], played[here - 1])
            number, start = number + 1, here
        elif isinstance(event, SessionEnded) and position not in log.undone:
            while here + 1 < len(played) and log[played[here + 1]].event.named():
                here += 1  # what is only about earlier entries starts no session
            yield Session(number, played[start], played[here], event.title, end=position)
            number, start = number + 1, here + 1
    if start < len(played):
        yield Session(number, played[start], played[-1])


def _is_break(log: Log, start: int, here: int, counts: Counts) -> bool:
    """A jump in time is one player's wrong clock if the rolls on its two sides share an evening."""
    earlier = _times(log, reversed(range(start, here)), counts)
    later = _times(log, range(here, len(log)), counts)
    if later[0] < earlier[0] and min(later) - min(earlier) < BREAK:
        return False  # time has not moved on
    return min(later) - max(earlier) >= BREAK or all(abs(a - b) >= BREAK for a in earlier for b in later)


def _times(log: Log, ranks: Iterable[int], counts: Counts) -> list[int]:
    rolls = filter(counts, map(log.order.positions.__getitem__, ranks))
    return [log[position].played_at for position in islice(rolls, NEAR)]


def _opens_play(entry: Entry) -> bool:
    """Whether it was put there for the rolls after it, and so belongs to their session."""
    event = entry.event
    if isinstance(event, RulesChanged):
        return event.onward or bool(entry.part_of and event.set)
    return isinstance(event, ChatImported) or bool(entry.part_of and not event.listed)
