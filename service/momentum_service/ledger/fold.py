"""Folds the timeline into scores, and after a correction rules again only what it can have changed.

For example, a DC arrives for #40 in a log of 1,000. The fold resumes from the checkpoint after #32 and
rules #40 again, and with it each later entry whose character now starts from another state. If a burn at
#70 brings that character back to the same score, the checkpoint after #96 is as it was, and the fold stops.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from typing import Any

from msgspec import UNSET
from msgspec.structs import replace

from momentum_service.ledger.estimates import Estimates
from momentum_service.ledger.order import Key
from momentum_service.ledger.ruleset import AnyRuleset, CharacterState, EffectiveEntry, FoldResult
from momentum_service.ledger.timeline.timeline import FOLDED, TABLE_WIDE, Timeline
from momentum_service.protocol.events import CharacterDescribed

CharacterStates = dict[str, CharacterState]
STRIDE = 32  # folded entries between checkpoints


def fold_entry(
    game: AnyRuleset, before: CharacterState | None, effective: EffectiveEntry, rules: Any
) -> FoldResult:
    """Rules one entry. `before` is its character's state, or None if this is their first entry."""
    if effective.npc:
        return FoldResult(effective, rules, None, None, None)
    event = effective.event
    called = event.called if event.character == effective.character else None
    after = before or CharacterState(called, False, game.new_sheet(rules), called is not None)
    if (
        isinstance(event, CharacterDescribed)
        and event.retired is not UNSET
        and event.character == effective.character
    ):
        after = replace(after, retired_by=(after.retired_by or effective.entry) if event.retired else None)
        if event.name is UNSET and event.tracked is UNSET:  # retiring must not reveal a hidden character
            return FoldResult(effective, rules, before, after, None)
        after = replace(after, public=True)
    if after.retired_by:
        if game.counts_in_retirement(event):
            after = replace(after, sheet=game.apply(after.sheet, effective, rules)[0])
        return FoldResult(effective, rules, before, after, None)
    sheet, ruling = game.apply(after.sheet, effective, rules)
    if not effective.held:
        if called and (called != after.called or after.called_in_secret):
            after = CharacterState(called, True, sheet)
        elif sheet is not after.sheet or not after.public:
            after = CharacterState(after.called, True, sheet, after.called_in_secret)
    return FoldResult(effective, rules, before, after, ruling)


def refit(game: AnyRuleset, states: CharacterStates, rules: Any) -> None:
    """Fits each sheet in `states` to these rules, in place. A retired character's stays as it is."""
    for character, state in states.items():
        sheet = state.sheet if state.retired_by else game.fit(state.sheet, rules)
        if sheet is not state.sheet:
            states[character] = replace(state, sheet=sheet)


def in_party(states: CharacterStates) -> CharacterStates:
    """The states of the characters who have not retired."""
    return {who: state for who, state in states.items() if not state.retired_by}


