"""The entries in order of arrival, the references between them, and which of them are undone."""

import heapq
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar, cast

from momentum_service.catalogue import say
from momentum_service.ledger.order import Order
from momentum_service.ledger.undo_chains import UndoChains
from momentum_service.protocol.events import (
    ChatImported,
    ContestDeclared,
    Entry,
    EntryUndone,
    Event,
    FindingDismissed,
    HeardLive,
    ImportFinished,
    ReplayRequested,
    RollAmended,
    Rolled,
)
from momentum_service.protocol.reading import quoted
from momentum_service.protocol.replies import Refusal

E = TypeVar("E", bound=Event)
BREAK = 6 * 60 * 60 * 1000  # milliseconds without a roll, after which a session is over


def is_position(handle: str) -> bool:
    """Whether this names an entry by its position, as `#12` does, and not by its id."""
    return handle[:1] == "#" and handle[1:].isdecimal()


class Log:
    """Entries by position, which starts at 1 and follows arrival. `order` has them as they were played.

    An entry *names* the earlier ones that it is about, and *counts* while it is not undone. After adding or
    dropping an undo, call `update_undone` with its targets.
    """

    def __init__(self) -> None:
        self.entries: list[Entry] = []
        self.positions: dict[str, int] = {}  # by id: the newest entry that has it
        self.mentions: dict[int, list[int]] = {}  # the later entries that name a position
        self.followers: dict[int, list[int]] = {}  # by the first entry of an act: its others
        self.undone: set[int] = set()  # of a chain of undos it holds only the first, so ask `is_undone`
        self.chains = UndoChains()
        self.imports: dict[int, list[int]] = {}  # by each import's first entry: the entries that go with it
        self.import_of: dict[int, int] = {}  # by each of those entries: its import's first
        self.heard_live: dict[int, int] = {}  # as `import_of`, for entries that outlast their import's undo
        self.finished_at: dict[int, int] = {}  # by an import's first entry: its `ImportFinished`
        self.taken_back: set[int] = set()  # undone with their whole import, so their ids are free again
        self.reused: dict[int, int] = {}  # by an entry that took such an id: the one that had it before
        self.order = Order()

    def __len__(self) -> int:
        return len(self.entries)

    def __getitem__(self, position: int) -> Entry:
        return self.entries[position - 1]

    def find(self, handle: str) -> Entry:
        """The entry with this id, or at the position that `#12` gives. Refuses an unknown one."""
        position = int(handle[1:]) if is_position(handle) else self.positions.get(handle, 0)
        if not 1 <= position <= len(self.entries):
            raise Refusal("unknown_target", say("There is no entry {entry}.", entry=quoted(handle)))
        return self[position]

    def position_of(self, entry_id: str) -> int:
        """The position of the entry with this id; 0 if there is none, or its import was taken back."""
        position = self.positions.get(entry_id, 0)
        return 0 if position in self.taken_back else position

    def undone_by_chain(self, undo: int) -> tuple[list[int], bool]:
        """The targets of the first undo in this undo's chain, and whether this one brings them back."""
        first, steps = self.chains.place(undo)
        return self.named_by(first), steps % 2 == 1

    def mentions_of(self, position: int) -> Sequence[int]:
        """The later entries that are about this one, undone or not."""
        return self.mentions.get(position, ())

    def refuse_taken_back(self, position: int) -> None:
        """Refuses an entry that was taken back with its import, since its id may be another's by now."""
        if position in self.taken_back:
            first = self.import_of[position]
            raise Refusal(
                "invalid",
                say(
                    "Entry #{position} was taken back with its whole import, #{first}.",
                    position=position,
                    first=first,
                ),
            )

    def named_by(self, position: int) -> list[int]:
        """The earlier entries that this one is about, such as an undo's targets."""
        named = self.entries[position - 1].event.named()
        return [self.meant_by(position, entry) for entry in named] if named else []

    def meant_by(self, position: int, entry_id: str) -> int:
        """The position that `entry_id` stood for when the entry at `position` named it."""
        found = self.positions[entry_id]
        while found >= position:
            found = self.reused[found]
        return found

    def is_undone(self, position: int) -> bool:
        first, steps = self.chains.place(position)
        return (first in self.undone) != (steps % 2 == 1)

    def naming(self, position: int, kind: type[E]) -> Iterator[tuple[int, E]]:
        """The entries of this kind that name a position and count, oldest first."""
        for later in self.mentions.get(position, ()):
            event = self.entries[later - 1].event
            if isinstance(event, kind) and not self.is_undone(later):
                yield later, event

    def undos_of(self, position: int) -> list[str]:
        """The ids of the undos that name an entry and count. Undoing them all redoes it."""
        return [self[undo].id for undo, _ in self.naming(position, EntryUndone)]

    def add(self, entry: Entry) -> None:
        self.entries.append(entry)
        if entry.id in self.positions:
            self.reused[entry.position] = self.positions[entry.id]
        self.positions[entry.id] = entry.position
        self.order.add(entry.position, self.positions[entry.before] if entry.before else 0)
        for named in entry.event.named():
            self.mentions.setdefault(self.positions[named], []).append(entry.position)
        if entry.follows:
            self.followers.setdefault(self.positions[entry.follows], []).append(entry.position)
        if type(entry.event) is EntryUndone:
            self._chain(entry)
        if type(entry.event) is ChatImported:
            self.imports[entry.position] = []
        elif entry.part_of:
            self._join(entry.position, self.positions[entry.part_of])
            if type(entry.event) is ImportFinished:
                self.finished_at[self.positions[entry.part_of]] = entry.position
        elif type(entry.event) is HeardLive:
            self._move(entry.event.entries, self.import_of, self.heard_live)
        elif self.imports and (first := self._import_needed_by(entry)):
            self._join(entry.position, first)

    def _move(self, entry_ids: Iterable[str], source: dict[int, int], target: dict[int, int]) -> None:
        for position in map(self.position_of, entry_ids):
            if position in source:
                target[position] = source.pop(position)

    def is_harmless(self, position: int) -> bool:
        """Whether this entry came with an import that still counts and was played without momentum."""
        first = self.import_of.get(position) or self.heard_live.get(position)
        return bool(first and first not in self.undone and cast(ChatImported, self[first].event).harmless)

    def _import_needed_by(self, entry: Entry) -> int | None:
        """The first entry of the import that this correction has to be taken back with, if any."""
        imports = [self.import_of.get(named) for named in self.named_by(entry.position)]
        if isinstance(entry.event, (ContestDeclared, ReplayRequested)):  # each needs all of its rolls
            return next(filter(None, imports), None)
        if isinstance(entry.event, (RollAmended, FindingDismissed)) and len(set(imports)) == 1:
            return imports[0]
        return None

    def _chain(self, undo: Entry) -> None:
        """Adds a new undo to its target's chain if it may join, and splits a chain that it branches off."""
        targets = self.named_by(undo.position)
        for target in targets:
            for following in self.chains.following(target)[:1]:
                if self.is_undone(following):
                    self.undone.add(following)
                self.chains.cut_before(following)
        if len(targets) == 1 and self.mentions[targets[0]] == [undo.position]:
            taken = self[targets[0]]
            if isinstance(taken.event, EntryUndone) and not (taken.part_of or undo.part_of):
                self.chains.extend(taken.position, undo.position)

    def _join(self, position: int, first: int) -> None:
        """Makes an entry part of the import that starts at `first`, and undone if that is."""
        self.imports[first].append(position)
        self.import_of[position] = first
        if first in self.undone:
            self.undone.add(position)
            self.taken_back.add(position)

    def drop_last(self) -> None:
        for named in self.named_by(len(self.entries)):
            self.mentions[named].pop()
            if not self.mentions[named]:
                del self.mentions[named]
        last = len(self.entries)
        if follows := self[last].follows:
            self.followers[self.positions[follows]].pop()
        self.chains.remove_newest(last)
        self.order.drop_last()
        self.imports.pop(last, None)
        if first := self.import_of.pop(last, None):
            self.imports[first].pop()
            self.undone.discard(last)
            self.taken_back.discard(last)
            if self.finished_at.get(first) == last:
                del self.finished_at[first]
        elif isinstance(event := self[last].event, HeardLive):
            self._move(event.entries, self.heard_live, self.import_of)
        entry_id = self.entries.pop().id
        del self.positions[entry_id]
        if last in self.reused:
            self.positions[entry_id] = self.reused.pop(last)

    def was_rolled(self, position: int) -> bool:
        """Whether this is a roll, undone or not, that was not taken back with its import."""
        return isinstance(self.entries[position - 1].event, Rolled) and position not in self.taken_back

    def update_undone(self, positions: Iterable[int]) -> set[int]:
        """Works out anew whether these entries are undone, and then the entries that depend on them.

        Returns the positions that changed. Of a chain of undos, only the first is returned.
        """
        flipped: set[int] = set()
        # Newest first: whether an entry counts depends only on later ones, and on its import.
        waiting = sorted({-self.chains.place(position)[0] for position in positions})
        while waiting:
            position = -heapq.heappop(waiting)
            last = self.chains.last(position)
            if self.is_undone(last) != (last in self.taken_back or any(self.naming(last, EntryUndone))):
                self.undone ^= {position}
                flipped.add(position)
                dependents = self.imports.get(position, [])
                if dependents:
                    flipped.update(self.heard_live.keys() & dependents)  # `is_harmless` changes for these
                    dependents = [each for each in dependents if each in self.import_of]
                    self.taken_back.symmetric_difference_update(dependents)
                elif isinstance(self[position].event, EntryUndone):
                    dependents = self.named_by(position)
                for dependent in dependents:
                    heapq.heappush(waiting, -self.chains.place(dependent)[0])
        return flipped
