"""The log with its corrections applied: what each entry is today, and what a new entry disturbs.

For example, with the log

    #1 Mira rolls 14    #2 an ogre rolls 9    #3 contest #1, #2    #4 amend #1: total 19    #5 undo #3

`effective(#1)` is Mira's roll with the total 19 and no rivals, and #3, #4 and #5 have nothing to fold.
Adding #5 returns {1, 2, 3}: the positions that the fold has to look at again.
"""

from bisect import bisect_left, insort
from collections.abc import Iterable
from math import inf
from typing import Any, cast

from msgspec import UNSET
from msgspec.structs import replace

from momentum_service.ledger.log import Log
from momentum_service.ledger.ruleset import AnyRuleset, EffectiveEntry
from momentum_service.ledger.seen import Seen, seen_of_throw
from momentum_service.ledger.timeline.rerolls import Rerolls
from momentum_service.ledger.timeline.roster import Roster
from momentum_service.ledger.timeline.rulebook import Rulebook
from momentum_service.protocol.events import (
    CharacterDescribed,
    ContestCalled,
    ContestDeclared,
    Entry,
    EntryUndone,
    FollowUp,
    Personal,
    ReplayRequested,
    RequestMade,
    RollAmended,
    RollCalled,
    Rolled,
    RulesChanged,
    SessionEnded,
    WorldAdded,
)

TABLE_WIDE = (RulesChanged, SessionEnded)
FOLDED = (Personal, *TABLE_WIDE)  # any other entry acts only through those that it names
_LINKS = (ContestDeclared, ReplayRequested, Rolled)


