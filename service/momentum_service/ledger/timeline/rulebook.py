"""The house rules in force at each place in the order of play."""

from bisect import bisect_left, bisect_right, insort
from functools import reduce
from typing import Any

import msgspec
from msgspec.structs import asdict

from momentum_service.ledger.log import Log
from momentum_service.protocol.events import Entry, RulesChanged


class _InForce(msgspec.Struct, frozen=True):
    rules: Any  # the table's, with the scoped ones on top
    table: Any
    scoped: dict[str | None, dict[str, Any]] = {}  # by import
    onward: dict[
        str, int
    ] = {}  # by rule: the position of its last `onward` change, which overrides older ones
    chosen: frozenset[str] = frozenset()  # the table's rules that an entry has set


class Rulebook:
    """The house rules after each entry that can change them. A what-if's `pinned` ones always win."""

    def __init__(self, log: Log, defaults: Any, pinned: dict[str, Any]) -> None:
        self._log, self._key, self._pinned = log, log.order.key, pinned
        self.places: list[int] = []  # of every change of rules and end of session, undone or not
        start = self._changed(defaults, {})
        self._rules = [_InForce(start, start)]  # from the start, and after each place

    def at(self, position: int) -> Any:
        """The rules just after an entry. Position 0 is the start."""
        return self._rules[bisect_right(self.places, self._key(position), key=self._key)].rules

    def add(self, position: int) -> None:
        """Lists a change of rules or an end of session. Call `recompute` before the next `at`."""
        del self._rules[self._index(position) + 1 :]
        insort(self.places, position, key=self._key)

    def remove(self, position: int) -> None:
        """Takes a position off the list again. Call `recompute` before the next `at`."""
        index = self._index(position)
        del self._rules[index + 1 :], self.places[index]

    def recompute(self, flipped: list[int]) -> None:
        """Works the rules out anew, from the first place that was added, removed or `flipped` by an undo."""
        del self._rules[min(map(self._index, flipped), default=len(self.places)) + 1 :]
        for position in self.places[len(self._rules) - 1 :]:
            was = self._rules[-1]
            self._rules.append(was if position in self._log.undone else self._after(was, self._log[position]))

    def _after(self, was: _InForce, entry: Entry) -> _InForce:
        table, scoped, onward, event = was.table, was.scoped, was.onward, entry.event
        chosen = was.chosen
        if isinstance(event, RulesChanged):
            changes = {
                name: value
                for name, value in event.set.items()
                if onward.get(name, 0) < entry.position and (hasattr(table, name) or not event.provisional)
            }
            if event.fallback:
                changes = {name: value for name, value in changes.items() if name not in chosen}
            if event.scoped:
                scoped = {key: each for key, each in (scoped | {entry.part_of: changes}).items() if each}
            else:
                table, chosen = self._changed(table, changes), chosen.union(changes)
            if event.onward:
                onward = onward | dict.fromkeys(changes, entry.position)
                scoped = {
                    key: {k: v for k, v in each.items() if k not in changes} for key, each in scoped.items()
                }
        else:
            table = self._changed(table.after_session(), {})
        return _InForce(reduce(self._changed, scoped.values(), table), table, scoped, onward, chosen)

    def _index(self, position: int) -> int:
        return bisect_left(self.places, self._key(position), key=self._key)

    def _changed(self, rules: Any, changes: dict[str, Any]) -> Any:
        return msgspec.convert(asdict(rules) | changes | self._pinned, type(rules))
