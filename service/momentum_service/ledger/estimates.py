"""Keeps each roll's estimate in step with the play around it.

The game says which clue an entry gives, and makes a roll's estimate from the clues that it looks up. For
example, Mira's attack #10 has no AC, and its search of the topic "attacks" runs to the end of the log. When
Tor's attack #12 arrives with AC 16, `refresh` files that clue, asks the game again about the rolls whose
searches covered its place, and returns {10} for the fold to rule again.
"""

from bisect import bisect_left, bisect_right, insort
from collections import defaultdict
from collections.abc import Iterable
from math import inf
from operator import attrgetter
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from momentum_service.ledger.order import Key
from momentum_service.ledger.ruleset import Clue, EffectiveEntry, Nearby, Topic
from momentum_service.ledger.seen import Seen
from momentum_service.ledger.timeline.timeline import Timeline
from momentum_service.protocol.events import Entry, Personal

_KEY = attrgetter("key")
_START, _END = (), (inf,)  # keys before and after every entry's


class _Filed(Struct, frozen=True, gc=False):
    """A clue, with its entry's place in the order of play and the time at which that was played."""

    key: Key
    at: int
    clue: Clue


class _Search(Struct, frozen=True, gc=False):
    """What a roll looked for, and the stretch of play from `first` to `last` that its result depends on."""

    key: Key  # the roll's
    position: int
    topic: Topic
    subject: str | None  # None matches every subject
    first: Key
    last: Key


class _Estimated(Struct, gc=False):
    """A roll that takes an estimate. It is the game's `Around`, and notes each search."""

    key: Key
    position: int
    effective: EffectiveEntry
    clues: dict[Topic, list[_Filed]]
    searches: tuple[_Search, ...] = ()
    estimate: Any = None

    def nearest(self, topic: Topic, subject: str | None = None) -> list[Nearby]:
        clues, found = self.clues[topic], list[Nearby]()
        start = bisect_left(clues, self.key, key=_KEY)
        end = start + (start < len(clues) and clues[start].key == self.key)
        first = self._walk(clues, range(start - 1, -1, -1)[: topic.before], topic, subject, found)
        last = self._walk(clues, range(end, len(clues))[: topic.after], topic, subject, found)
        self.searches += (_Search(self.key, self.position, topic, subject, first or _START, last or _END),)
        return found

    def latest(self, topic: Topic) -> list[Any]:
        clues = self.clues[topic]
        start = bisect_left(clues, self.key, key=_KEY)
        self.searches += (_Search(self.key, self.position, topic, None, _START, self.key),)
        return [each.clue.value for each in clues[max(0, start - topic.before) : start]]

    def _walk(
        self, clues: list[_Filed], outward: range, topic: Topic, subject: str | None, found: list[Nearby]
    ) -> Key | None:
        """Adds the first clue that fits to `found`. Returns the key at which it stopped, if any did."""
        at, gap = self.effective.played_at, topic.gap
        for index in outward:
            filed = clues[index]
            clue = filed.clue
            if clue.ends or not -gap <= filed.at - at <= gap:
                return filed.key
            at = filed.at
            fits = clue.value is not None and (subject is None or subject == clue.subject)
            if fits and not (clue.onward and outward.step > 0):
                found.append((abs(at - self.effective.played_at), abs(index - outward.start), clue.value))
                return filed.key
        return None


