"""Folds the timeline into scores, and after a correction rules again only what it can have changed.

For example, a DC arrives for #40 in a log of 1,000. The fold resumes from the checkpoint after #32 and
rules #40 again, and with it each later entry whose character now starts from another state. If a burn at
#70 brings that character back to the same score, the checkpoint after #96 is as it was, and the fold stops.
"""

from bisect import bisect_right
from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from momentum_service.ledger.ruleset import AnyRuleset, CharacterState, EffectiveEntry, FoldResult
from momentum_service.ledger.timeline import TABLE_WIDE, Timeline

CharacterStates = dict[str, CharacterState]
STRIDE = 32  # entries between checkpoints


def fold_entry(
    game: AnyRuleset, before: CharacterState | None, effective: EffectiveEntry, rules: Any
) -> FoldResult:
    if effective.npc:
        return FoldResult(effective, rules, None, None, None)
    event = effective.event
    called = event.called if event.character == effective.character else None
    after = before or CharacterState(called, False, game.new_sheet(rules), called is not None)
    sheet, ruling = game.apply(after.sheet, effective, rules)
    if not effective.held:
        if called and (called != after.called or after.called_in_secret):
            after = CharacterState(called, True, sheet)
        elif sheet is not after.sheet or not after.public:
            after = CharacterState(after.called, True, sheet, after.called_in_secret)
    return FoldResult(effective, rules, before, after, ruling)


def refit(game: AnyRuleset, states: CharacterStates, rules: Any) -> None:
    for character, state in states.items():
        sheet = game.fit(state.sheet, rules)
        if sheet is not state.sheet:
            states[character] = replace(state, sheet=sheet)


class Fold:
    def __init__(self, timeline: Timeline) -> None:
        self.timeline = timeline
        self.steps: list[FoldResult | None] = []  # one per entry
        self.states: CharacterStates = {}
        self._checkpoints: list[tuple[CharacterStates, Any]] = [({}, timeline.rulebook.at(0))]
        self._arrived_at: dict[str, int] = {}
        self._arrivals: list[str] | None = None

    @property
    def arrivals(self) -> list[str]:
        """Characters in the order of their first steps in the open. It keeps those who have left since."""
        if self._arrivals is None:
            self._arrivals = sorted(self._arrived_at, key=self._arrived_at.__getitem__)
        return self._arrivals

    def update(self, dirty: Sequence[int]) -> dict[int, FoldResult | None]:
        """Catches up with the log, given in order the older positions whose entries may have changed.

        Returns the former step of each older position that changed. `states` is a new dict afterwards.
        """
        length, folded = len(self.timeline.log.entries), len(self.steps)
        former: dict[int, FoldResult | None] = {}
        if not dirty and length >= folded:
            self.steps += [None] * (length - folded)
            self.states = dict(self.states)
            self._run(self.states, folded, length, folded, frozenset(), former)
            return former

        folded = min(folded, length)
        self.steps[folded:] = [None] * (length - folded)
        del self._checkpoints[folded // STRIDE + 1 :]
        marked = frozenset(dirty)
        done = (dirty[0] - 1 if dirty else folded) // STRIDE * STRIDE
        while True:
            states = dict(self._checkpoints[done // STRIDE][0])
            done = self._run(states, done, length, folded, marked, former)
            if done == length:
                self.states = states
                return former
            # The scores have met their old course, so nothing differs until the next dirty entry.
            following = bisect_right(dirty, done)
            done = (dirty[following] - 1 if following < len(dirty) else folded) // STRIDE * STRIDE

    def _run(
        self,
        states: CharacterStates,
        start: int,
        end: int,
        folded: int,
        dirty: frozenset[int],
        former: dict[int, FoldResult | None],
    ) -> int:
        """Folds on from `start`. Stops early, and says where, at a checkpoint that it leaves as it was."""
        timeline, steps, checkpoints = self.timeline, self.steps, self._checkpoints
        game, entries, rules = timeline.game, timeline.log.entries, timeline.rulebook.at(start)
        for position in range(start + 1, end + 1):
            entry = entries[position - 1]
            step = old = steps[position - 1]
            if position > folded or position in dirty:
                effective = timeline.effective(entry, rules)
                step = (
                    fold_entry(game, states.get(effective.character), effective, rules) if effective else None
                )
            elif old is not None:
                before = old.after and states.get(old.effective.character)
                if before != old.before or old.rules != rules:
                    effective = old.effective if old.rules == rules else timeline.effective(entry, rules)
                    step = fold_entry(game, before, effective, rules) if effective else None
            if step is not old:
                steps[position - 1] = step
                if position <= folded and step != old:
                    former[position] = old
                if step and not (step.before and step.before.public) and step.after and step.after.public:
                    self._arrived_at[step.effective.character], self._arrivals = position, None
            if step is None:
                if isinstance(entry.event, TABLE_WIDE):
                    rules = timeline.rulebook.at(position)
                    refit(game, states, rules)
            elif step.after is not None:
                states[step.effective.character] = step.after
            if position % STRIDE == 0:
                index = position // STRIDE
                if index < len(checkpoints) and _same(checkpoints[index], states, rules) and position < end:
                    return position
                checkpoints[index : index + 1] = [(dict(states), rules)]
        return end

    def states_at(self, position: int) -> CharacterStates:
        """Everyone's state just after a position, by today's rulings."""
        start = position // STRIDE * STRIDE
        states = dict(self._checkpoints[start // STRIDE][0])
        for place in range(start + 1, position + 1):
            step = self.steps[place - 1]
            if step and step.after:
                states[step.effective.character] = step.after
            elif isinstance(self.timeline.log[place].event, TABLE_WIDE):
                refit(self.timeline.game, states, self.timeline.rulebook.at(place))
        return states


def _same(checkpoint: tuple[CharacterStates, Any], states: CharacterStates, rules: Any) -> bool:
    # The party is listed in order of arrival, so the order has to match too.
    return checkpoint == (states, rules) and list(checkpoint[0]) == list(states)
