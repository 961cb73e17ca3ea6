"""`campaign.order`: walks through the entries in the order of play."""

from collections.abc import Iterator, Sequence

from momentum_service.ledger.log import Log
from momentum_service.ledger.sessions import Session


class PlayOrder:
    def __init__(self, log: Log) -> None:
        self._log = log
        self.cursor = 0  # the entry that `Campaign.seek` has stopped before, or 0

    def rank(self, position: int) -> int:
        """How many entries come before this one in the order of play."""
        return self._log.order.rank(position)

    def before(self, position: int | None = None) -> Iterator[int]:
        """The positions played before an entry, from the nearest back. By default, from the latest."""
        played, position = self._log.order.positions, position or self.cursor
        return map(played.__getitem__, reversed(range(self.rank(position) if position else len(played))))

    def after(self, position: int) -> Iterator[int]:
        """The positions played after an entry, from the nearest on. With 0, all of them."""
        played = self._log.order.positions
        end = self.rank(self.cursor) if self.cursor else len(played)
        return map(played.__getitem__, range(self.rank(position) + 1 if position else 0, end))

    def ahead(self) -> Iterator[int]:
        """The positions that `seek` stopped short of, from the nearest on. They are not ruled again yet."""
        played = self._log.order.positions
        return map(played.__getitem__, range(self.rank(self.cursor), len(played)) if self.cursor else ())

    def all(self) -> Sequence[int]:
        """Every position, in the order of play."""
        return self._log.order.positions

    def during(self, session: Session) -> Sequence[int]:
        """A session's positions, in the order of play."""
        return self._log.order.positions[self.rank(session.first) : self.rank(session.last) + 1]
