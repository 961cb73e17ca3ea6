"""Chains of undos, in which each takes back just the one before it, and nothing else takes those back.

Along a chain every second undo counts. So it is enough to know whether the first does, and one more undo
costs the same however long its chain is.
"""

from itertools import pairwise


class UndoChains:
    """The chains, by position. An entry that is in none is treated as a chain of one."""

    def __init__(self) -> None:
        self._members: dict[int, list[int]] = {}  # by each chain's first
        self._places: dict[int, tuple[int, int]] = {}

    def place(self, position: int) -> tuple[int, int]:
        """The first of this entry's chain, and how many steps it is from that."""
        return self._places.get(position) or (position, 0)

    def last(self, first: int) -> int:
        return self._members[first][-1] if first in self._members else first

    def following(self, position: int) -> list[int]:
        """The undos that come after this entry in its chain."""
        first, steps = self.place(position)
        return self._members.get(first, [])[steps + 1 :]

    def extend(self, last: int, undo: int) -> None:
        first, steps = self.place(last)
        self._members.setdefault(first, [first]).append(undo)
        self._places[undo] = first, steps + 1

    def cut_before(self, position: int) -> None:
        """Makes this entry the first of a chain, with those that follow it."""
        first, steps = self.place(position)
        if steps:
            rest = self._members[first][steps:]
            del self._members[first][steps:], self._places[position]
            for last, undo in pairwise(rest):
                self.extend(last, undo)

    def remove_newest(self, position: int) -> None:
        self.cut_before(position)
        self._members.pop(position, None)
