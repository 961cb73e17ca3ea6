"""`campaign.vtt`: the worlds, messages and players that the entries came from."""

from typing import cast

from momentum_service.ledger.timeline.timeline import Timeline
from momentum_service.protocol.events import (
    Entry,
    Rolled,
    WorldAdded,
)


class VttFacts:
    def __init__(self, timeline: Timeline) -> None:
        self._timeline, self._log = timeline, timeline.log
        self._rolled_as: dict[tuple[str, str], list[int]] = {}  # positions, by player and character
        self._further_rolls: dict[str, dict[str, None]] = {}  # by a message's id: its further rolls' ids

    def add(self, entry: Entry) -> None:
        """Files who made an entry's roll, and which message holds it."""
        if pair := _rolled_as(entry):
            self._rolled_as.setdefault(pair, []).append(entry.position)
        parts = entry.id.split(":")
        if len(parts) > 2 and (isinstance(entry.event, Rolled) or entry.is_vtt_reroll):
            self._further_rolls.setdefault(":".join(parts[:2]), {})[entry.id] = None

    def drop(self, newest: Entry) -> None:
        if pair := _rolled_as(newest):
            self._rolled_as[pair].pop()

    def worlds(self) -> list[WorldAdded]:
        """The Foundry worlds and Roll20 games that belong to the campaign, oldest first."""
        return [
            cast(WorldAdded, self._log[each].event)
            for each in self._timeline.worlds
            if not self._log.is_undone(each)
        ]

    def entries_of_message(self, message_id: str) -> list[int]:
        """The positions of the entries that a VTT's message made: its own, and those of its further rolls."""
        ids = (message_id, *self._further_rolls.get(message_id, ()))
        return list(filter(None, map(self._log.position_of, ids)))

    @property
    def rolled_as(self) -> list[tuple[str, str]]:
        """Each player with each character that they have rolled as."""
        gone = self._log.taken_back
        return [pair for pair, positions in self._rolled_as.items() if any(p not in gone for p in positions)]


def _rolled_as(entry: Entry) -> tuple[str, str] | None:
    if entry.origin and entry.origin.player and isinstance(entry.event, Rolled):
        return entry.origin.player, entry.event.character
    return None
