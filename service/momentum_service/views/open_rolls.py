"""Rolls that need a DC, grouped as they were asked for."""

from typing import cast

from msgspec import Struct

from momentum_service.protocol.cards import Button
from momentum_service.protocol.events import Entry, Rolled
from momentum_service.views import roll_cards
from momentum_service.views.display import GROUP
from momentum_service.views.history import Filter, History
from momentum_service.views.rows import Row

MAX_GROUP = 50


class Group(Struct, frozen=True):
    label: str
    rows: list[Row]  # newest first
    buttons: tuple[Button, ...]  # of the newest roll's card; a DC given there settles the group


class OpenRolls(Struct, frozen=True):
    groups: list[Group]  # newest first
    total: int  # open rolls in the whole campaign
    more: bool  # older groups were left out


def open_rolls(history: History, limit: int) -> OpenRolls:
    entries = list(history.entries(Filter(needs_dc=True), newest_first=True))
    groups: list[tuple[str, list[Entry]]] = []
    latest: dict[tuple[str | None, str | None], list[Entry]] = {}
    for entry in entries:
        roll = cast(Rolled, entry.event)
        group = latest.get((roll.sort(), roll.label))
        if group and len(group) < MAX_GROUP and abs(group[0].played_at - entry.played_at) <= GROUP:
            group.append(entry)
        elif len(groups) < limit:
            latest[roll.sort(), roll.label] = group = [entry]
            groups.append((roll.label or (roll.sort() or roll.command).capitalize(), group))
    shown = [
        Group(label, list(map(history.row, group)), _buttons(history, group[0])) for label, group in groups
    ]
    return OpenRolls(shown, len(entries), sum(len(group.rows) for group in shown) < len(entries))


def _buttons(history: History, entry: Entry) -> tuple[Button, ...]:
    return tuple(
        button
        for content, _ in roll_cards.contents(history.campaign, entry.position).values()
        for button in content.buttons
    )