class Fold:
    """Every entry's step, and everyone's state after the last.

    `steps[position - 1]` is None for an entry with nothing to rule. A *rank* here is an index into
    `timeline.folded`, and a *checkpoint* is a copy of the states and rules just after an entry.
    """

    def __init__(self, timeline: Timeline) -> None:
        self.timeline = timeline
        self.steps: list[FoldResult | None] = []
        self.states: CharacterStates = {}
        self.rules = timeline.rulebook.at(0)  # in force where `states` are
        self._order = timeline.log.order
        self._estimates = Estimates(timeline)
        self._done = 0  # how many folded entries `states` covers
        self._postponed: set[int] = set()  # stale entries that the last update stopped short of
        self._checkpoints: dict[int, tuple[CharacterStates, Any]] = {0: ({}, self.rules)}  # by position
        self._arrived_at: dict[str, Key] = {}  # each character's first step in the open, even if undone

    def by_arrival(self, characters: Iterable[str]) -> list[str]:
        """Those of these characters who have had a step in the open, in the order of their first ones."""
        arrived_at = self._arrived_at
        return sorted(filter(arrived_at.__contains__, characters), key=arrived_at.__getitem__)

    def update(self, dirty: Iterable[int], stop_before: int = 0) -> dict[int, FoldResult | None]:
        """Catches up with the log, given the older positions whose entries may have changed.

        Returns the former step of each older position that changed. `states` is a new dict afterwards.
        With `stop_before`, `states` are those just before that entry, and the rest waits for a later update.
        """
        timeline, played, old_length = self.timeline, self.timeline.folded, len(self.steps)
        end = timeline.folded_before(stop_before) if stop_before else len(played)
        self._resize_to_log()
        stale = self._find_stale(dirty, old_length)
        self._reserve_checkpoints(stale, old_length)
        in_order = sorted(stale, key=self._order.key)

        former: dict[int, FoldResult | None] = {}
        states, done = self._start_for(self._next_stale(in_order, 0, end), old_length)
        while (done := self._run(states, done, end, stale, old_length, former)) < end:
            # The run stopped at an unchanged checkpoint, so every step up to the next stale entry holds.
            states, done = self._resume(self._next_stale(in_order, done, end))

        self.states, self.rules, self._done = states, timeline.rulebook.at(played[end - 1] if end else 0), end
        self._postponed = self._left_after(in_order, end)
        return former

    def _resize_to_log(self) -> None:
        """Gives each new entry an empty step, and forgets the steps and checkpoints of dropped ones."""
        length, old_length = len(self.timeline.log.entries), len(self.steps)
        del self.steps[length:]
        for dropped in range(length + 1, old_length + 1):
            self._checkpoints.pop(dropped, None)
        self.steps += [None] * (length - old_length)

    def _find_stale(self, dirty: Iterable[int], old_length: int) -> set[int]:
        """Refreshes the estimates, and returns the positions to read from the timeline again.

        Those are the folded entries that are dirty, new or postponed, or whose estimate has changed.
        """
        entries, length = self.timeline.log.entries, len(self.steps)
        changed = {*dirty, *range(min(length, old_length) + 1, max(length, old_length) + 1)}
        if len(changed) >= max(length, old_length):
            self._estimates = Estimates(self.timeline)  # quicker than to refresh every entry
        changed |= self._estimates.refresh(changed)
        return {
            p
            for p in (*self._postponed, *changed)
            if p <= length and isinstance(entries[p - 1].event, FOLDED)
        }

    def _reserve_checkpoints(self, stale: set[int], old_length: int) -> None:
        """Gives every `STRIDE`th folded entry to arrive an empty checkpoint, which `_run` fills in."""
        new = sorted(position for position in stale if position > old_length)
        for position in new[(len(new) - len(self.timeline.folded) - 1) % STRIDE :: STRIDE]:
            self._checkpoints[position] = {}, None

    def _next_stale(self, in_order: list[int], done: int, end: int) -> int:
        """The rank of the first stale entry from rank `done` on, or `end` if none comes before that."""
        timeline, key = self.timeline, self._order.key
        index = bisect_right(in_order, key(timeline.folded[done - 1]), key=key) if done else 0
        return min(end, timeline.folded_before(in_order[index])) if index < len(in_order) else end

    def _start_for(self, rank: int, old_length: int) -> tuple[CharacterStates, int]:
        """As `_resume`, but goes on from the present states if they are still valid and close to `rank`."""
        if len(self.steps) >= old_length and self._done <= rank <= self._done + STRIDE:
            return dict(self.states), self._done
        return self._resume(rank)

    def _left_after(self, in_order: list[int], end: int) -> set[int]:
        """What an update that stops at rank `end` leaves to the next: that entry, and later stale ones."""
        played, key = self.timeline.folded, self._order.key
        if end == len(played):
            return set()
        return {played[end], *in_order[bisect_left(in_order, key(played[end]), key=key) :]}

    def _resume(self, rank: int) -> tuple[CharacterStates, int]:
        """A copy of the states at the last checkpoint before this rank, and the rank to go on from."""
        played = self.timeline.folded
        while rank and played[rank - 1] not in self._checkpoints:
            rank -= 1
        return dict(self._checkpoints[played[rank - 1] if rank else 0][0]), rank

    def _run(
        self,
        states: CharacterStates,
        start: int,
        end: int,
        stale: set[int],
        old_length: int,
        former: dict[int, FoldResult | None],
    ) -> int:
        """Folds the ranks from `start` to `end` into `states`, and notes each replaced step in `former`.

        Returns the next rank to fold: `end`, or an earlier one if a checkpoint turns out unchanged.
        """
        timeline, steps, checkpoints = self.timeline, self.steps, self._checkpoints
        game, entries, played = timeline.ruleset, timeline.log.entries, timeline.folded
        rules = timeline.rulebook.at(played[start - 1] if start else 0)
        for rank in range(start, end):
            position = played[rank]
            entry = entries[position - 1]
            step = old = steps[position - 1]
            if position in stale or (old and old.rules != rules):
                effective = timeline.effective(entry, rules)
                effective = effective and self._estimates.attach(position, effective, rules)
                step = (
                    fold_entry(game, states.get(effective.character), effective, rules) if effective else None
                )
            elif old and old.after and (before := states.get(old.effective.character)) != old.before:
                step = fold_entry(game, before, old.effective, rules)
            if step is not old:
                steps[position - 1] = step
                if position <= old_length and step != old:
                    former[position] = old
                if step and not (step.before and step.before.public) and step.after and step.after.public:
                    self._arrived_at[step.effective.character] = self._order.key(position)
            if step is None:
                if isinstance(entry.event, TABLE_WIDE):
                    rules = timeline.rulebook.at(position)
                    refit(game, states, rules)
            elif step.after is not None:
                states[step.effective.character] = step.after
            if position in checkpoints:
                if _same(checkpoints[position], states, rules):
                    return rank + 1
                checkpoints[position] = dict(states), rules
        return end

    def states_at(self, position: int) -> CharacterStates:
        """Everyone's state just after an entry, by today's rulings."""
        key, played = self._order.key, self.timeline.folded
        end = bisect_right(played, key(position), key=key)
        states, start = self._resume(end)
        for place in played[start:end]:
            step = self.steps[place - 1]
            if step and step.after:
                states[step.effective.character] = step.after
            elif isinstance(self.timeline.log[place].event, TABLE_WIDE):
                refit(self.timeline.ruleset, states, self.timeline.rulebook.at(place))
        return states


def _same(checkpoint: tuple[CharacterStates, Any], states: CharacterStates, rules: Any) -> bool:
    # The party is listed in order of arrival, so the order has to match too.
    return checkpoint == (states, rules) and list(checkpoint[0]) == list(states)
