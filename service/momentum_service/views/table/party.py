"""The party panel."""

from collections.abc import Sequence
from functools import lru_cache
from gettext import NullTranslations
from typing import Any

from msgspec.structs import replace

from momentum_service.catalogue import SPOKEN, TRANSLATIONS, say
from momentum_service.ledger.change import Change
from momentum_service.protocol.cards import Button, Card, MenuQuery, Party, Seat
from momentum_service.protocol.commands import (
    EndSession,
)
from momentum_service.views.audience import Audience, Secrecy, allowed_buttons
from momentum_service.views.buttons import open_menu
from momentum_service.views.colours import colour_of
from momentum_service.views.display import DISPLAYS, Content
from momentum_service.views.table.attendance import absent
from momentum_service.views.table.latest_roll import latest_roll
from momentum_service.views.table.presence import present
from momentum_service.views.table.requests import request_cards
from momentum_service.views.table.waits import wait_cards


def party(audience: Audience, before: Change | None = None, drawn: Sequence[Card] = ()) -> Party:
    """The panel as it is, or as it was before a change. `drawn` is for `latest_roll`."""
    campaign = audience.campaign
    if before:
        rules, states = before.rules, audience.states(before.states)
        labels = campaign.party.labels(states, before.roster)
    else:
        rules, (states, labels) = campaign.rules, campaign.party.known(public=not audience.is_gm)
    language = TRANSLATIONS.get()
    panel = _panel(rules, language)
    notes = audience.texts(panel.parts, rules)
    if not Audience(campaign).may_see(Secrecy.SCORES, rules):
        notes += (say("Only the GM sees the scores"),)
    hidden = not audience.may_see(Secrecy.SCORES, rules)
    away = absent(campaign, before) - present(campaign)
    seats = [
        _seat(who, labels[who], index, who in away, state.sheet, rules, audience.presses, language)
        for index, (who, state) in enumerate(states.items())
        if not (hidden or state.retired_by)
    ]
    buttons = audience.buttons(panel.buttons)
    waits, requests = wait_cards(audience), request_cards(audience)
    latest = latest_roll(audience, drawn)
    return Party(rules.game, tuple(seats), notes, buttons, waits, requests, hidden, latest, SPOKEN.get())


@lru_cache(maxsize=1024)
def _panel(rules: Any, language: NullTranslations) -> Content:
    """The panel's notes and buttons. Here and in `_seat`, `language` only keys the cache."""
    own = DISPLAYS[rules.game].panel(rules)
    add = Button(say("Track…"), "gm", menu=MenuQuery("track"), title=say("Add a character"), tucked=True)
    end = Button(say("End session"), "gm", EndSession(), confirm=True)
    return Content(own.parts, (*own.buttons, add, end))


@lru_cache(maxsize=8192)
def _seat(
    character: str,
    name: str,
    index: int,
    away: bool,
    sheet: Any,
    rules: Any,
    presses: tuple[str, ...],
    language: NullTranslations,
) -> Seat:
    seat = DISPLAYS[rules.game].seat(character, name, sheet, rules)
    offered = (
        *seat.buttons,
        open_menu("…", "seat", character, say("More for {name}", name=name), quiet=True),
    )
    return replace(seat, buttons=allowed_buttons(offered, presses), colour=colour_of(index), absent=away)


def party_in_words(audience: Audience) -> str:
    """The panel as lines for a chat."""
    panel = party(audience)
    lines = [
        " · ".join(filter(None, (f"{seat.name} {seat.momentum}/{seat.maximum}", seat.warning, *seat.notes)))
        for seat in panel.seats
    ]
    return "\n".join((*lines, *panel.notes, *(wait.gm_line for wait in panel.waits))) or say(
        "Nobody has momentum yet; it starts with the first roll."
    )
