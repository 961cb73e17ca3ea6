"""The order of play. An entry is last when it arrives, unless it names the entry that it goes before."""

from bisect import bisect_left
from collections.abc import Callable
from math import inf

Key = tuple[float, ...]


class Order:
    """Positions, which follow arrival, in the order of play. No entry ever moves past another."""

    def __init__(self) -> None:
        self.positions: list[int] = []
        self._keys: list[Key] = [()]  # by position; 0 is the very start
        # Sorts positions into the order of play. An entry's key never changes.
        self.key: Callable[[int], Key] = self._keys.__getitem__

    def rank(self, position: int) -> int:
        """How many entries come before this one."""
        if self.positions[position - 1 : position] == [position]:
            return position - 1
        return bisect_left(self.positions, self.key(position), key=self.key)

    def add(self, position: int, before: int = 0) -> None:
        """Adds the next position: last in the order of play, or just before the entry at `before`."""
        if before:
            self._keys.append((*self._keys[before][:-1], position, inf))
            self.positions.insert(self.rank(before), position)
        else:
            self._keys.append((position, inf))
            self.positions.append(position)

    def drop_last(self) -> None:
        """Removes the position that arrived last, wherever it is in the order of play."""
        del self.positions[self.rank(len(self.positions))]
        self._keys.pop()
