"""`campaign.rolls`: the rolls with their amendments, replays and contests."""

from collections.abc import Iterable, Iterator

from momentum_service.catalogue import say
from momentum_service.ledger.fold import Fold
from momentum_service.ledger.parts.order import PlayOrder
from momentum_service.ledger.ruleset import FoldResult
from momentum_service.protocol.events import (
    Entry,
    FollowUp,
    Rolled,
)
from momentum_service.protocol.reading import quoted
from momentum_service.protocol.replies import Refusal


class Rolls:
    def __init__(self, fold: Fold, order: PlayOrder) -> None:
        self._fold, self._timeline, self._log, self._order = fold, fold.timeline, fold.timeline.log, order

    def find(self, handle: str) -> Entry:
        """The roll that an id or `#12` names. Refuses an unknown entry, and one that is no roll."""
        entry = self._log.find(handle)
        if not isinstance(entry.event, Rolled):
            raise Refusal(
                "invalid",
                say(
                    "The target {entry} is no roll: it is {command}.",
                    entry=quoted(handle),
                    command=repr(entry.event.command),
                ),
            )
        return entry

    def step(self, handle: str) -> FoldResult | None:
        """The step of the roll that `handle` names, or of the one it replaces. None if that is undone."""
        return self._fold.steps[self.original(self.find(handle).position) - 1]

    def current(self, position: int) -> Rolled:
        """A roll with today's values, after amendments and replays."""
        return self._timeline.rerolls.current(position)

    def as_found(self, position: int, by: int) -> Rolled:
        """A roll with the values that it had when the entry at `by` arrived, less any undone since."""
        return self._timeline.rerolls.as_found(position, by)

    def original(self, position: int) -> int:
        """The position of the roll whose dice this one replaces, or else its own."""
        return self._timeline.rerolls.original(position)

    def subject(self, position: int) -> int:
        """Where an entry is ruled: at its roll's position for a follow-up or new dice, or else its own."""
        entry = self._log.entries[position - 1]
        if not isinstance(entry.event, Rolled):
            if not (isinstance(entry.event, FollowUp) or entry.is_vtt_reroll):
                return position
            position = self._log.named_by(position)[0]
        return self._timeline.rerolls.original(position)

    def family(self, position: int) -> list[int]:
        """A roll and all the dice that were thrown again for it, whether or not they stand."""
        return self._timeline.rerolls.family(position)

    def stands(self, position: int) -> bool:
        """Whether neither this roll nor the replay that asked for it is undone."""
        return self._timeline.rerolls.stands(position)

    def throws(self, position: int) -> list[int]:
        """A roll that counts and its new dice that stand and are not held, oldest first."""
        return self._timeline.throws(position)

    def held_throws(self, subject: int) -> list[int]:
        """A roll's blind new dice, while its old dice count in their place. Empty for any other entry."""
        return self._timeline.held_throws(subject) if isinstance(self._log[subject].event, Rolled) else []

    def has_borrowed(self, position: int) -> bool:
        """Whether a `with` replay has put another roll in this one's place."""
        return self._timeline.rerolls.has_borrowed(position)

    def contests_of(self, position: int) -> list[tuple[int, int]]:
        """Each contest that a roll is in, with the roll on its other side."""
        return self._timeline.contests_of(position)

    def before(self, position: int | None = None) -> Iterator[tuple[int, FoldResult]]:
        """The rolls that count, NPCs' too, from the nearest back. By default, from the latest."""
        return self._rolls(self._order.before(position))

    def after(self, position: int) -> Iterator[tuple[int, FoldResult]]:
        """The rolls that count, NPCs' too, from the nearest on."""
        return self._rolls(self._order.after(position))

    def _rolls(self, positions: Iterable[int]) -> Iterator[tuple[int, FoldResult]]:
        steps = self._fold.steps
        for position in positions:
            if (step := steps[position - 1]) and isinstance(step.effective.event, Rolled):
                yield position, step

    def last_at(self) -> int | None:
        """When the latest roll that counts was played, if there is one."""
        return next((step.effective.played_at for _, step in self.before()), None)

    def latest_of(self, character: str) -> FoldResult | None:
        character = self._timeline.roster.who(character)
        return next((step for _, step in self.before() if step.effective.character == character), None)
