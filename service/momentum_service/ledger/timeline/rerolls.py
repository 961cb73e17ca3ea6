"""Which rolls stand in for which, and the values that a roll has after amendments and replays."""

from collections.abc import Iterable
from math import inf
from operator import itemgetter
from typing import Any, cast

import msgspec
from msgspec.structs import asdict

from momentum_service.ledger.log import Log
from momentum_service.protocol.events import ReplayRequested, RollAmended, Rolled

Changes = list[tuple[int, dict[str, Any]]]  # new values, each with the position from which they hold


class Rerolls:
    """The links between rolls and their new dice, all by position.

    *New dice* are a roll that takes the place of an earlier one, its *original*. Either a replay waited for
    them, and they name the original in `answers`, or a replay's `with` *borrowed* a roll already made.
    """

    def __init__(self, log: Log) -> None:
        self.log = log
        # A roll named by a replay's `with` is new dice only while that replay counts.
        self._borrowed: dict[int, tuple[int, int]] = {}  # by new dice: their original, and the replay
        self._lent_to: dict[int, list[int]] = {}  # by original: the rolls borrowed for it

    def relink(self, linked: Iterable[int]) -> None:
        """Works out anew which of these entries are borrowed. Give all that replays tie to any of them."""
        replays = []
        for position in linked:
            self._borrowed.pop(position, None)
            self._lent_to.pop(position, None)
            if position <= len(self.log.entries) and position not in self.log.undone:
                event = self.log.entries[position - 1].event
                if isinstance(event, ReplayRequested) and event.with_roll:
                    replays.append(position)
        for replay in sorted(replays):
            target = cast(ReplayRequested, self.log[replay].event).target
            original, new_dice = (
                self.original(self.log.meant_by(replay, target)),
                self.log.named_by(replay)[-1],
            )
            # A redo can make two replays claim one roll, and then the earlier replay keeps it.
            if new_dice != original and new_dice not in self._borrowed and new_dice not in self._lent_to:
                self._borrowed[new_dice] = (original, replay)
                self._lent_to.setdefault(original, []).append(new_dice)

    def original(self, position: int) -> int:
        """The roll whose place this one takes, or else itself."""
        replaced = cast(Rolled, self.log.entries[position - 1].event).answers
        if replaced:
            position = self.log.meant_by(position, replaced)
        return self._borrowed[position][0] if position in self._borrowed else position

    def is_borrowed(self, position: int) -> bool:
        return position in self._borrowed

    def has_borrowed(self, position: int) -> bool:
        return position in self._lent_to

    def family(self, position: int) -> list[int]:
        """The roll and all its new dice, whether or not they stand."""
        found = [position]
        for later in self.log.mentions.get(position, ()):
            if isinstance(self.log[later].event, Rolled):
                found.append(later)
        for new_dice in self._lent_to.get(position, ()):
            found += self.family(new_dice)
        return found

    def stands(self, new_dice: int) -> bool:
        """Whether neither this roll nor the replay that asked for it is undone."""
        replay = cast(Rolled, self.log[new_dice].event).replay
        return new_dice not in self.log.undone and not (
            replay and self.log.positions[replay] in self.log.undone
        )

    def placed_at(self, member: int) -> int:
        """The position of the entry that put this member of a `family` in its original's place."""
        replaced = cast(Rolled, self.log[member].event).answers
        first = self.log.meant_by(member, replaced) if replaced else member
        return max(member, self._borrowed[first][1]) if first in self._borrowed else member

    def thrown_at(self, position: int, before: float = inf) -> int:
        """The position from which a roll's present dice hold, ignoring entries from `before` on."""
        later = self.log.mentions.get(position, ())
        waited = [p for p in later if isinstance(self.log[p].event, Rolled) and self.stands(p)]
        lent = [self._borrowed[p][1] for p in self._lent_to.get(position, ()) if self.stands(p)]
        return max(at for at in (position, *waited, *lent) if at < before)

    def blind_since(self, position: int) -> float:
        """The position at which blind new dice made an open roll secret.

        Infinity if the roll is open, or is secret for any other reason.
        """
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
        """The roll with today's values, but with its dice, their DC and its secrecy as `before` an entry."""
        roll = cast(Rolled, self.log[position].event)
        if position not in self.log.mentions:
            return roll
        values = {
            name: value
            for at, changes in self._changes(position, before)
            for name, value in changes.items()
            if at < before or name not in (*roll.dice, "secret")
        }
        return msgspec.convert(asdict(roll) | values, type(roll)) if values else roll

    def as_found(self, position: int, by: int) -> Rolled:
        """The roll with only the amendments and new dice that arrived before the entry at `by`."""
        roll = cast(Rolled, self.log[position].event)
        made = (changes for at, changes in self._changes(position) if at < by)
        values = {name: value for changes in made for name, value in changes.items()}
        return msgspec.convert(asdict(roll) | values, type(roll))

    def _changes(self, position: int, before: float = inf) -> Changes:
        """What amendments and new dice change in a roll, in the order in which to apply them.

        Only new dice from `before` that position give it their DC.
        """
        # The VTT's own updates go first, so that they never override the GM or a replay.
        found = [(0 if e.by_vtt else at, e.changes) for at, e in self.log.naming(position, RollAmended)]
        if len(found) < len(self.log.mentions.get(position, ())):
            waited = [(p, p) for p in self.log.mentions[position] if isinstance(self.log[p].event, Rolled)]
            lent = [(p, self._borrowed[p][1]) for p in self._lent_to.get(position, ())]
            for new_dice, at in waited + lent:
                found += self._target_from(new_dice, at, position) if at < before else []
                found += self._from_new_dice(new_dice, at)
        return sorted(found, key=itemgetter(0))

    def _target_from(self, new_dice: int, placed_at: int, position: int) -> Changes:
        """The DC that new dice give a roll that came with none. It sorts first, so any amendment wins."""
        roll, new = (cast(Rolled, self.log[each].event) for each in (position, new_dice))
        gives = self.log[placed_at].edition > 1 and self.stands(new_dice) and not roll.target()
        return [(-1, new.target())] if gives else []

    def _from_new_dice(self, new_dice: int, placed_at: int) -> Changes:
        """What new dice change in their original: the dice, their secrecy, and later amendments to them."""
        roll = cast(Rolled, self.log[new_dice].event)
        changes = self._changes(new_dice)
        later = [(at, values) for at, values in changes if at > placed_at]
        if not self.stands(new_dice):
            # Its dice are dropped, but a DC given on its card was given for the test itself.
            return [(at, {k: v for k, v in values.items() if k not in roll.dice}) for at, values in later]
        then = asdict(roll)
        for at, values in changes:
            if at <= placed_at:
                then.update(values)
        dice = {name: then[name] for name in roll.dice}
        return [(placed_at, dice | {"secret": True} if then["secret"] else dice), *later]
