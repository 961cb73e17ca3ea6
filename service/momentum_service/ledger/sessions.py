"""Sessions of play. Forgetting to end one is harmless: a long break ends it too."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct

from momentum_service.ledger.log import BREAK, Log
from momentum_service.ledger.ruleset import FoldResult
from momentum_service.protocol.events import Rolled, SessionEnded


class Session(Struct, frozen=True):
    number: int
    first: int  # positions, of its first and last entries in the order of play
    last: int
    title: str | None = None
    ended: bool = False  # by the GM


def sessions(log: Log) -> Iterator[Session]:
    return _parted(log, log.session_boundaries())


def public_sessions(log: Log, steps: Sequence[FoldResult | None]) -> Iterator[Session]:
    """As players count them: only a roll that counts in the open makes or bridges a break."""
    return _parted(log, _public_boundaries(log, steps))


def _public_boundaries(log: Log, steps: Sequence[FoldResult | None]) -> Iterator[tuple[int, int]]:
    last = None
    for position in log.order.positions:
        entry, step = log[position], steps[position - 1]
        if isinstance(entry.event, SessionEnded):
            yield entry.position, 0
        elif isinstance(entry.event, Rolled) and step and step.effective.public:
            if last and entry.played_at - last.played_at >= BREAK:
                yield entry.position, last.position
            last = entry


def _parted(log: Log, boundaries: Iterable[tuple[int, int]]) -> Iterator[Session]:
    played, rank = log.order.positions, log.order.rank
    number, start = 1, 0
    for position, roll_before in boundaries:
        event, here = log[position].event, rank(position)
        if roll_before and rank(roll_before) >= start:
            yield Session(number, played[start], played[here - 1])
            number, start = number + 1, here
        elif isinstance(event, SessionEnded) and position not in log.undone:
            yield Session(number, played[start], position, event.title, ended=True)
            number, start = number + 1, here + 1
    if start < len(played):
        yield Session(number, played[start], played[-1])