class Timeline:
    """A log with its rerolls, roster and house rules, which `add` and `drop_last` keep in step with it."""

    def __init__(self, ruleset: AnyRuleset, pinned: dict[str, Any], entries: Iterable[Entry]) -> None:
        self.ruleset = ruleset
        self.log = Log()
        self.rerolls = Rerolls(self.log)
        self.rulebook = Rulebook(self.log, ruleset.default_rules, pinned)
        self.roster = Roster()
        self.folded: list[int] = []  # the `FOLDED` entries, undone or not, in the order of play
        self._effective: dict[int, EffectiveEntry | None] = {}  # a cache, emptied when the log changes
        self.descriptions: list[int] = []
        self.contests: list[int] = []
        self.calls: list[int] = []  # for a contest
        self.roll_calls: list[int] = []
        self.takers: dict[str, list[int]] = {}  # by the id of a call for a roll: the entries that took it
        self.replays: list[int] = []
        self.open_replays: dict[int, None] = {}  # those that `pending_replays` has not yet found to be over
        self.worlds: list[int] = []
        self.requests: list[int] = []
        self._about: dict[str, list[int]] = {}  # by a character's id, as it was given
        self._indexes: dict[type, list[int]] = {
            CharacterDescribed: self.descriptions,
            ContestDeclared: self.contests,
            ContestCalled: self.calls,
            RollCalled: self.roll_calls,
            ReplayRequested: self.replays,
            WorldAdded: self.worlds,
            RequestMade: self.requests,
        }
        self._load(entries)

    def _load(self, entries: Iterable[Entry]) -> None:
        """As `add` for each entry, but refreshes only once, at the end."""
        log, undone = self.log, list[int]()
        for entry in entries:
            self._index(entry)
            if type(entry.event) is EntryUndone:
                undone += (entry.position, *log.named_by(entry.position))
        log.update_undone(undone)
        self._refresh(set(self.replays), [(p, CharacterDescribed) for p in self.descriptions[:1]])
        self.rulebook.recompute([])

    def _index(self, entry: Entry) -> None:
        self.log.add(entry)
        if isinstance(entry.event, FOLDED):
            start = 0 if entry.before else len(self.folded)
            insort(self.folded, entry.position, start, key=self.log.order.key)
        if (kind := type(entry.event)) in self._indexes:
            self._indexes[kind].append(entry.position)
            if kind is ReplayRequested:
                self.open_replays[entry.position] = None
        elif kind in TABLE_WIDE:
            self.rulebook.add(entry.position)
        if character := _character(entry):
            self._about.setdefault(character, []).append(entry.position)
            if call := _call(entry):
                self.takers.setdefault(call, []).append(entry.position)

    def add(self, entry: Entry) -> set[int]:
        """Adds the next entry. Returns the positions whose meaning it may have changed."""
        log = self.log
        self._index(entry)
        if undoes := type(entry.event) is EntryUndone:
            self.open_replays = dict.fromkeys(self.replays)  # it may reopen a wait
        touched = log.update_undone(log.named_by(entry.position)) if undoes else {entry.position}
        return self._refresh(self._linked(touched), [(p, type(log[p].event)) for p in touched])

    def drop_last(self) -> set[int]:
        """Takes back the newest entry. Returns the positions whose meaning that may have changed."""
        log, last = self.log, len(self.log)
        kind = type(log[last].event)
        targets = log.named_by(last) if kind is EntryUndone else []
        following = []
        if issubclass(kind, FOLDED):
            del self.folded[rank := self.folded_before(last)]
            following = self.folded[rank : rank + 1]  # an imported entry may have later play after it
        linked = self._linked({last, *following})
        if kind in TABLE_WIDE:
            linked |= self._contested_after(last)
            self.rulebook.remove(last)
        self._indexes.get(kind, [last]).pop()
        self.open_replays = dict.fromkeys(self.replays)  # the dropped entry may have ended a wait
        if character := _character(log[last]):
            self._about[character].pop()
            if call := _call(log[last]):
                self.takers[call].pop()
        log.drop_last()
        self.rulebook.recompute([])
        flipped = log.update_undone(targets)
        kinds = [(p, type(log[p].event)) for p in flipped] + [(last, kind)] * (kind is CharacterDescribed)
        return self._refresh(linked | self._linked(flipped), kinds) - {last}

    def folded_before(self, position: int) -> int:
        """How many of `folded` come before this entry."""
        key = self.log.order.key
        return bisect_left(self.folded, key(position), key=key)

    def about(self, characters: Iterable[str]) -> set[int]:
        """The positions whose meaning depends on who these ids stand for, or on whether they are tracked."""
        return self._linked({position for who in characters for position in self._about.get(who, ())})

    def is_only_imported(self, character: str) -> bool:
        """Whether nothing but an import, which may be taken back, puts this id in the party."""
        log, found = self.log, False
        for position in reversed(self._about.get(character, ())):
            if position not in log.undone and not isinstance(log[position].event, CharacterDescribed):
                if position not in log.import_of:
                    return False
                found = True
        return found

    def _contested_after(self, position: int) -> set[int]:
        """The positions to rule again when the house rules change at `position`.

        Those are the later entries that others name, with the rolls tied to them, since whether a rival is
        held depends on the rules at the rival's place. Later changes of rules are included, so that the fold
        does not stop short of one whose result now differs.
        """
        log = self.log
        later = log.order.positions[log.order.rank(position) + 1 :]
        return self._linked(
            {each for each in later if each in log.mentions or type(log[each].event) in TABLE_WIDE}
        )

    def _linked(self, seeds: set[int]) -> set[int]:
        """The seeds, what they name or were taken by, and every roll tied to those by a contest or replay."""
        log = self.log
        found = set(seeds)
        for seed in seeds:
            if not isinstance((entry := log[seed]).event, EntryUndone):
                found.update(log.named_by(seed), self.takers.get(entry.id, ()))
        waiting = list(found)
        while waiting:
            position = waiting.pop()
            near = log.named_by(position) if isinstance(log[position].event, _LINKS) else []
            if position in log.mentions:
                near += [p for p in log.mentions[position] if isinstance(log[p].event, _LINKS)]
            for neighbour in near:
                if neighbour not in found:
                    found.add(neighbour)
                    waiting.append(neighbour)
        return found

    def _refresh(self, linked: set[int], changed: list[tuple[int, type]]) -> set[int]:
        """Updates the rerolls, roster and rules for the `changed` positions, given with their event types.

        Returns `linked`, and any further positions that a change of rules reaches.
        """
        log = self.log
        self._effective = {}
        self.rerolls.relink(linked)
        if described := [position for position, kind in changed if kind is CharacterDescribed]:
            self.roster = self._roster_after(described)
        if places := [position for position, kind in changed if kind in TABLE_WIDE]:
            self.rulebook.recompute(places)
            linked |= self._contested_after(min(places, key=log.order.key))
        return linked

    def _roster_after(self, changed: list[int]) -> Roster:
        is_added = changed == self.descriptions[-1:] and changed[0] not in self.log.undone
        counting = changed if is_added else (p for p in self.descriptions if p not in self.log.undone)
        said = (cast(CharacterDescribed, self.log[position].event) for position in counting)
        return Roster(said, onto=self.roster if is_added else None)

    def effective(self, entry: Entry, rules: Any) -> EffectiveEntry | None:
        """What to fold at this entry's place under these rules, if anything."""
        found = self.corrected(entry)
        return replace(found, held=False) if found and found.held and not rules.holds_secret_rolls else found

    def corrected(self, entry: Entry) -> EffectiveEntry | None:
        """As `effective`, but holds every secret roll of a tracked character, whatever the rules say."""
        if entry.position not in self._effective:
            self._effective[entry.position] = self._corrected(entry)
        return self._effective[entry.position]

    def _corrected(self, entry: Entry) -> EffectiveEntry | None:
        event, position, roster = entry.event, entry.position, self.roster
        if not isinstance(event, Personal) or position in self.log.undone:
            return None
        rivals: tuple[Rolled, ...] = ()
        follow_ups: tuple[FollowUp, ...] = ()
        seen, held_since = Seen.REPORTED, inf
        if isinstance(event, Rolled):
            if event.answers:
                return None
            if position in self.log.mentions:
                if self.rerolls.is_borrowed(position):
                    return None
                event, held_since = self._counted(position)
                rivals, follow_ups = self._attached(position, held_since)
            if event.call and (call := self.log.positions[event.call]) not in self.log.undone:
                event = event.under(cast(RollCalled, self.log[call].event))
            npc = roster.is_npc(event.character, event.npc)
            held = event.secret and not npc
            seen = Seen.BY_GM if event.secret else self._seen(position, held_since)
        elif isinstance(event, CharacterDescribed) and self._describes_imported(position, event):
            return None  # the roster has it; folding it would keep them in the party without the import
        else:
            npc, held = roster.is_npc(event.character), False
        who = roster.who(event.character)
        harmless = entry.part_of is not None and self.log.is_harmless(position)
        return EffectiveEntry(
            entry.id,
            who,
            event,
            entry.edition,
            npc,
            held,
            rivals,
            follow_ups,
            entry.played_at,
            seen,
            harmless,
            position in self.log.mentions and isinstance(event, Rolled) and self._has_dc_from_group(position),
        )

    def _has_dc_from_group(self, position: int) -> bool:
        """Whether the GM's latest DC for a roll was given on another, which that amendment names first."""
        latest, is_for_group = 0, False
        for throw in self.rerolls.family(position):
            for at, event in self.log.naming(throw, RollAmended):
                if at > latest and "dc" in event.changes and not event.by_vtt:
                    latest, is_for_group = at, event.group and event.targets[0] != self.log[position].id
        return is_for_group

    def _describes_imported(self, position: int, event: CharacterDescribed) -> bool:
        """Whether the character's last play before this description came from an import that then counted."""
        log, about = self.log, self._about[event.character]
        if event.retired is not UNSET or not log.imports:
            return False
        earlier = (about[index] for index in reversed(range(bisect_left(about, position))))
        seen = next((p for p in earlier if not isinstance(log[p].event, CharacterDescribed)), 0)
        first = log.import_of.get(seen)
        return bool(first) and all(undo > position for undo in log.mentions.get(first or 0, ()))

    def _counted(self, position: int) -> tuple[Rolled, float]:
        """The values that count for a roll, and the position of its held new dice, or else infinity.

        Until those are released, the old dice count.
        """
        roll = self.rerolls.current(position)
        since = self.rerolls.blind_since(position) if self._is_held(roll, position) else inf
        return (roll if since == inf else self.rerolls.current(position, since)), since

    def _is_held(self, roll: Rolled, position: int) -> bool:
        is_hidden = roll.secret and not self.roster.is_npc(roll.character, roll.npc)
        return is_hidden and self.rulebook.at(position).holds_secret_rolls

    def _seen(self, position: int, held_since: float) -> Seen:
        if position not in self.log.mentions or len(self.rerolls.family(position)) == 1:
            return seen_of_throw(self.log, position)
        return min(seen_of_throw(self.log, each) for each in self._throws(position, held_since))

    def _throws(self, position: int, before: float) -> list[int]:
        standing = filter(self.rerolls.stands, self.rerolls.family(position))
        return sorted(each for each in standing if self.rerolls.placed_at(each) < before)

    def throws(self, position: int) -> list[int]:
        """A roll that counts and its new dice that stand and are not held, oldest first."""
        return self._throws(position, self._counted(position)[1])

    def held_throws(self, position: int) -> list[int]:
        """The blind new dice of a roll that goes on counting in the open, with a VTT's re-rolls of them."""
        log, rerolls = self.log, self.rerolls
        if position not in log.mentions or len(family := rerolls.family(position)) == 1:
            return []
        since = self._counted(position)[1]
        held = [each for each in family if rerolls.stands(each) and rerolls.placed_at(each) >= since]
        return held + [later for each in held for later in log.mentions_of(each) if log[later].is_vtt_reroll]

    def contests_of(self, position: int) -> list[tuple[int, int]]:
        """Each contest that a roll is in, with the roll on its other side."""
        return [
            (contest, other)
            for member in self.rerolls.family(position)
            for contest, _ in self.log.naming(member, ContestDeclared)
            for other in map(self.rerolls.original, self.log.named_by(contest))
            if other != position
        ]

    def _attached(self, position: int, held_since: float) -> tuple[tuple[Rolled, ...], tuple[FollowUp, ...]]:
        """A roll's opponents in contests, and the follow-ups that belong to its present dice."""
        log, rivals = self.log, []
        if all(type(log[later].event) is RollAmended for later in log.mentions[position]):
            return (), ()
        for _, other in self.contests_of(position):
            roll = self._counted(other)[0]
            if other not in log.undone and not self._is_held(roll, other):
                rivals.append(roll)
        thrown = self.rerolls.thrown_at(position, held_since)
        follow_ups = (s for at, s in log.naming(position, FollowUp) if at > thrown or not s.goes_with_dice)
        return tuple(rivals), tuple(follow_ups)


def _call(entry: Entry) -> str | None:
    return entry.event.call if isinstance(entry.event, Personal) else None


def _character(entry: Entry) -> str | None:
    """The id that an entry is about, or that it hands a roll to."""
    event = entry.event
    if isinstance(event, Personal):
        return event.character
    return event.changes.get("character") if isinstance(event, RollAmended) else None
