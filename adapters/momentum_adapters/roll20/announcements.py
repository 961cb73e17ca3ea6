"""The DC that a spell's or a monster's card gives for the saves that others roll next."""

import re

from momentum_adapters.readings import AnnouncedDc
from momentum_adapters.roll20.markup import text_of
from momentum_adapters.roll20.message import Message
from momentum_adapters.roll20.targets import spelled
from momentum_adapters.roll20.words import save_in

_DC = r"⟦?(?P<dc>[1-9]\d?)\b⟧?"
_PHRASES = (
    re.compile(rf"\bDC ?{_DC} (?P<save>\w+) sav", re.I),
    re.compile(rf"\b(?P<save>\w+) sav(?:e|ing throw)\W{{1,3}}DC ?{_DC}", re.I),
)


def announced_in(message: Message) -> AnnouncedDc | None:
    """From the card's fields for it, or else from its text if that names one save. Talk announces nothing."""
    if message.template is None:
        return None
    if message.card is None:
        dc, name = message.fields.get("savedc", ""), message.fields.get("saveattr", "")
    else:
        dc = text_of(message.card, ".sheet-savedc, .dc__value")
        name = text_of(message.card, ".sheet-savedc ~ .sheet-label, .dc__name")
    if (number := re.search(rf"(?<!\d){_DC}", spelled(message, dc))) and (save := save_in(name)):
        found = {(save, int(number["dc"]))}
    else:
        text = spelled(message, " ".join(message.lines))
        phrases = (phrase for pattern in _PHRASES for phrase in pattern.finditer(text))
        found = {(save, int(phrase["dc"])) for phrase in phrases if (save := save_in(phrase["save"]))}
    if len(found) != 1:
        return None
    [(save, value)] = found
    return AnnouncedDc(id=message.id, save=save, dc=value, made_at=message.made_at, public=message.public)
