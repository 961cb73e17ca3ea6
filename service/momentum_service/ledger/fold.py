"""Folds the timeline into scores, and after a correction rules again only what it can have changed."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from momentum_service.ledger.ruleset import AnyRuleset, CharacterState, EffectiveEntry, FoldResult
from momentum_service.ledger.timeline import TABLE_WIDE, Timeline

CharacterStates = dict[str, CharacterState]
STRIDE = 32  # entries between checkpoints


def take_step(
    game: AnyRuleset, before: CharacterState | None, play: EffectiveEntry, rules: Any
) -> FoldResult:
    if play.npc:
        return FoldResult(play, rules, None, None, None)
    event = play.event
    called = event.called if event.character == play.character else None
    after = before or CharacterState(called, False, game.new_sheet(rules), called is not None)
    sheet, ruling = game.play(after.sheet, play, rules)
    if not play.held:
        if called and (called != after.called or after.called_in_secret):
            after = CharacterState(called, True, sheet)
        elif sheet is not after.sheet or not after.public:
            after = CharacterState(after.called, True, sheet, after.called_in_secret)
    return FoldResult(play, rules, before, after, ruling)


def refit(game: AnyRuleset, standings: CharacterStates, rules: Any) -> None:
    for character, standing in standings.items():
        sheet = game.fit(standing.sheet, rules)
        if sheet is not standing.sheet:
            standings[character] = replace(standing, sheet=sheet)


class Fold:
    def __init__(self, timeline: Timeline) -> None:
        self.timeline = timeline
        self.steps: list[FoldResult | None] = []  # one per entry
        self.standings: CharacterStates = {}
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
        """Catches up with the log, given in order the older positions whose plays may have changed.

        Returns the former step of each older position that changed. `standings` is a new dict afterwards.
        """
        length, folded = len(self.timeline.log.entries), len(self.steps)
        former: dict[int, FoldResult | None] = {}
        if not dirty and length >= folded:
            self.steps += [None] * (length - folded)
            self.standings = dict(self.standings)
            self._run(self.standings, folded, length, folded, frozenset(), former)
            return former

        folded = min(folded, length)
        self.steps[folded:] = [None] * (length - folded)
        del self._checkpoints[folded // STRIDE + 1 :]
        marked = frozenset(dirty)
        done = (dirty[0] - 1 if dirty else folded) // STRIDE * STRIDE
        while True:
            standings = dict(self._checkpoints[done // STRIDE][0])
            done = self._run(standings, done, length, folded, marked, former)
            if done == length:
                self.standings = standings
                return former
            # The scores have met their old course, so nothing differs until the next dirty entry.
            following = bisect_right(dirty, done)
            done = (dirty[following] - 1 if following < len(dirty) else folded) // STRIDE * STRIDE

    def _run(
        self,
        standings: CharacterStates,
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
                play = timeline.play(entry, rules)
                step = take_step(game, standings.get(play.character), play, rules) if play else None
            elif old is not None:
                before = old.after and standings.get(old.play.character)
                if before != old.before or old.rules != rules:
                    play = old.play if old.rules == rules else timeline.play(entry, rules)
                    step = take_step(game, before, play, rules) if play else None
            if step is not old:
                steps[position - 1] = step
                if position <= folded and step != old:
                    former[position] = old
                if step and not (step.before and step.before.public) and step.after and step.after.public:
                    self._arrived_at[step.play.character], self._arrivals = position, None
            if step is None:
                if isinstance(entry.event, TABLE_WIDE):
                    rules = timeline.rulebook.at(position)
                    refit(game, standings, rules)
            elif step.after is not None:
                standings[step.play.character] = step.after
            if position % STRIDE == 0:
                index = position // STRIDE
                if (
                    index < len(checkpoints)
                    and _same(checkpoints[index], standings, rules)
                    and position < end
                ):
                    return position
                checkpoints[index : index + 1] = [(dict(standings), rules)]
        return end

    def standings_at(self, position: int) -> CharacterStates:
        """Everyone's standing just after a position, by today's rulings."""
        start = position // STRIDE * STRIDE
        standings = dict(self._checkpoints[start // STRIDE][0])
        for place in range(start + 1, position + 1):
            step = self.steps[place - 1]
            if step and step.after:
                standings[step.play.character] = step.after
            elif isinstance(self.timeline.log[place].event, TABLE_WIDE):
                refit(self.timeline.game, standings, self.timeline.rulebook.at(place))
        return standings


def _same(checkpoint: tuple[CharacterStates, Any], standings: CharacterStates, rules: Any) -> bool:
    # The party is listed in order of arrival, so the order has to match too.
    return checkpoint == (standings, rules) and list(checkpoint[0]) == list(standings)
