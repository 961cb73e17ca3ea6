"""One table's log and everything that follows from it."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from msgspec.structs import astuple, replace

from momentum_service.game import DEFAULT, GAMES
from momentum_service.ledger.change import Change
from momentum_service.ledger.fold import Fold
from momentum_service.ledger.roster import Roster
from momentum_service.ledger.ruleset import CharacterState, FoldResult
from momentum_service.ledger.timeline import Timeline
from momentum_service.protocol.events import (
    CharacterDescribed,
    Entry,
    FollowUp,
    Rolled,
    RulesChanged,
    SessionEnded,
)
from momentum_service.protocol.reading import quoted
from momentum_service.protocol.replies import Refusal
from momentum_service.protocol.rulings import Character, Ruling

_ANY_GAME = (CharacterDescribed, SessionEnded)


class Campaign:
    """`Campaign(entries[:n])` is the table as it was known at n. `pinned` house rules override the log's."""

    def __init__(self, entries: Iterable[Entry] = (), pinned: dict[str, Any] | None = None) -> None:
        self._pinned = pinned or {}
        self._load(list(entries))

    def _load(self, entries: list[Entry]) -> None:
        first = next((entry for entry in entries if not isinstance(entry.event, _ANY_GAME)), None)
        named = first.event.set.get("game") if first and isinstance(first.event, RulesChanged) else None
        self.game = GAMES[named or DEFAULT]
        self._game_fixed_at = first and first.position
        self.timeline = Timeline(self.game.ruleset, self._pinned, entries)
        self.log = self.timeline.log
        self.fold = Fold(self.timeline)
        self.rolled_as: Counter[tuple[str, str]] = Counter()  # by player and character
        self._announced: dict[str, list[tuple[int, Ruling]]] = {}  # each with where it was told
        self.fold.update(())
        for entry in entries:
            if entry.announced or entry.origin:
                self._note(entry)

    @property
    def version(self) -> int:
        """The last position, under the name that `eventsourcing` asks for."""
        return len(self.log.entries)

    @property
    def head(self) -> str:
        return self.log.entries[-1].hash if self.log.entries else ""

    @property
    def game_is_open(self) -> bool:
        """Nothing in the log belongs to one game yet."""
        return self._game_fixed_at is None

    @property
    def rules(self) -> Any:
        return self.timeline.rulebook.now

    @property
    def standings(self) -> dict[str, CharacterState]:
        return self.fold.standings

    def append(self, entry: Entry, seal: Callable[[Entry], Entry] | None = None) -> Change:
        """Folds in the next entry. With `seal` it is a new one, and gets the rulings to be announced."""
        standings, cast, rules = self.fold.standings, self.timeline.roster, self.timeline.rulebook.now
        if self._game_fixed_at is None and not isinstance(entry.event, _ANY_GAME):
            self._load([*self.log.entries, replace(entry, origin=None)])
            # Sheets of another game compare with nothing: everyone starts anew.
            same_game = rules.game == self.game.name
            change = Change(entry.position, {}, set(), standings if same_game else {}, cast, rules)
        else:
            aimed_at = self.timeline.add(entry)
            dirty: Sequence[int] = ()
            if aimed_at:
                aimed_at.discard(entry.position)
                dirty = self._dirty(aimed_at, cast, entry.position - 1)
            former = self.fold.update(dirty)
            change = Change(entry.position, former, aimed_at, standings, cast, rules)
        if seal:
            announced = self._corrected(change) if change.aimed_at else ()
            entry = seal(replace(entry, then=self.ruling_for(entry), announced=announced))
        self.log.entries[-1] = entry
        if entry.announced or entry.origin:
            self._note(entry)
        return change

    def _corrected(self, change: Change) -> tuple[Ruling, ...]:
        told = (self.ruling(position) for position in sorted(change.aimed_at & change.steps.keys()))
        return tuple(Ruling(*astuple(ruling)[:7]) for ruling in told if ruling)

    def drop_last(self) -> None:
        """Takes back an entry that was previewed or could not be stored."""
        entry, cast = self.log.entries[-1], self.timeline.roster
        if entry.position == self._game_fixed_at:
            self._load(self.log.entries[:-1])
            return
        for ruling in entry.announced:
            self._announced[ruling.entry].pop()
        if pair := _rolled_as(entry):
            self.rolled_as -= Counter([pair])
        self.fold.update(self._dirty(self.timeline.drop_last(), cast, entry.position - 1))

    def _dirty(self, touched: set[int], was: Roster, older: int) -> Sequence[int]:
        cast = self.timeline.roster
        if cast is not was and (cast.real, cast.tracked) != (was.real, was.tracked):
            return range(1, older + 1)
        return sorted(touched)

    def _note(self, entry: Entry) -> None:
        for ruling in entry.announced:
            self._announced.setdefault(ruling.entry, []).append((entry.position, ruling))
        if pair := _rolled_as(entry):
            self.rolled_as[pair] += 1

    def step(self, position: int) -> FoldResult | None:
        return self.fold.steps[position - 1]

    def ruling(self, position: int) -> Ruling | None:
        step = self.fold.steps[position - 1]
        return step.ruling if step else None

    def ruling_for(self, entry: Entry) -> Ruling | None:
        """Today's ruling of an entry. A sequel's is that of its roll."""
        if isinstance(entry.event, FollowUp) and entry.position not in self.log.undone:
            return self.ruling(self.log.positions[entry.event.target])
        return self.ruling(entry.position)

    def as_played(self, position: int, before: int | None = None) -> Ruling | None:
        """The ruling that the table last heard: at the roll, or at a correction of that very roll."""
        entry = self.log[position]
        for told_at, ruling in reversed(self._announced.get(entry.id, ())):
            if before is None or told_at < before:
                return ruling
        return entry.then

    def name(self, character: str) -> str:
        character = self.timeline.roster.who(character)
        standing = self.standings.get(character)
        return self.timeline.roster.names.get(character) or (standing and standing.called) or character

    def name_in(self, step: FoldResult) -> str:
        """An NPC has no standing, so its name comes from its roll."""
        name = self.name(step.play.character)
        return (step.play.npc and name == step.play.character and step.play.event.called) or name

    def character(self, character: str) -> Character:
        return self.game.ruleset.character(character, self.name(character), self.standings[character].sheet)

    def characters(self) -> tuple[Character, ...]:
        return tuple(map(self.character, self.standings))

    def sheet(self, character: str) -> Any:
        if self.timeline.roster.is_npc(character):
            return None
        standing = self.standings.get(self.timeline.roster.who(character))
        return standing.sheet if standing else self.game.ruleset.new_sheet(self.rules)

    def find_roll(self, handle: str) -> Entry:
        entry = self.log.find(handle)
        if not isinstance(entry.event, Rolled):
            raise Refusal(
                "invalid", f"The target {quoted(handle)} is no roll: it is {entry.event.command!r}."
            )
        return entry

    def roll(self, handle: str) -> FoldResult | None:
        return self.step(self.timeline.rerolls.original(self.find_roll(handle).position))

    def rolls_before(self, position: int | None = None) -> Iterator[tuple[int, FoldResult]]:
        """The rolls that count, NPCs' too, newest first."""
        steps = self.fold.steps
        for place in range(len(steps) if position is None else position - 1, 0, -1):
            step = steps[place - 1]
            if step and isinstance(step.play.event, Rolled):
                yield place, step

    def last_roll_at(self) -> int | None:
        return next((self.log[position].played_at for position, _ in self.rolls_before()), None)

    def latest_roll(self, character: str) -> FoldResult | None:
        character = self.timeline.roster.who(character)
        return next((step for _, step in self.rolls_before() if step.play.character == character), None)


def _rolled_as(entry: Entry) -> tuple[str, str] | None:
    if entry.origin and entry.origin.player and isinstance(entry.event, Rolled):
        return entry.origin.player, entry.event.character
    return None
