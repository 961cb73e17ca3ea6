"""The party panel, as the GM or as players may see it."""

from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from momentum_service.game import GAMES
from momentum_service.ledger.campaign import Campaign
from momentum_service.ledger.fold import CharacterStates
from momentum_service.ledger.roster import Roster
from momentum_service.protocol.cards import Button, Party, Seat
from momentum_service.views.audience import seen_standings

_END = Button("End session", "gm", {"type": "end_session"}, confirm=True)
_ADD = Button("Track…", "gm", menu={"type": "query", "ask": "menu", "menu": "track"}, title="Add a character")


def party(standings: CharacterStates, cast: Roster, rules: Any, gm: bool) -> Party:
    """For players, `standings` have to be the public ones."""
    notes, buttons = _table(rules, gm)
    if rules.show_changes == "gm" and not gm:
        return Party(rules.game, (), notes)
    seats = [
        _seat(who, cast.names.get(who) or standing.called or who, standing.sheet, rules, gm)
        for who, standing in standings.items()
    ]
    return Party(rules.game, tuple(seats), notes, buttons)


def party_now(campaign: Campaign, gm: bool) -> Party:
    return party(seen_standings(campaign, gm), campaign.timeline.roster, campaign.rules, gm)


@lru_cache(maxsize=1024)
def _table(rules: Any, gm: bool) -> tuple[tuple[str, ...], tuple[Button, ...]]:
    notes, buttons = GAMES[rules.game].display.table(rules, gm)
    if rules.show_changes == "gm":
        notes += ("Only the GM sees the scores",)
    return notes, (*buttons, _ADD, _END) if gm else ()


@lru_cache(maxsize=8192)
def _seat(character: str, name: str, sheet: Any, rules: Any, gm: bool) -> Seat:
    seat = GAMES[rules.game].display.seat(character, name, sheet, rules)
    if not gm:
        return replace(seat, buttons=tuple(button for button in seat.buttons if button.who == "owner"))
    menu = {"type": "query", "ask": "menu", "menu": "seat", "about": character}
    return replace(seat, buttons=(*seat.buttons, Button("…", "gm", menu=menu, title=f"More for {name}")))


def party_in_words(campaign: Campaign, gm: bool) -> str:
    panel = party_now(campaign, gm)
    lines = [
        " · ".join(filter(None, (f"{seat.name} {seat.momentum}/{seat.maximum}", seat.warning, *seat.notes)))
        for seat in panel.seats
    ]
    return "\n".join((*lines, *panel.notes)) or "Nobody has momentum yet; it starts with the first roll."
