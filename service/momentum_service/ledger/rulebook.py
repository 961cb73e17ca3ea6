"""The house rules in force at each place in the order of play."""

from bisect import bisect_left, bisect_right, insort
from typing import Any

import msgspec
from msgspec.structs import asdict

from momentum_service.ledger.log import Log
from momentum_service.protocol.events import RulesChanged


class Rulebook:
    """`pinned` are the rules that a what-if holds fixed, whatever the log says."""

    def __init__(self, log: Log, defaults: Any, pinned: dict[str, Any]) -> None:
        self._log, self._key, self._pinned = log, log.order.key, pinned
        self.places: list[int] = []  # of every change of rules and end of session, undone or not
        self._rules = [self._changed(defaults, {})]  # from the start, and after each place

    def at(self, position: int) -> Any:
        """The rules just after an entry. Position 0 is the start."""
        return self._rules[bisect_right(self.places, self._key(position), key=self._key)]

    def add(self, position: int) -> None:
        """`review` has to follow, as it does `remove`."""
        del self._rules[self._index(position) + 1 :]
        insort(self.places, position, key=self._key)

    def remove(self, position: int) -> None:
        index = self._index(position)
        del self._rules[index + 1 :], self.places[index]

    def review(self, flipped: list[int]) -> None:
        """Works the rules out anew, from the first place that was added, removed, undone or redone."""
        del self._rules[min(map(self._index, flipped), default=len(self.places)) + 1 :]
        for position in self.places[len(self._rules) - 1 :]:
            rules, event = self._rules[-1], self._log[position].event
            if position not in self._log.undone:
                if isinstance(event, RulesChanged):
                    known = {name: value for name, value in event.set.items() if hasattr(rules, name)}
                    rules = self._changed(rules, known if event.provisional else event.set)
                else:
                    rules = self._changed(rules.after_session(), {})
            self._rules.append(rules)

    def _index(self, position: int) -> int:
        return bisect_left(self.places, self._key(position), key=self._key)

    def _changed(self, rules: Any, changes: dict[str, Any]) -> Any:
        return msgspec.convert(asdict(rules) | changes | self._pinned, type(rules))
