"""`campaign.imports`: which entries came from a saved chat, and whether they were taken back."""

from collections.abc import Sequence

from momentum_service.ledger.log import Log
from momentum_service.protocol.events import (
    EntryUndone,
)


class Imports:
    def __init__(self, log: Log) -> None:
        self._log = log

    def counting(self) -> list[int]:
        """The first entry of each import that counts, in order of arrival."""
        return [first for first in self._log.imports if not self._log.is_undone(first)]

    def entries_of(self, position: int) -> Sequence[int]:
        """The entries that are undone along with an import's first entry. None for any other entry."""
        return self._log.imports.get(position, ())

    def is_taken_back(self, position: int) -> bool:
        """Whether it is undone with its whole import."""
        return position in self._log.taken_back

    def is_void(self, position: int) -> bool:
        """Whether it is of an import that was taken back, or is the undo that did so."""
        if isinstance(self._log[position].event, EntryUndone) and not self.is_taken_back(position):
            return all(map(self.is_void, self._log.undone_by_chain(position)[0]))
        return self.is_taken_back(position) or (
            position in self._log.imports and self._log.is_undone(position)
        )

    def counts_twice(self) -> bool:
        """Whether two entries have one id, and the first is not taken back with its import."""
        return not self._log.taken_back.issuperset(self._log.reused.values())
