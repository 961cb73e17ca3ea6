"""Sessions of play. Forgetting to end one is harmless: a long break ends it too."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct

from momentum_service.ledger.log import BREAK, Log
from momentum_service.ledger.ruleset import FoldResult
from momentum_service.protocol.events import Rolled, SessionEnded


class Session(Struct, frozen=True):
    number: int
    first: int  # positions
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
    for entry, step in zip(log.entries, steps, strict=True):
        if isinstance(entry.event, SessionEnded):
            yield entry.position, 0
        elif isinstance(entry.event, Rolled) and step and step.effective.public:
            if last and entry.played_at - last.played_at >= BREAK:
                yield entry.position, last.position
            last = entry


def _parted(log: Log, session_boundaries: Iterable[tuple[int, int]]) -> Iterator[Session]:
    number, first = 1, 1
    for position, roll_before in session_boundaries:
        event = log[position].event
        if roll_before >= first:
            yield Session(number, first, position - 1)
            number, first = number + 1, position
        elif isinstance(event, SessionEnded) and position not in log.undone:
            yield Session(number, first, position, event.title, ended=True)
            number, first = number + 1, position + 1
    if first <= len(log):
        yield Session(number, first, len(log))
