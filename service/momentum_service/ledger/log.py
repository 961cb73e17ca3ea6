"""The entries in order, who names whom, and which of them are undone."""

import heapq
from collections.abc import Iterable, Iterator
from typing import TypeVar

from momentum_service.ledger.order import Order
from momentum_service.protocol.events import Entry, EntryUndone, Event, Rolled, SessionEnded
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

    def named_by(self, position: int) -> list[int]:
        return [self.positions[entry] for entry in self.entries[position - 1].event.named()]

    def naming(self, position: int, kind: type[E]) -> Iterator[tuple[int, E]]:
        """The entries of this kind that name a position and count, oldest first."""
        for later in self.mentions.get(position, ()):
            event = self.entries[later - 1].event
            if isinstance(event, kind) and later not in self.undone:
                yield later, event

    def add(self, entry: Entry) -> None:
        self.entries.append(entry)
        self.positions[entry.id] = entry.position
        self.order.add(entry.position, self.positions[entry.before] if entry.before else 0)
        if entry.before:
            self._rescan_from(entry.position)
        for named in entry.event.named():
            self.mentions.setdefault(self.positions[named], []).append(entry.position)

    def drop_last(self) -> None:
        for named in self.named_by(len(self.entries)):
            self.mentions[named].pop()
            if not self.mentions[named]:
                del self.mentions[named]
        self._rescan_from(len(self.entries))
        self.order.remove(len(self.entries))
        del self.positions[self.entries.pop().id]

    def _rescan_from(self, position: int) -> None:
        key = self.order.key
        while self._boundaries and key(self._boundaries[-1][0]) >= key(position):
            self._boundaries.pop()
        self._scanned = min(self._scanned, self.order.rank(position))

    def session_boundaries(self) -> list[tuple[int, int]]:
        """Where sessions may part: each end, and each roll after a long break, with the roll before."""
        played = self.order.positions
        earlier = (self[played[rank]] for rank in reversed(range(self._scanned)))
        last = next((entry for entry in earlier if isinstance(entry.event, Rolled)), None)
        for entry in map(self.__getitem__, played[self._scanned :]):
            if isinstance(entry.event, Rolled):
                if last and entry.played_at - last.played_at >= BREAK:
                    self._boundaries.append((entry.position, last.position))
                last = entry
            elif isinstance(entry.event, SessionEnded):
                self._boundaries.append((entry.position, 0))
        self._scanned = len(self.entries)
        return self._boundaries

    def review(self, positions: Iterable[int]) -> set[int]:
        """Works out anew whether these are undone, and returns every position that flipped."""
        flipped: set[int] = set()
        # Newest first: whether an entry counts depends only on later ones.
        waiting = sorted(-position for position in positions)
        while waiting:
            position = -heapq.heappop(waiting)
            if any(self.naming(position, EntryUndone)) != (position in self.undone):
                self.undone ^= {position}
                flipped.add(position)
                if isinstance(self[position].event, EntryUndone):
                    for target in self.named_by(position):
                        heapq.heappush(waiting, -target)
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
