"""All that the rest of the service may ask of a campaign. Nothing here changes one."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TypeVar, cast

from momentum_service.game import Game
from momentum_service.ledger import pending_replays
from momentum_service.ledger.fold import CharacterStates, Fold, in_party
from momentum_service.ledger.log import Log
from momentum_service.ledger.roster import Roster
from momentum_service.ledger.ruleset import FoldResult
from momentum_service.ledger.sessions import PublicSessions, Session, Sessions
from momentum_service.ledger.timeline import Timeline
from momentum_service.ledger.undo_targets import to_redo, to_undo
from momentum_service.protocol.events import (
    Entry,
    EntryUndone,
    Event,
    FollowUp,
    Rolled,
    RulesChanged,
    WorldAdded,
)
from momentum_service.protocol.reading import quoted
from momentum_service.protocol.replies import Refusal
from momentum_service.protocol.rulings import Character, Ruling

E = TypeVar("E", bound=Event)


class CampaignQuestions:
    """The reading half of `Campaign`, which keeps these fields up to date."""

    game: Game
    log: Log
    timeline: Timeline
    fold: Fold
    entries: Sequence[Entry]  # in order of arrival; position n is at index n - 1
    rules: Any
    states: CharacterStates
    roster: Roster
    cursor: int  # see `Campaign.seek`
    _sessions: Sessions
    _public_sessions: PublicSessions
    _rolled_as: dict[tuple[str, str], list[int]]  # positions, by player and character
    _announced: dict[str, list[tuple[int, Ruling]]]  # each with where it was told
    _further_rolls: dict[str, dict[str, None]]  # their ids, by their message's
    _first_called: dict[str, tuple[int, str]]  # by character: where, and what

    @property
    def version(self) -> int:
        """The last position, under the name that `eventsourcing` asks for."""
        return len(self.entries)

    @property
    def head(self) -> str:
        return self.entries[-1].hash if self.entries else ""

    # The log

    def __getitem__(self, position: int) -> Entry:
        return self.entries[position - 1]

    def find(self, handle: str) -> Entry:
        """The entry with this id, or at the position that `#12` gives. Refuses an unknown one."""
        return self.log.find(handle)

    def position_of(self, entry_id: str) -> int:
        """0 if no entry has that id, or only one whose import was taken back."""
        position = self.log.positions.get(entry_id, 0)
        return 0 if position in self.log.taken_back else position

    def entries_of_message(self, message_id: str) -> list[int]:
        """The entry with this id, if any, and the further rolls of the VTT's message that it names."""
        ids = (message_id, *self._further_rolls.get(message_id, ()))
        return list(filter(None, map(self.position_of, ids)))

    def is_undone(self, position: int) -> bool:
        return self.log.is_undone(position)

    def undone_by_chain(self, undo: int) -> tuple[list[int], bool]:
        """What an undo is about, past any chain of undos that it ends, and whether it brings that back."""
        first, steps = self.log.chains.place(undo)
        return self.named_by(first), steps % 2 == 1

    def named_by(self, position: int) -> list[int]:
        """The earlier entries that this one is about, such as an undo's targets."""
        return self.log.named_by(position)

    def mentions(self, position: int) -> Sequence[int]:
        """The later entries that are about this one, undone or not."""
        return self.log.mentions.get(position, ())

    def naming(self, position: int, kind: type[E]) -> Iterator[tuple[int, E]]:
        """The later entries of one kind that are about this one and count, oldest first."""
        return self.log.naming(position, kind)

    def undos_of(self, position: int) -> list[str]:
        """The ids of the undos that name an entry and count. Undoing them all redoes it."""
        return self.log.undos_of(position)

    def to_undo(self) -> list[str]:
        """The ids that an undo with no target takes back. Refuses if there are none."""
        return to_undo(self.log)

    def to_redo(self, position: int | None = None) -> list[str]:
        """The ids of the undos of this entry, or else of the latest undo. Refuses if there are none."""
        return to_redo(self.log, position)

    # Imports

    def imports(self) -> list[int]:
        """The first entry of each import that counts, in order of arrival."""
        return [first for first in self.log.imports if not self.is_undone(first)]

    def imported_by(self, position: int) -> Sequence[int]:
        """The entries that are undone along with an import's first entry. None for any other entry."""
        return self.log.imports.get(position, ())

    def is_taken_back(self, position: int) -> bool:
        """Whether it is undone with its whole import."""
        return position in self.log.taken_back

    def is_void(self, position: int) -> bool:
        """Whether it is of an import that was taken back, or is the undo that did so."""
        if isinstance(self[position].event, EntryUndone) and not self.is_taken_back(position):
            return all(map(self.is_void, self.undone_by_chain(position)[0]))
        return self.is_taken_back(position) or (position in self.log.imports and self.is_undone(position))

    def counts_twice(self) -> bool:
        """Whether two entries have one id, and the first is not taken back with its import."""
        return not self.log.taken_back.issuperset(self.log.reused.values())

    # The order of play

    def rank(self, position: int) -> int:
        """How many entries come before this one in the order of play."""
        return self.log.order.rank(position)

    def before(self, position: int | None = None) -> Iterator[int]:
        """The positions played before an entry, from the nearest back. By default, from the latest."""
        played, position = self.log.order.positions, position or self.cursor
        return map(played.__getitem__, reversed(range(self.rank(position) if position else len(played))))

    def after(self, position: int) -> Iterator[int]:
        """The positions played after an entry, from the nearest on. With 0, all of them."""
        played = self.log.order.positions
        end = self.rank(self.cursor) if self.cursor else len(played)
        return map(played.__getitem__, range(self.rank(position) + 1 if position else 0, end))

    def ahead(self) -> Iterator[int]:
        """The positions that `seek` stopped short of, from the nearest on. They are not ruled again yet."""
        played = self.log.order.positions
        return map(played.__getitem__, range(self.rank(self.cursor), len(played)) if self.cursor else ())

    def during(self, session: Session) -> Sequence[int]:
        """A session's positions, in the order of play."""
        return self.log.order.positions[self.rank(session.first) : self.rank(session.last) + 1]

    def sessions(self, public: bool = False) -> Iterator[Session]:
        """With `public`, only rolls that count in the open make or bridge a break."""
        return iter((self._public_sessions if public else self._sessions).all())

    def worlds(self) -> list[WorldAdded]:
        """The Foundry worlds and Roll20 games that belong to the campaign, oldest first."""
        return [
            cast(WorldAdded, self[each].event) for each in self.timeline.worlds if not self.is_undone(each)
        ]

    def requests_after(self, position: int) -> Sequence[int]:
        """The players' requests that arrived after an entry, answered or not."""
        return self.timeline.requests[bisect_right(self.timeline.requests, position) :]

    # House rules

    def rules_at(self, position: int) -> Any:
        return self.timeline.rulebook.at(position)

    @property
    def rule_changes(self) -> Sequence[int]:
        """Each change of house rules and end of a session, undone or not, in the order of play."""
        return self.timeline.rulebook.places

    def has_set(self, rule: str) -> bool:
        """Whether an entry ever set this house rule for the table, even one that is undone by itself."""
        changes = (self[position].event for position in self.rule_changes if not self.is_taken_back(position))
        return any(
            isinstance(event, RulesChanged) and rule in event.set and not event.scoped for event in changes
        )

    def set_by(self, rule: str) -> Entry | None:
        """The last entry that counts and sets this house rule, up to where `seek` has gone."""
        end = self.rank(self.cursor) if self.cursor else self.version
        for entry in map(self.__getitem__, reversed(self.rule_changes)):
            event, position = entry.event, entry.position
            sets = isinstance(event, RulesChanged) and rule in event.set and not event.scoped
            if sets and self.rank(position) < end and not self.is_undone(position):
                return entry
        return None

    # Rolls and their corrections

    def current(self, position: int) -> Rolled:
        """A roll with today's values, after amendments and replays."""
        return self.timeline.rerolls.current(position)

    def original(self, position: int) -> int:
        """The roll whose dice this one replaces, or itself."""
        return self.timeline.rerolls.original(position)

    def subject(self, position: int) -> int:
        """Where an entry is ruled: a follow-up or new dice at their roll, and all else at its own place."""
        entry = self.entries[position - 1]
        if not isinstance(entry.event, Rolled):
            if not (isinstance(entry.event, FollowUp) or entry.is_vtt_reroll):
                return position
            position = self.named_by(position)[0]
        return self.timeline.rerolls.original(position)

    def family(self, position: int) -> list[int]:
        """A roll and all the dice that were thrown again for it, whether or not they stand."""
        return self.timeline.rerolls.family(position)

    def stands(self, position: int) -> bool:
        """Neither a roll nor the replay that asked for it is undone."""
        return self.timeline.rerolls.stands(position)

    def has_borrowed(self, position: int) -> bool:
        """A `with` replay has put another roll in this one's place."""
        return self.timeline.rerolls.has_borrowed(position)

    def contests_of(self, position: int) -> list[tuple[int, int]]:
        """Each contest that a roll is in, with the roll on its other side."""
        return self.timeline.contests_of(position)

    def waiting_rolls(self, now: int) -> list[tuple[int, int]]:
        """Each roll that waits to be thrown again, with its replay, the oldest wait first."""
        return pending_replays.waiting(self.timeline, now)

    def called_contest(self, now: int) -> int | None:
        """The call for a contest that waits for its rolls."""
        return pending_replays.called_contest(self.timeline, now)

    def may_have_waited(self, moment: int) -> bool:
        """False if no replay or call for a contest can have been waiting at any time since then."""
        latest = pending_replays.latest_wait(self.timeline)
        return latest is not None and moment - self[latest].sent_at < pending_replays.WAIT

    # The fold

    def step(self, position: int) -> FoldResult | None:
        """None for an entry with nothing to fold at its place, such as a correction or an undone roll."""
        return self.fold.steps[position - 1]

    def ruling(self, position: int) -> Ruling | None:
        step = self.fold.steps[position - 1]
        return step.ruling if step else None

    def sheet_before(self, step: FoldResult) -> Any:
        """The sheet that a tracked character brought to a step."""
        return step.before.sheet if step.before else self.game.ruleset.new_sheet(step.rules)

    def is_burn(self, step: FoldResult) -> bool:
        return step.ruling is not None and self.game.ruleset.burn_reason in step.ruling.reasons

    def ruling_for(self, entry: Entry) -> Ruling | None:
        """Today's ruling of an entry. A follow-up's is that of its roll."""
        if isinstance(entry.event, FollowUp) and entry.position not in self.log.undone:
            return self.ruling(self.named_by(entry.position)[0])
        return self.ruling(entry.position)

    def told(self, position: int) -> list[tuple[int, Ruling]]:
        """Each ruling that was announced for an entry, oldest first, with the position of its cause."""
        entry = self[position]
        roll = entry.event.target if isinstance(entry.event, FollowUp) else entry.id
        found = [(position, entry.then)] if entry.then else []
        for cause, ruling in self._announced.get(roll, ()):
            if cause <= position or (found and _is_same(found[-1][1], ruling)):
                continue
            if found and self[cause].follows and self[cause].follows == self[found[-1][0]].follows:
                found.pop()  # of one command's entries, such as both sides' new dice, only the result is told
            if not (found and _is_same(found[-1][1], ruling)):
                found.append((cause, ruling))
        return found

    def as_played(self, position: int, before: int | None = None) -> Ruling | None:
        """The ruling that the table last heard: at the roll, or at a correction of that very roll."""
        entry = self.entries[position - 1]
        for told_at, ruling in reversed(self._announced.get(entry.id, ())):
            if position < told_at and (before is None or told_at < before):
                return ruling
        return entry.then

    # Characters

    @property
    def rolled_as(self) -> list[tuple[str, str]]:
        """Each player with each character that they have rolled as."""
        gone = self.log.taken_back
        return [pair for pair, positions in self._rolled_as.items() if any(p not in gone for p in positions)]

    def by_arrival(self, characters: Iterable[str]) -> list[str]:
        """Those that have had an entry in the open, in the order of their first ones."""
        return self.fold.by_arrival(characters)

    def who(self, character: str) -> str:
        """The character that an id stands for, following `same_as`."""
        return self.roster.who(character)

    def states_at(self, position: int) -> CharacterStates:
        """Everyone's state just after an entry, by today's rulings."""
        return self.fold.states_at(position)

    def name(self, character: str) -> str:
        character = self.roster.who(character)
        state = self.states.get(character)
        return self.roster.names.get(character) or (state and state.called) or self.once_called(character)

    def once_called(self, character: str) -> str:
        """A tracked character's first name in the open, even if that entry is undone; or else their id."""
        if character not in self._first_called or self.roster.is_npc(character):
            return character
        position, called = self._first_called[character]
        is_gone = self.is_taken_back(position) and character not in self.roster.real.values()
        return character if is_gone else called

    def name_in(self, step: FoldResult) -> str:
        """An NPC has no state, so its name comes from its roll."""
        name = self.name(step.effective.character)
        return (
            step.effective.npc and name == step.effective.character and step.effective.event.called
        ) or name

    def character(self, character: str) -> Character:
        return self.game.ruleset.character(character, self.name(character), self.states[character].sheet)

    def characters(self) -> tuple[Character, ...]:
        """The party, without those who have retired."""
        return tuple(map(self.character, in_party(self.states)))

    def is_retired(self, character: str) -> bool:
        state = self.states.get(self.who(character))
        return bool(state and state.retired_by)

    def sheet(self, character: str) -> Any:
        if self.timeline.roster.is_npc(character):
            return None
        state = self.states.get(self.who(character))
        return state.sheet if state else self.game.ruleset.new_sheet(self.rules)

    def find_roll(self, handle: str) -> Entry:
        entry = self.log.find(handle)
        if not isinstance(entry.event, Rolled):
            raise Refusal(
                "invalid", f"The target {quoted(handle)} is no roll: it is {entry.event.command!r}."
            )
        return entry

    def roll(self, handle: str) -> FoldResult | None:
        return self.step(self.timeline.rerolls.original(self.find_roll(handle).position))

    def steps(self, positions: Iterable[int] | None = None) -> Iterator[tuple[int, FoldResult]]:
        """Those of these positions that have a step, each with it. By default all, in the order of play."""
        steps = self.fold.steps
        for position in self.after(0) if positions is None else positions:
            if step := steps[position - 1]:
                yield position, step

    def rolls_before(self, position: int | None = None) -> Iterator[tuple[int, FoldResult]]:
        """The rolls that count, NPCs' too, from the nearest back. By default, from the latest."""
        return self._rolls(self.before(position))

    def rolls_after(self, position: int) -> Iterator[tuple[int, FoldResult]]:
        """The rolls that count, NPCs' too, from the nearest on."""
        return self._rolls(self.after(position))

    def _rolls(self, positions: Iterable[int]) -> Iterator[tuple[int, FoldResult]]:
        steps = self.fold.steps
        for position in positions:
            if (step := steps[position - 1]) and isinstance(step.effective.event, Rolled):
                yield position, step

    def last_roll_at(self) -> int | None:
        return next((step.effective.played_at for _, step in self.rolls_before()), None)

    def latest_roll(self, character: str) -> FoldResult | None:
        character = self.who(character)
        return next((step for _, step in self.rolls_before() if step.effective.character == character), None)


def _is_same(told: Ruling, again: Ruling) -> bool:
    """The second may have been stored without a game's own fields."""
    return all(getattr(told, name, None) == getattr(again, name) for name in again.__struct_fields__)
