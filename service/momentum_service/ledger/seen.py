"""Who saw a roll. Estimates and every view go by this alone, which each step carries as `seen`."""

from collections.abc import Iterator
from enum import IntEnum

from momentum_service.ledger.log import Log
from momentum_service.protocol.events import Entry, RollAmended, Rolled


class Seen(IntEnum):
    """From the fewest people to the most. A roll with several throws counts as its least seen one."""

    BY_GM = 0  # blind, or rolled in private for a player
    BY_ROLLER = 1  # whispered between its player and the GM
    RELEASED = 2  # blind until the GM released it, or from a VTT in format 1, which did not record who saw it
    REPORTED = 3  # from the dashboard or a script, or in the open only after it had been hidden
    BY_TABLE = 4  # thrown in front of everyone


def seen_of_throw(log: Log, position: int) -> Seen:
    """Who saw one throw of a roll that is not secret today, going by the messages that showed it."""
    thrown = log[position]
    later = log.mentions.get(position)
    if not (later and any(map(_may_change_who_saw, map(log.__getitem__, later)))):
        return _of_message([thrown])
    messages: dict[str, list[Entry]] = {}
    for entry in (thrown, *(log[at] for at, _ in log.naming(position, RollAmended))):
        if entry.origin or entry is thrown:
            messages.setdefault(entry.id.partition("@")[0], []).append(entry)
    seen = min(map(_of_message, messages.values()))
    return min(seen, Seen.REPORTED) if any(_times_hidden(log, thrown)) else seen


def _may_change_who_saw(entry: Entry) -> bool:
    event = entry.event
    return isinstance(event, RollAmended) and bool(entry.origin or event.by_vtt or "secret" in event.changes)


def _of_message(versions: list[Entry]) -> Seen:
    """Who saw a VTT's message, given the entries of its versions, oldest first. The newest decides."""
    newest = versions[-1]
    if newest.origin is None:
        return Seen.REPORTED
    if newest.origin.public:
        is_npc = isinstance(newest.event, Rolled) and newest.event.npc
        return Seen.BY_TABLE if newest.format > 1 and not is_npc else Seen.REPORTED
    secret = False
    for event in (version.event for version in versions):
        if isinstance(event, RollAmended):
            secret = event.changes.get("secret", secret)
        elif isinstance(event, Rolled):
            secret = event.secret
    return Seen.RELEASED if secret or newest.format == 1 else Seen.BY_ROLLER


def _times_hidden(log: Log, thrown: Entry) -> Iterator[bool]:
    """For the throw and each amendment of it, undone or not: whether that kept the dice from the table."""
    yield _of_message([thrown]) < Seen.BY_TABLE
    for later in map(log.__getitem__, log.mentions_of(thrown.position)):
        if isinstance(event := later.event, RollAmended):
            yield bool(event.changes.get("secret")) or (event.by_vtt and _of_message([later]) < Seen.BY_TABLE)
