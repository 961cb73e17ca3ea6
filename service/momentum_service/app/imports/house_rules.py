"""Keeps an import's rolls under its own house rules, wherever they land, and other play under the table's."""

from itertools import filterfalse
from math import inf
from typing import Any

from msgspec import Struct

from momentum_service.app.unit_of_work import UnitOfWork
from momentum_service.ledger.campaign import Campaign
from momentum_service.protocol.events import Origin, Rolled, RulesChanged
from momentum_service.store.draft import Draft


def opening_rules(campaign: Campaign) -> list[int]:
    """The positions at which the GM changed house rules before the first roll was played, or arrived."""
    played = next((campaign.order.rank(position) for position, _ in campaign.rolls.after(0)), inf)
    rolls = (entry.position for entry in campaign.entries if isinstance(entry.event, Rolled))
    arrived = next(filterfalse(campaign.log.is_undone, rolls), inf)
    early = (p for p in campaign.house_rules.changes if p < arrived or campaign.order.rank(p) < played)
    return [p for p in early if not (campaign.log.is_undone(p) or campaign[p].part_of)]


def set_by_imports(campaign: Campaign) -> set[str]:
    """The table's house rules that any import has set."""
    imported = (
        entry.event for entry in map(campaign.__getitem__, campaign.house_rules.changes) if entry.part_of
    )
    return {
        rule
        for event in imported
        if isinstance(event, RulesChanged) and not event.scoped
        for rule in event.set
    }


def _opening_rules_after(campaign: Campaign, place: int, opening: list[int]) -> dict[str, Any]:
    """The opening rules that were set after `place`, which a roll put there would otherwise miss."""
    events = (campaign[p].event for p in opening if campaign.order.rank(p) >= campaign.order.rank(place))
    found = {k: v for event in events if isinstance(event, RulesChanged) for k, v in event.set.items()}
    rules = campaign.rules
    return {k: v for k, v in found.items() if hasattr(rules, k) and k not in (*rules.passing, "language")}


def has_value(rules: Any, rule: str, value: Any) -> bool:
    return bool(getattr(rules, rule) == (tuple(value) if isinstance(value, list) else value))


class ImportRules(Struct):
    """Among older play the rules are scoped. Once the rolls are the log's newest, they stay in force.

    No field's value is changed in place, so a shallow copy is enough to try a commit again.
    """

    entry: str  # the id of the import's first entry
    sent_by: str
    wanted: dict[str, Any]
    turned_on: dict[str, Any]  # those of `wanted` that hold for play to come in any case
    meanwhile: dict[str, Any]  # never stay in force
    opening: list[int]  # the changes of rules that came before the campaign's first roll
    borrowed: set[str]  # the rules whose value may rest on another import
    place: int | None = None
    time: int = 0
    lacking: dict[str, Any] = {}  # those of `wanted` that the table's rules do not give at `place`
    passing: dict[str, int] = {}  # such rules as a pause in force at `place`, each with when it was set
    scoped: dict[str, Any] = {}

    def go_to(self, draft: Draft, place: int, time: int) -> None:
        """Seeks a place, and puts the rules in force there for a roll that was made at `time`."""
        campaign = draft.campaign
        defaults = campaign.ruleset.default_rules
        if place != self.place:
            self.close(draft)
            campaign.seek(place)
            self.place, self.time = place, time
            wanted = (_opening_rules_after(campaign, place, self.opening) if place else {}) | self.wanted
            self.lacking = {k: v for k, v in wanted.items() if not self._holds(campaign, k, v)}
            if self.lacking and not place:
                self._append(draft, RulesChanged(set=self.lacking))
                self.lacking = {}
            self.lacking |= {k: v for k, v in self.meanwhile.items() if not self._holds(campaign, k, v)}
            unusual = (k for k in defaults.passing if getattr(campaign.rules, k) != getattr(defaults, k))
            self.passing = {
                k: by.played_at
                for k in unusual
                if k not in self.wanted and (by := campaign.house_rules.set_by(k))
            }
        self.time = time
        too_late = {rule: getattr(defaults, rule) for rule, since in self.passing.items() if since > time}
        self._scope(draft, too_late | self.lacking)

    def close(self, draft: Draft) -> None:
        """Puts the table's rules back in force. Call it before seeking elsewhere."""
        self._scope(draft, {})
        self.place = None

    def turn_on(self, draft: Draft) -> None:
        """Sets the rules that stay in force after the import."""
        campaign = draft.campaign
        newest = next((campaign[position] for position, _ in campaign.rolls.before()), None)
        lasting = self.wanted if newest and newest.part_of == self.entry else self.turned_on
        if lacking := {k: v for k, v in lasting.items() if not has_value(campaign.rules, k, v)}:
            self.time = 0
            self._append(draft, RulesChanged(set=lacking))
        self.turned_on = {}

    def _holds(self, campaign: Campaign, rule: str, value: Any) -> bool:
        """Whether a rule has this value, and would keep it if other imports were taken back."""
        setter = campaign.house_rules.set_by(rule) if rule in self.borrowed else None
        return has_value(campaign.rules, rule, value) and (
            setter is None or setter.part_of in (None, self.entry)
        )

    def _scope(self, draft: Draft, rules: dict[str, Any]) -> None:
        if rules != self.scoped:
            self._append(draft, RulesChanged(set=rules, scoped=True))
            self.scoped = rules

    def _append(self, draft: Draft, event: RulesChanged) -> None:
        work = UnitOfWork(draft, self.sent_by, self.entry)
        entry_id = work.free_id(f"{self.entry}/rules-{draft.campaign.version + 1}")
        work.append(event, entry_id, Origin(self.time or None), routine=True)
