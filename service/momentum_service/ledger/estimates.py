"""Keeps each roll's estimate in step with the play around it.

The game says which clue an entry gives, and which topics a roll reads. For example, Mira's attack #10 has no
AC, and reads the topic "attacks". When Tor's attack #12 arrives with AC 16, `review` files that clue, asks
the game again about the few rolls that can see it, and returns {10} for the fold to rule again.
"""

from bisect import bisect_left, bisect_right, insort
from collections import defaultdict
from collections.abc import Iterable, Iterator
from operator import attrgetter
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from momentum_service.ledger.order import Key
from momentum_service.ledger.ruleset import EffectiveEntry, Nearby, Topic
from momentum_service.ledger.timeline import Timeline
from momentum_service.protocol.events import Personal, Rolled

_KEY = attrgetter("key")


class _Clue(Struct, frozen=True, gc=False):
    key: Key
    at: int
    topics: tuple[Topic, ...]
    value: Any


class _Reader(Struct, gc=False):
    """A roll that asked for an estimate, and the answer that the fold has."""

    key: Key
    at: int
    position: int
    effective: EffectiveEntry
    topics: tuple[Topic, ...]
    estimate: Any = None


class Estimates:
    """Holds nothing until the house rules first ask for estimates."""

    def __init__(self, timeline: Timeline) -> None:
        self._timeline = timeline
        self._started = False
        self._clues: defaultdict[Topic, list[_Clue]] = defaultdict(list)  # in the order of play
        self._readers: defaultdict[Topic, list[_Reader]] = defaultdict(list)  # likewise
        self._clue_at: dict[int, _Clue] = {}
        self._reader_at: dict[int, _Reader] = {}

    def attach(self, position: int, effective: EffectiveEntry, rules: Any) -> EffectiveEntry:
        """The entry with its estimate, if it takes one. `review` then reports any change to that."""
        if not rules.estimates:
            return effective
        log = self._timeline.log
        if not self._started:
            self._started = True
            for each in log.order.positions:
                if clue := self._given(each):
                    self._clue_at[each] = clue
                    for topic in clue.topics:
                        self._clues[topic].append(clue)
        self._forget_reader(position)
        if not (topics := self._timeline.game.topics(effective, rules)):
            return effective
        reader = _Reader(log.order.key(position), log[position].played_at, position, effective, topics)
        self._reader_at[position], reader.estimate = reader, self._estimate(reader)
        for topic in topics:
            insort(self._readers[topic], reader, key=_KEY)
        return replace(effective, estimate=reader.estimate)

    def review(self, positions: Iterable[int]) -> set[int]:
        """Given the entries that are new, changed or dropped, returns the others whose estimates changed."""
        if not self._started:
            return set()
        reached: set[int] = set()
        for position in positions:
            self._forget_reader(position)
            old, new = self._clue_at.get(position), self._given(position)
            if old and old != new:
                reached.update(self._file(self._clue_at.pop(position), adding=False))
            if new and old != new:
                self._clue_at[position] = new
                reached.update(self._file(new, adding=True))
        readers = filter(None, map(self._reader_at.get, reached))
        return {reader.position for reader in readers if self._estimate(reader) != reader.estimate}

    def _given(self, position: int) -> _Clue | None:
        """An entry's clue today. A roll gives none unless everyone saw it."""
        timeline, log = self._timeline, self._timeline.log
        if position > len(log) or position in log.undone:
            return None
        entry = log[position]
        effective = timeline.effective(entry, timeline.game.default_rules)
        if effective is None and isinstance(entry.event, Personal):
            return None
        event = effective.event if effective else entry.event
        if isinstance(event, Rolled) and (event.secret or not timeline.is_shown_to_all(position)):
            return None
        topics, value = timeline.game.clue(event, effective)
        return _Clue(log.order.key(position), entry.played_at, topics, value) if topics else None

    def _file(self, clue: _Clue, adding: bool) -> list[int]:
        """Adds a clue or removes it, and returns the rolls that can see its place."""
        reached = []
        for topic in clue.topics:
            clues, readers = self._clues[topic], self._readers[topic]
            index = bisect_left(clues, clue.key, key=_KEY)
            if not adding:
                del clues[index]
            earlier, later = (
                clues[max(0, index - topic.after) : index][::-1],
                clues[index : index + topic.before],
            )
            if adding:
                clues.insert(index, clue)

            first, last = 0, len(readers)
            if not topic.after or (clue.value is None and not later):  # the last clue fills no gap
                first = bisect_left(readers, clue.key, key=_KEY)
            elif limit := _limit(earlier, topic.after, topic.gap):
                first = bisect_left(readers, limit, key=_KEY)
            if limit := _limit(later, topic.before, topic.gap):
                last = bisect_right(readers, limit, key=_KEY)
            reached += [reader.position for reader in readers[first:last]]
        return reached

    def _estimate(self, reader: _Reader) -> Any:
        def around(topic: Topic) -> tuple[Iterator[Nearby], Iterator[Nearby]]:
            clues = self._clues[topic]
            start, end = bisect_left(clues, reader.key, key=_KEY), bisect_right(clues, reader.key, key=_KEY)
            earlier, later = clues[max(0, start - topic.before) : start], clues[end : end + topic.after]
            return _nearby(reversed(earlier), reader.at, topic.gap), _nearby(later, reader.at, topic.gap)

        return self._timeline.game.estimate(reader.effective, around)

    def _forget_reader(self, position: int) -> None:
        if reader := self._reader_at.pop(position, None):
            for readers in map(self._readers.__getitem__, reader.topics):
                del readers[bisect_left(readers, reader.key, key=_KEY)]


def _nearby(clues: Iterable[_Clue], at: int, gap: float) -> Iterator[Nearby]:
    last = at
    for steps, clue in enumerate(clues):
        if abs(clue.at - last) > gap:
            return
        last = clue.at
        if clue.value is not None:
            yield abs(last - at), steps, clue.value


def _limit(outward: list[_Clue], reach: int, gap: float) -> Key | None:
    """The clue beyond which no roll can see the place that these lead away from. None if there is none."""
    for steps, clue in enumerate(outward, start=1):
        if steps == reach or (steps > 1 and abs(clue.at - outward[steps - 2].at) > gap):
            return clue.key
    return None
