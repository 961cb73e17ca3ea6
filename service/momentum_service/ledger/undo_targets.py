"""What "undo" and "redo" mean when they name nothing."""

from momentum_service.ledger.log import Log
from momentum_service.protocol.events import EntryUndone
from momentum_service.protocol.replies import Refusal


def with_followers(log: Log, position: int) -> list[str]:
    """An entry and the others that the same click made."""
    ids = [log[position].id]
    while position + len(ids) <= len(log) and (entry := log[position + len(ids)]).follows == ids[0]:
        ids.append(entry.id)
    return ids


def to_undo(log: Log) -> list[str]:
    """The ids that an undo with no target takes back. Refuses if there are none."""
    for entry in reversed(log.entries):
        if not (entry.routine or log.is_undone(entry.position) or isinstance(entry.event, EntryUndone)):
            return with_followers(log, entry.position)
    raise Refusal("unknown_target", "There is nothing to undo.")


def to_redo(log: Log, position: int | None = None) -> list[str]:
    """The ids of the undos of this entry, or else of the latest undo. Refuses if there are none."""
    """The undos to take back: those of this entry, or else the latest."""
    if position is not None:
        if isinstance(log[position].event, EntryUndone) and not log.is_undone(position):
            return [log[position].id]
        if not log.is_undone(position):
            raise Refusal("invalid", f"Entry #{position} is not undone, so there is nothing to redo.")
        log.refuse_taken_back(position)
        return log.undos_of(position)
    for entry in reversed(log.entries):
        if isinstance(entry.event, EntryUndone) and not (entry.routine or log.is_undone(entry.position)):
            targets = (log[target].event for target in log.named_by(entry.position))
            if not all(isinstance(event, EntryUndone) for event in targets):
                return [entry.id]
    raise Refusal("unknown_target", "There is nothing to redo.")
