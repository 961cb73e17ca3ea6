"""Sessions of play. Forgetting to end one is harmless: a long break ends it too."""

from bisect import bisect_left
from collections.abc import Iterable
from itertools import islice, tee
from statistics import median_low

from msgspec import Struct

from momentum_service.ledger.fold import Fold
from momentum_service.ledger.log import BREAK, Log
from momentum_service.protocol.events import (
    ChatImported,
    Entry,
    HeardLive,
    Rolled,
    RulesChanged,
    SessionEnded,
)

NEAR = 21  # rolls on each side of a jump in time that are compared, to rule out one wrong clock


class Session(Struct, frozen=True):
    number: int
    first: int  # positions, of its first and last entries in the order of play
    last: int
    title: str | None = None
    end: int = 0  # the position at which the GM ended it; only corrections come after that


class Sessions:
    """A log's sessions. Finished ones are cached, so call `forget_from` whenever the log changes."""

    def __init__(self, log: Log) -> None:
        self._log = log
        self._over: list[Session] = []
        self._read_to: list[int] = []  # for each, the last rank that it or an earlier one depends on

    def forget_from(self, rank: int) -> None:
        """Drops the cached sessions that depend on any entry from this rank in the order of play on."""
        kept = bisect_left(self._read_to, rank)
        del self._over[kept:], self._read_to[kept:]

    def all(self) -> list[Session]:
        played = self._log.order.positions
        while True:
            start = self._log.order.rank(self._over[-1].last) + 1 if self._over else 0
            if not self._close(start):
                going = (
                    [Session(len(self._over) + 1, played[start], played[-1])] if start < len(played) else []
                )
                return self._over + going

    def _counts(self, position: int) -> bool:
        """Whether this is a roll that shows when the table played. Dice typed into a replay do not."""
        entry = self._log[position]
        return self._log.was_rolled(position) and not (entry.follows and entry.event.named())

    def _close(self, start: int) -> bool:
        """Caches the session that starts at this rank if it is over, and returns whether it is."""
        log, played, number = self._log, self._log.order.positions, len(self._over) + 1
        read_to, last_roll = max(self._read_to[-1:], default=0), None
        for here in range(start, len(played)):
            entry, session = log[played[here]], None
            if isinstance(entry.event, SessionEnded) and entry.position not in log.undone:
                # Corrections that follow the end still belong to this session.
                opening = (
                    rank for rank in range(here + 1, len(played)) if not log[played[rank]].event.named()
                )
                end = next(opening, len(played))
                session = Session(number, played[start], played[end - 1], entry.event.title, entry.position)
                read_to = max(read_to, end)
            elif self._counts(entry.position):
                if last_roll and abs(entry.played_at - last_roll.played_at) >= BREAK:
                    earlier, later = (
                        self._near(reversed(range(start, here))),
                        self._near(range(here, len(played))),
                    )
                    read_to = max(read_to, max(later) if len(later) == NEAR else len(played))
                    if _is_break([*earlier.values()], [*later.values()]):
                        last = next(
                            rank for rank in reversed(range(here)) if not _opens_play(log[played[rank]])
                        )
                        session = Session(number, played[start], played[last])
                last_roll = entry
            if session:
                self._over.append(session)
                self._read_to.append(read_to)
                return True
        return False

    def _near(self, ranks: Iterable[int]) -> dict[int, int]:
        """The times of the first few rolls at these ranks, by rank."""
        played = self._log.order.positions
        rolls = (rank for rank in ranks if self._counts(played[rank]))
        return {rank: self._log[played[rank]].played_at for rank in islice(rolls, NEAR)}


class PublicSessions(Sessions):
    """The sessions as players may know them: divided without regard to held, undone or NPC rolls."""

    def __init__(self, fold: Fold) -> None:
        super().__init__(fold.timeline.log)
        self._fold = fold

    def _counts(self, position: int) -> bool:
        step = self._fold.steps[position - 1]
        return step is not None and step.effective.public and super()._counts(position)


def began(entries: Iterable[Entry]) -> int:
    """When a session began: at its first roll whose clock agrees with most, or else at its first entry."""
    entries, again = tee(entries)
    rolls = (entry for entry in entries if isinstance(entry.event, Rolled))
    times = [entry.played_at for entry in islice(rolls, NEAR)] or [next(again).played_at]
    return next(time for time in times if abs(time - median_low(times)) < BREAK)


def _is_break(earlier: list[int], later: list[int]) -> bool:
    """Whether the times of the rolls on the two sides of a jump show a break, and not one wrong clock."""
    if later[0] < earlier[0] and min(later) - min(earlier) < BREAK:
        return False  # time has not moved on
    return min(later) - max(earlier) >= BREAK or all(abs(a - b) >= BREAK for a in earlier for b in later)


def _opens_play(entry: Entry) -> bool:
    """Whether an entry prepares for the rolls after it, and so belongs to their session."""
    event = entry.event
    if isinstance(event, RulesChanged):
        return event.onward or bool(entry.part_of and event.set)
    return isinstance(event, (ChatImported, HeardLive)) or bool(entry.part_of and not event.listed)
