"""`campaign.imports`: which entries came from a saved chat, and whether they were taken back."""

from collections.abc import Sequence
from typing import cast

from momentum_service.ledger.log import Log
from momentum_service.protocol.events import (
    ChatImported,
    EntryUndone,
)


class Imports:
    def __init__(self, log: Log) -> None:
        self._log = log

    def counting(self) -> list[int]:
        """The first entry of each import that counts, from the least recent to the most."""
        counting = (first for first in self._log.imports if not self._log.is_undone(first))
        return sorted(counting, key=lambda first: self._log.finished_at.get(first, first))

    def event(self, first: int) -> ChatImported:
        return cast(ChatImported, self._log[first].event)

    def is_unfinished(self, first: int) -> bool:
        """Whether an import was stopped part-way, or is still running."""
        return self.event(first).ends_with is not None and first not in self._log.finished_at

    def unfinished(self) -> list[int]:
        """Those of `counting` that are unfinished."""
        return list(filter(self.is_unfinished, self.counting()))

    def goes_with(self, position: int) -> int | None:
        """The first entry of the import that this entry would be taken back with, if any."""
        return self._log.import_of.get(position)

    def entries_of(self, position: int) -> Sequence[int]:
        """The entries of the import that starts here, and their corrections. Empty if none starts here."""
        return self._log.imports.get(position, ())

    def is_taken_back(self, position: int) -> bool:
        """Whether it is undone with its whole import."""
        return position in self._log.taken_back

    def is_void(self, position: int) -> bool:
        """Whether the entry belongs to an import that was taken back, or is the undo that took it back."""
        if isinstance(self._log[position].event, EntryUndone) and not self.is_taken_back(position):
            return all(map(self.is_void, self._log.undone_by_chain(position)[0]))
        return self.is_taken_back(position) or (
            position in self._log.imports and self._log.is_undone(position)
        )

    def counts_twice(self) -> bool:
        """Whether two entries have one id, and the first is not taken back with its import."""
        return not self._log.taken_back.issuperset(self._log.reused.values())
