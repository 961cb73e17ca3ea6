"""What an undo takes back: a whole act, and with no target the latest.

An *act* is all that one click, line or command stored. Its further entries name its first in `follows`.
"""

from collections.abc import Callable

from momentum_service.catalogue import say
from momentum_service.ledger.log import Log
from momentum_service.protocol.events import ContestDeclared, Entry, EntryUndone, RollAmended
from momentum_service.protocol.replies import Refusal


def _is_first_dc(entry: Entry) -> bool:
    return isinstance(entry.event, RollAmended) and entry.event.first_dc


def rest_of_act(log: Log, first: int) -> list[int]:
    """The other entries that an undo of `first` has to name. Rolls that a VTT reported together are no act.

    An entry that names `first`, as new dice name their replay, is left out: it stops counting anyway.
    A contest would stay on the other side's card, so the one that a roll completed goes with it. So does
    a DC that was typed with a roll, which would stay on the rest of its group.
    """
    if log[first].routine and not _is_first_dc(log[first]):
        return []
    rest = (each for each in log.followers.get(first, ()) if each not in log.taken_back)
    return [
        each
        for each in rest
        if first not in log.named_by(each)
        or isinstance(log[each].event, ContestDeclared)
        or (_is_first_dc(log[each]) and len(log.named_by(each)) > 1)
    ]


def first_of_act(log: Log, position: int) -> int:
    """The entry whose undo takes back the whole of this one's act."""
    follows = log[position].follows
    first = log.meant_by(position, follows) if follows else position
    return first if position in rest_of_act(log, first) else position


def to_undo(log: Log) -> list[str]:
    """The ids that an undo with no target names. Refuses if there are none.

    Routine entries, such as a roll's first DC, are passed over. If a first DC was given for the chosen roll
    alone and also set the fight's AC, it is named too, so that the AC goes with the roll.
    """
    for entry in reversed(log.entries):
        if not (entry.routine or log.is_undone(entry.position) or isinstance(entry.event, EntryUndone)):
            own = (
                log[at] for at, event in log.naming(entry.position, RollAmended) if len(event.targets) == 1
            )
            return [entry.id, *(dc.id for dc in own if _is_first_dc(dc) and rest_of_act(log, dc.position))]
    raise Refusal("unknown_target", say("There is nothing to undo."))


def to_redo(log: Log, position: int | None = None, fits: Callable[[Entry], bool] = bool) -> list[str]:
    """The ids of the undos to take back, to redo the entry at `position`. Refuses if there are none.

    With no position, it is the latest undo that `fits`.
    """
    if position is not None:
        if isinstance(log[position].event, EntryUndone) and not log.is_undone(position):
            return [log[position].id]
        if not log.is_undone(position):
            raise Refusal(
                "invalid",
                say("Entry #{position} is not undone, so there is nothing to redo.", position=position),
            )
        log.refuse_taken_back(position)
        return log.undos_of(position)
    for entry in reversed(log.entries):
        if isinstance(entry.event, EntryUndone) and not (entry.routine or log.is_undone(entry.position)):
            targets = (log[target].event for target in log.named_by(entry.position))
            if not all(isinstance(event, EntryUndone) for event in targets) and fits(entry):
                return [entry.id]
    raise Refusal("unknown_target", say("There is nothing to redo."))
