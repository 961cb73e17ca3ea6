"""The house rules in force at each place in the log."""

from bisect import bisect_left, bisect_right
from typing import Any

import msgspec
from msgspec.structs import asdict

from momentum_service.ledger.log import Log
from momentum_service.protocol.events import RulesChanged


class Rulebook:
    def __init__(self, defaults: Any, pinned: dict[str, Any]) -> None:
        self._pinned = pinned  # what a what-if holds fixed, whatever the log says
        self.places = [0]  # of every change of rules and end of session, undone or not
        self._rules = [self._changed(defaults, {})]

    @property
    def now(self) -> Any:
        return self._rules[-1]

    def at(self, position: int) -> Any:
        return self._rules[bisect_right(self.places, position) - 1]

    def review(self, log: Log, start: int) -> None:
        """Works the rules out anew from a position on."""
        keep = bisect_left(self.places, start)
        del self._rules[keep:]
        for position in self.places[keep:]:
            rules, event = self._rules[-1], log[position].event
            if position not in log.undone:
                if isinstance(event, RulesChanged):
                    rules = self._changed(rules, event.set)
                else:
                    rules = self._changed(rules.after_session(), {})
            self._rules.append(rules)

    def _changed(self, rules: Any, changes: dict[str, Any]) -> Any:
        return msgspec.convert(asdict(rules) | changes | self._pinned, type(rules))
