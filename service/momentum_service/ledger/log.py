"""The entries in order, who names whom, and which of them are undone."""

import heapq
from collections.abc import Iterable, Iterator
from typing import TypeVar

from momentum_service.ledger.order import Order
from momentum_service.protocol.events import (
    ChatImported,
    ContestDeclared,
    Entry,
    EntryUndone,
    Event,
    RollAmended,
    Rolled,
    SessionEnded,
)
from momentum_service.protocol.reading import quoted
from momentum_service.protocol.replies import Refusal

E = TypeVar("E", bound=Event)
BREAK = 6 * 60 * 60 * 1000  # without a roll, which ends a session


def is_position(handle: str) -> bool:
    return handle[:1] == "#" and handle[1:].isdecimal()


class Log:
    """Positions start at 1 and follow arrival. `order` has them as they were played."""

    def __init__(self) -> None:
        self.entries: list[Entry] = []
        self.positions: dict[str, int] = {}
        self.mentions: dict[int, list[int]] = {}  # the later entries that name a position
        self.undone: set[int] = set()
        self.imports: dict[int, list[int]] = {}  # by each import's first entry: the entries that go with it
        self.import_of: dict[int, int] = {}
        self.taken_back: set[int] = set()  # undone with their whole import, so their ids are free again
        self.reused: dict[int, int] = {}  # by an entry that took such an id: the one that had it before
        self.order = Order()
        self._boundaries: list[tuple[int, int]] = []
        self._scanned = 0  # entries of the order that `_boundaries` covers

    def __len__(self) -> int:
        return len(self.entries)

    def __getitem__(self, position: int) -> Entry:
        return self.entries[position - 1]

    def find(self, handle: str) -> Entry:
        """The entry with this id, or at the position that `#12` gives."""
        position = int(handle[1:]) if is_position(handle) else self.positions.get(handle, 0)
        if not 1 <= position <= len(self.entries):
            raise Refusal("unknown_target", f"There is no entry {quoted(handle)}.")
        return self[position]

    def refuse_taken_back(self, position: int) -> None:
        """Such an entry cannot be corrected by itself, and its id may be another's by now."""
        if position in self.taken_back:
            first = self.import_of[position]
            raise Refusal("invalid", f"Entry #{position} was taken back with its whole import, #{first}.")

    def named_by(self, position: int) -> list[int]:
        return [self.meant_by(position, entry) for entry in self.entries[position - 1].event.named()]

    def meant_by(self, position: int, entry_id: str) -> int:
        """The entry that had this id when the one at `position` named it."""
        found = self.positions[entry_id]
        while found >= position:
            found = self.reused[found]
        return found

    def naming(self, position: int, kind: type[E]) -> Iterator[tuple[int, E]]:
        """The entries of this kind that name a position and count, oldest first."""
        for later in self.mentions.get(position, ()):
            event = self.entries[later - 1].event
            if isinstance(event, kind) and later not in self.undone:
                yield later, event

    def add(self, entry: Entry) -> None:
        self.entries.append(entry)
        if entry.id in self.positions:
            self.reused[entry.position] = self.positions[entry.id]
        self.positions[entry.id] = entry.position
        self.order.add(entry.position, self.positions[entry.before] if entry.before else 0)
        if entry.before:
            self._rescan_from(entry.position)
        for named in entry.event.named():
            self.mentions.setdefault(self.positions[named], []).append(entry.position)
        if type(entry.event) is ChatImported:
            self.imports[entry.position] = []
        elif entry.part_of:
            self._join(entry.position, self.positions[entry.part_of])
        elif self.imports and isinstance(entry.event, (RollAmended, ContestDeclared)):
            first, *others = {self.import_of.get(named) for named in self.named_by(entry.position)}
            if first and not others:  # it means nothing without that import's rolls
                self._join(entry.position, first)

    def _join(self, position: int, first: int) -> None:
        self.imports[first].append(position)
        self.import_of[position] = first
        if first in self.undone:
            self.undone.add(position)
            self.taken_back.add(position)

    def drop_last(self) -> None:
        for named in self.named_by(len(self.entries)):
            self.mentions[named].pop()
            if not self.mentions[named]:
                del self.mentions[named]
        last = len(self.entries)
        self._rescan_from(last)
        self.order.remove(last)
        self.imports.pop(last, None)
        if first := self.import_of.pop(last, None):
            self.imports[first].pop()
            self.undone.discard(last)
            self.taken_back.discard(last)
        entry_id = self.entries.pop().id
        del self.positions[entry_id]
        if last in self.reused:
            self.positions[entry_id] = self.reused.pop(last)

    def _rescan_from(self, position: int) -> None:
        key = self.order.key
        while self._boundaries and key(self._boundaries[-1][0]) >= key(position):
            self._boundaries.pop()
        self._scanned = min(self._scanned, self.order.rank(position))

    def was_rolled(self, position: int) -> bool:
        """A roll shows that the table was playing even if it is undone, unless its whole import is."""
        return isinstance(self.entries[position - 1].event, Rolled) and position not in self.taken_back

    def session_boundaries(self) -> list[tuple[int, int]]:
        """Where sessions may part: each end, and each roll after a jump in time, with the roll before."""
        played = self.order.positions
        earlier = (played[rank] for rank in reversed(range(self._scanned)))
        last = next(map(self.__getitem__, filter(self.was_rolled, earlier)), None)
        for entry in map(self.__getitem__, played[self._scanned :]):
            if self.was_rolled(entry.position):
                if last and abs(entry.played_at - last.played_at) >= BREAK:
                    self._boundaries.append((entry.position, last.position))
                last = entry
            elif isinstance(entry.event, SessionEnded):
                self._boundaries.append((entry.position, 0))
        self._scanned = len(self.entries)
        return self._boundaries

    def review(self, positions: Iterable[int]) -> set[int]:
        """Works out anew whether these are undone, and returns every position that flipped."""
        flipped: set[int] = set()
        # Newest first: whether an entry counts depends only on later ones, and on its import.
        waiting = sorted(-position for position in positions)
        while waiting:
            position = -heapq.heappop(waiting)
            undone = position in self.taken_back or any(self.naming(position, EntryUndone))
            if undone != (position in self.undone):
                self.undone ^= {position}
                flipped.add(position)
                dependents = self.imports.get(position, [])
                if dependents:
                    self.taken_back.symmetric_difference_update(dependents)
                    self._boundaries, self._scanned = [], 0
                elif isinstance(self[position].event, EntryUndone):
                    dependents = self.named_by(position)
                for dependent in dependents:
                    heapq.heappush(waiting, -dependent)
        return flipped

    def was_undone(self, position: int, since: int) -> bool:
        """Whether the entry was undone at any time from `since` on, even if it counts again now."""
        family, waiting = set(), [position]
        while waiting:
            for later in self.mentions.get(waiting.pop(), ()):
                if isinstance(self[later].event, EntryUndone) and later not in family:
                    family.add(later)
                    waiting.append(later)
        newest_first = sorted(family, reverse=True)
        for moment in [since, *(undo for undo in newest_first if undo > since)]:
            undone: set[int] = set()
            for undo in newest_first:
                if undo <= moment and undo not in undone:
                    undone.update(self.named_by(undo))
            if position in undone:
                return True
        return False
