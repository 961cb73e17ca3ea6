"""`campaign.house_rules`: the rules at any place in the order of play, and the entries that set them."""

from collections.abc import Sequence
from typing import Any

from momentum_service.ledger.parts.order import PlayOrder
from momentum_service.ledger.timeline.timeline import Timeline
from momentum_service.protocol.events import (
    Entry,
    RulesChanged,
)


class HouseRuleHistory:
    def __init__(self, timeline: Timeline, order: PlayOrder) -> None:
        self._timeline, self._log, self._order = timeline, timeline.log, order

    def at(self, position: int) -> Any:
        """The house rules just after an entry. Position 0 is the start."""
        return self._timeline.rulebook.at(position)

    @property
    def changes(self) -> Sequence[int]:
        """Each change of house rules and end of a session, undone or not, in the order of play."""
        return self._timeline.rulebook.places

    def has_set(self, rule: str) -> bool:
        """Whether any entry outside an import ever set this house rule, even one that is undone."""
        changes = (entry.event for entry in map(self._log.__getitem__, self.changes) if not entry.part_of)
        return any(isinstance(event, RulesChanged) and rule in event.set for event in changes)

    def set_by(self, rule: str) -> Entry | None:
        """The last entry that counts and sets this house rule, up to where `seek` has gone."""
        end = self._order.rank(self._order.cursor) if self._order.cursor else len(self._log)
        for entry in map(self._log.__getitem__, reversed(self.changes)):
            event, position = entry.event, entry.position
            sets = (
                isinstance(event, RulesChanged) and rule in event.set and not (event.scoped or event.fallback)
            )
            if sets and self._order.rank(position) < end and not self._log.is_undone(position):
                return entry
        return None
