"""The order of play. An entry is last when it arrives, unless it names the entry that it goes before."""

from bisect import bisect_left
from math import inf

Key = tuple[float, ...]


class Order:
    """Positions, which follow arrival, in the order of play. No entry ever moves past another."""

    def __init__(self) -> None:
        self.positions: list[int] = []
        self._keys: dict[int, Key] = {0: ()}  # of those that went before another, and of the very start

    def key(self, position: int) -> Key:
        """Sorts positions into the order of play, and never changes."""
        return self._keys.get(position, (position, inf))

    def rank(self, position: int) -> int:
        """How many entries come before this one."""
        if self.positions[position - 1 : position] == [position]:
            return position - 1
        return bisect_left(self.positions, self.key(position), key=self.key)

    def add(self, position: int, before: int = 0) -> None:
        if before:
            self._keys[position] = (*self.key(before)[:-1], position, inf)
        self.positions.insert(self.rank(before) if before else len(self.positions), position)

    def remove(self, position: int) -> None:
        del self.positions[self.rank(position)]
        self._keys.pop(position, None)