class Estimates:
    """The clues in a timeline, and the rolls that rely on them. Both are indexed on first need."""

    def __init__(self, timeline: Timeline) -> None:
        self._timeline = timeline
        self._started = False
        self._clues: defaultdict[Topic, list[_Filed]] = defaultdict(list)  # in the order of play
        self._searches: defaultdict[Topic, list[_Search]] = defaultdict(list)  # in the order of play
        self._filed: dict[int, _Filed] = {}  # by position
        self._estimated: dict[int, _Estimated] = {}  # by position

    def attach(self, position: int, effective: EffectiveEntry, rules: Any) -> EffectiveEntry:
        """The entry with its estimate, if it takes one. From then on, `refresh` reports when that changes."""
        if position in self._estimated:
            self._forget(position)
        if not self._timeline.ruleset.takes_estimate(effective, rules):
            return effective
        if not self._started:
            self._start()
        return replace(effective, estimate=self._estimate(position, effective))

    def refresh(self, positions: Iterable[int]) -> set[int]:
        """Files anew the clues of entries that are new, changed or dropped.

        Returns the positions of the other rolls whose estimates have changed as a result.
        """
        if not self._started:
            return set()
        entries, reached = self._timeline.log.entries, set[int]()
        for position in positions:
            if position in self._estimated:
                self._forget(position)
            old = self._filed.pop(position, None)
            if new := self._clue_of(entries[position - 1]) if position <= len(entries) else None:
                self._filed[position] = new
            if old != new:
                was, now = old.clue.topics if old else (), new.clue.topics if new else ()
                for topic in {*was, *now}:
                    reached |= self._refile(
                        topic, old if topic in was else None, new if topic in now else None
                    )
        rolls = [self._forget(position) for position in reached if position in self._estimated]
        return {
            roll.position for roll in rolls if self._estimate(roll.position, roll.effective) != roll.estimate
        }

    def _start(self) -> None:
        self._started, log = True, self._timeline.log
        for position in log.order.positions:
            if filed := self._clue_of(log.entries[position - 1]):
                self._filed[position] = filed
                for topic in filed.clue.topics:
                    self._clues[topic].append(filed)

    def _clue_of(self, entry: Entry) -> _Filed | None:
        """An entry's clue today. A roll gives none unless everyone saw it."""
        timeline, event, effective = self._timeline, entry.event, None
        if isinstance(event, Personal):
            if (effective := timeline.corrected(entry)) is None:
                return None
            event = effective.event
            if effective.seen < Seen.REPORTED:
                return None
        elif entry.position in timeline.log.undone:
            return None
        clue = timeline.ruleset.clue(event, effective)
        return _Filed(timeline.log.order.key(entry.position), entry.played_at, clue) if clue else None

    def _refile(self, topic: Topic, old: _Filed | None, new: _Filed | None) -> set[int]:
        """Adds, replaces or removes an entry's clue. Returns the rolls whose searches may now differ."""
        changed = [each for each in (old, new) if each]
        clues, searches, key = self._clues[topic], self._searches[topic], changed[0].key
        index = bisect_left(clues, key, key=_KEY)
        clues[index : index + bool(old)] = [new] if new else []
        later = index + bool(new)

        subjects: set[str | None] = {each.clue.subject for each in changed if each.clue.value is not None}
        # Adding or removing a clue affects every search across its place, whatever the subject, since a
        # search counts the clues that it passes and measures the gaps between them.
        is_passed_by_later = not (old and new)
        is_passed_by_earlier = is_passed_by_later and (not new or later < len(clues))
        first, last = 0, len(searches)
        if not (topic.after and (subjects or is_passed_by_earlier)):
            first = bisect_left(searches, key, key=_KEY)
        elif index >= topic.after:
            first = bisect_left(searches, clues[index - topic.after].key, key=_KEY)
        if later + topic.before <= len(clues):
            last = bisect_right(searches, clues[later + topic.before - 1].key, key=_KEY)
        if subjects:
            subjects.add(None)
        return {
            search.position
            for search in searches[first:last]
            if search.first <= key <= search.last
            and (
                search.subject in subjects
                or (is_passed_by_later if search.key > key else is_passed_by_earlier)
            )
        }

    def _estimate(self, position: int, effective: EffectiveEntry) -> Any:
        roll = _Estimated(self._timeline.log.order.key(position), position, effective, self._clues)
        self._estimated[position], roll.estimate = roll, self._timeline.ruleset.estimate(effective, roll)
        for search in roll.searches:
            insort(self._searches[search.topic], search, key=_KEY)
        return roll.estimate

    def _forget(self, position: int) -> _Estimated:
        roll = self._estimated.pop(position)
        for search in roll.searches:
            searches = self._searches[search.topic]
            del searches[bisect_left(searches, search.key, key=_KEY)]
        return roll
