"""Which rolls stand in for which, and the values that a roll has after amendments and replays."""

from collections.abc import Iterable
from math import inf
from operator import itemgetter
from typing import Any, cast

import msgspec
from msgspec.structs import asdict

from momentum_service.ledger.log import Log
from momentum_service.protocol.events import ReplayRequested, RollAmended, Rolled

Changes = list[tuple[int, dict[str, Any]]]


class Rerolls:
    """New dice for an earlier roll are its *answer*. They were waited for, or borrowed by a `with` replay."""

    def __init__(self, log: Log) -> None:
        self.log = log
        # A roll named by a replay's `with` is an answer only while that replay counts.
        self._borrowed: dict[int, tuple[int, int]] = {}  # answer: (original, replay)
        self._lent_to: dict[int, list[int]] = {}

    def review(self, linked: Iterable[int]) -> None:
        """Works out anew the `with` replays among entries that are linked to no others."""
        replays = []
        for position in linked:
            self._borrowed.pop(position, None)
            self._lent_to.pop(position, None)
            if position <= len(self.log) and position not in self.log.undone:
                event = self.log[position].event
                if isinstance(event, ReplayRequested) and event.with_roll:
                    replays.append(position)
        for replay in sorted(replays):
            target = cast(ReplayRequested, self.log[replay].event).target
            original, answer = self.original(self.log.meant_by(replay, target)), self.log.named_by(replay)[-1]
            # A redo can make two replays claim one roll, and then the earlier replay keeps it.
            if answer != original and answer not in self._borrowed and answer not in self._lent_to:
                self._borrowed[answer] = (original, replay)
                self._lent_to.setdefault(original, []).append(answer)

    def original(self, position: int) -> int:
        """The roll that this one answers, or itself."""
        answers = cast(Rolled, self.log.entries[position - 1].event).answers
        if answers:
            position = self.log.meant_by(position, answers)
        return self._borrowed[position][0] if position in self._borrowed else position

    def is_borrowed(self, position: int) -> bool:
        return position in self._borrowed

    def has_borrowed(self, position: int) -> bool:
        return position in self._lent_to

    def family(self, position: int) -> list[int]:
        """The roll and all its answers, whether or not their dice stand."""
        found = [position]
        for later in self.log.mentions.get(position, ()):
            if isinstance(self.log[later].event, Rolled):
                found.append(later)
        for answer in self._lent_to.get(position, ()):
            found += self.family(answer)
        return found

    def stands(self, answer: int) -> bool:
        replay = cast(Rolled, self.log[answer].event).replay
        return answer not in self.log.undone and not (
            replay and self.log.positions[replay] in self.log.undone
        )

    def placed_at(self, member: int) -> int:
        """Where one of a roll's `family` took the roll's place."""
        answers = cast(Rolled, self.log[member].event).answers
        first = self.log.meant_by(member, answers) if answers else member
        return max(member, self._borrowed[first][1]) if first in self._borrowed else member

    def thrown_at(self, position: int, before: float = inf) -> int:
        """Where the dice that stand for this roll took their place, looking only `before` an entry."""
        later = self.log.mentions.get(position, ())
        waited = [p for p in later if isinstance(self.log[p].event, Rolled) and self.stands(p)]
        lent = [self._borrowed[p][1] for p in self._lent_to.get(position, ()) if self.stands(p)]
        return max(at for at in (position, *waited, *lent) if at < before)

    def blind_since(self, position: int) -> float:
        """Where blind new dice made an open roll secret, if nothing else keeps it so. Otherwise infinity."""
        secret, since = cast(Rolled, self.log[position].event).secret, inf
        for at, changes in self._changes(position):
            if "secret" in changes:
                by_dice = at > 0 and not isinstance(self.log[at].event, RollAmended)
                if not (by_dice and self.log[at].edition > 2):
                    since = inf
                elif not secret:
                    since = at
                secret = changes["secret"]
        return since

    def current(self, position: int, before: float = inf) -> Rolled:
        """The roll with today's values, but with the dice and the secrecy that it had `before` an entry."""
        roll = cast(Rolled, self.log[position].event)
        values = {
            name: value
            for at, changes in self._changes(position)
            for name, value in changes.items()
            if at < before or name not in (*roll.dice, "secret")
        }
        return msgspec.convert(asdict(roll) | values, type(roll)) if values else roll

    def as_found(self, position: int, by: int) -> Rolled:
        """The roll as the entry at `by` found it, without anything that was made of it from there on."""
        roll = cast(Rolled, self.log[position].event)
        made = (changes for at, changes in self._changes(position) if at < by)
        values = {name: value for changes in made for name, value in changes.items()}
        return msgspec.convert(asdict(roll) | values, type(roll))

    def _changes(self, position: int) -> Changes:
        # The VTT's own updates go first, so that they never override the GM or a replay.
        found = [(0 if e.by_vtt else at, e.changes) for at, e in self.log.naming(position, RollAmended)]
        if len(found) < len(self.log.mentions.get(position, ())):
            waited = [(p, p) for p in self.log.mentions[position] if isinstance(self.log[p].event, Rolled)]
            lent = [(p, self._borrowed[p][1]) for p in self._lent_to.get(position, ())]
            for answer, at in waited + lent:
                found += self._target_from(answer, at, position) + self._from_answer(answer, at)
        return sorted(found, key=itemgetter(0))

    def _target_from(self, answer: int, answered_at: int, position: int) -> Changes:
        """A roll that came with no DC takes that of its new dice, unless any amendment says otherwise."""
        roll, new = (cast(Rolled, self.log[each].event) for each in (position, answer))
        gives = self.log[answered_at].edition > 1 and self.stands(answer) and not roll.target()
        return [(-1, new.target())] if gives else []

    def _from_answer(self, answer: int, answered_at: int) -> Changes:
        roll = cast(Rolled, self.log[answer].event)
        changes = self._changes(answer)
        later = [(at, values) for at, values in changes if at > answered_at]
        if not self.stands(answer):
            # Its dice are dropped, but a DC given on its card was given for the test itself.
            return [(at, {k: v for k, v in values.items() if k not in roll.dice}) for at, values in later]
        then = asdict(roll)
        for at, values in changes:
            if at <= answered_at:
                then.update(values)
        dice = {name: then[name] for name in roll.dice}
        return [(answered_at, dice | {"secret": True} if then["secret"] else dice), *later]
