"""`campaign.rulings`: how each entry is ruled today, and what was announced for it."""

from collections.abc import Iterable, Iterator
from itertools import takewhile, zip_longest
from typing import Any

from msgspec import convert
from msgspec.structs import asdict

from momentum_service.ledger.fold import Fold
from momentum_service.ledger.parts.order import PlayOrder
from momentum_service.ledger.ruleset import FoldResult
from momentum_service.protocol.events import (
    Entry,
    EntryUndone,
    FollowUp,
)
from momentum_service.protocol.rulings import Ruling


class Rulings:
    def __init__(self, fold: Fold, order: PlayOrder) -> None:
        self._fold, self._timeline, self._log, self._order = fold, fold.timeline, fold.timeline.log, order
        # By a roll's id: each correction's position, the ruling that it announced, and the one played since.
        self._announced: dict[str, list[tuple[int, Ruling, Ruling | None]]] = {}

    def add(self, entry: Entry) -> None:
        """Files the new rulings that an entry announced."""
        for ruling, details in zip_longest(entry.announced, entry.announced_details):
            if details:
                ruling = convert(asdict(ruling) | details, self._timeline.ruleset.ruling)
            roll = self._log.meant_by(entry.position, ruling.entry)
            start = self._start_of_undone_act(entry, roll)
            played = self.as_played(roll, before=start) if start else ruling
            self._announced.setdefault(ruling.entry, []).append((entry.position, ruling, played))

    def _start_of_undone_act(self, undo: Entry, roll: int) -> int | None:
        """Where the act began that an undo takes back, if only that act has touched the roll since."""
        if not isinstance(undo.event, EntryUndone):
            return None
        log, undone = self._log, set(self._log.named_by(undo.position))
        if (start := min(undone)) <= roll:
            return None
        links = (each for each in log.mentions_of(roll) if each < undo.position)
        linked = {roll, *(other for each in links for other in log.named_by(each))}
        announced = (each[0] for each in reversed(self._announced.get(log[roll].id, ())))
        touches = {
            *takewhile(lambda at: at > start, announced),
            *(at for each in linked for at in log.mentions_of(each) if start < at < undo.position),
        }
        return start if touches <= undone else None

    def drop(self, newest: Entry) -> None:
        for ruling in newest.announced:
            self._announced[ruling.entry].pop()

    def step(self, position: int) -> FoldResult | None:
        """An entry's step, or None if it has nothing to fold, as for a correction or an undone roll."""
        return self._fold.steps[position - 1]

    def steps(self, positions: Iterable[int] | None = None) -> Iterator[tuple[int, FoldResult]]:
        """Each of these positions that has a step, with that step. By default all, in the order of play."""
        steps = self._fold.steps
        for position in self._order.after(0) if positions is None else positions:
            if step := steps[position - 1]:
                yield position, step

    def at(self, position: int) -> Ruling | None:
        step = self._fold.steps[position - 1]
        return step.ruling if step else None

    def of(self, entry: Entry) -> Ruling | None:
        """Today's ruling of an entry. A follow-up's is that of its roll."""
        if isinstance(entry.event, FollowUp) and entry.position not in self._log.undone:
            return self.at(self._log.named_by(entry.position)[0])
        return self.at(entry.position)

    def sheet_before(self, step: FoldResult) -> Any:
        """The sheet that a tracked character brought to a step."""
        return step.before.sheet if step.before else self._timeline.ruleset.new_sheet(step.rules)

    def is_burn(self, step: FoldResult) -> bool:
        return step.ruling is not None and self._timeline.ruleset.burn_reason in step.ruling.reasons

    def told(self, position: int) -> list[tuple[int, Ruling]]:
        """Each ruling announced for an entry, oldest first, with the position that announced it."""
        entry = self._log[position]
        roll = entry.event.target if isinstance(entry.event, FollowUp) else entry.id
        found = [(position, entry.then)] if entry.then else []
        for cause, ruling, _ in self._announced.get(roll, ()):
            if cause <= position or (found and _is_same(found[-1][1], ruling)):
                continue
            if (
                found
                and self._log[cause].follows
                and self._log[cause].follows == self._log[found[-1][0]].follows
            ):
                found.pop()  # an act of several entries announces only its last ruling
            if not (found and _is_same(found[-1][1], ruling)):
                found.append((cause, ruling))
        return found

    def as_played(self, position: int, before: int | None = None) -> Ruling | None:
        """The ruling that the table last heard: at the roll, or at a correction of that very roll.

        Undoing the latest correction brings back the one from before it.
        """
        entry = self._log.entries[position - 1]
        for told_at, _, ruling in reversed(self._announced.get(entry.id, ())):
            if position < told_at and (before is None or told_at < before):
                return ruling
        return entry.then


def _is_same(told: Ruling, again: Ruling) -> bool:
    """Whether two rulings agree in the fields of `again`, which may lack a game's own."""
    return all(getattr(told, name, None) == getattr(again, name) for name in again.__struct_fields__)
