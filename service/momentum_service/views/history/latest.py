"""The last few entries, each with the buttons that wait for someone, and a roll with the GM's row."""

from itertools import islice

from msgspec import Struct

from momentum_service.protocol.cards import Button, Card, Tone
from momentum_service.protocol.commands import (
    Replay,
    Undo,
)
from momentum_service.protocol.events import FindingDismissed
from momentum_service.views.history.listing import History
from momentum_service.views.history.rows import Row
from momentum_service.views.table.roll_cards import cards


class LatestEntry(Struct, frozen=True):
    row: Row
    line: str  # its card's, if that matters
    loud: bool
    tone: Tone
    buttons: tuple[Button, ...]


class Latest(Struct, frozen=True):
    entries: list[LatestEntry]  # the last played first


def latest(history: History, limit: int) -> Latest:
    entries = history.entries(newest_first=True, as_played=True)
    played = (entry for entry in entries if not isinstance(entry.event, FindingDismissed))
    rows = list(map(history.row, islice(played, limit)))
    shown = {card.entry: card for card in cards(history.audience, [row.id for row in rows])}
    return Latest([_entry(row, shown.get(row.id, Card(row.id))) for row in rows])


def _entry(row: Row, card: Card) -> LatestEntry:
    waiting = [button for button in card.buttons if not (button.shows or row.undone)]
    if not row.rolled:
        waiting = [button for button in waiting if not button.quiet]
    if row.rolled and any(button.shows for button in card.buttons):
        # A contest has a row of its own, so its rolls do not repeat its buttons.
        waiting = [each for each in waiting if not isinstance(each.command, Undo | Replay)]
    return LatestEntry(row, card.line if card.matters else "", card.loud, card.tone, tuple(waiting))
