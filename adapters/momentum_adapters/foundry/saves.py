"""Which save a roll is, and the DC that a card announces for saves that are still to be rolled."""

import re
from collections.abc import Iterator

from msgspec.structs import replace
from selectolax.lexbor import LexborNode

from momentum_adapters.foundry import markup, privacy
from momentum_adapters.foundry.card import Card
from momentum_adapters.foundry.values import dc, dig, items, word
from momentum_adapters.readings import AnnouncedDc, D20Test, Ignored, Reading, Save, death_save_dc

_NAMES: dict[str, Save] = {
    **{"str": "str", "dex": "dex", "con": "con", "int": "int", "wis": "wis", "cha": "cha"},
    **{"strength": "str", "dexterity": "dex", "constitution": "con"},
    **{"intelligence": "int", "wisdom": "wis", "charisma": "cha"},
    **{"fortitude": "fortitude", "fort": "fortitude", "reflex": "reflex", "ref": "reflex", "will": "will"},
    **{"death": "death", "concentration": "concentration"},
}
_WORD = re.compile(r"\w+")
_NUMBER = re.compile(r"[0-9]+")

# What marks a control that rolls a save, and the attribute that names the save. A card's own button comes
# before the links in its description, which may be for other effects.
_CONTROLS = (
    ('data-action="rollSave"', "data-ability"),  # dnd5e from 4
    ('data-action="save"', "data-ability"),  # dnd5e to 3
    ('data-action="spell-save"', "data-save"),  # pf2e
    ('data-type="save"', "data-ability"),  # dnd5e's requests and links
    *((f'data-pf2-check="{save}"', "data-pf2-check") for save in ("fortitude", "reflex", "will")),
)


def named(text: str | None) -> Save | None:
    """The first save that an id or a label names."""
    return next(filter(None, map(_NAMES.get, _WORD.findall((text or "").lower()))), None)


def with_saves(readings: list[Reading], card: Card) -> list[Reading]:
    """Completes each save, and puts the card's announced DC on the first reading."""
    first, *rest = (_completed(reading, card) for reading in readings)
    if isinstance(first, (D20Test, Ignored)) and (announced := announced_dc(card)):
        first = replace(first, announces=announced)
    return [first, *rest]


def _completed(reading: Reading, card: Card) -> Reading:
    """Names a save that its reader did not, and gives a death save its DC, whatever made it."""
    if not isinstance(reading, D20Test) or reading.kind != "save":
        return reading
    if usual := death_save_dc(reading.label):
        is_open = not (reading.dc or reading.verdict or reading.contest)
        return replace(reading, save="death", dc=usual if is_open else reading.dc)
    if reading.save:
        return reading
    return replace(reading, save="concentration" if is_concentration(card) else named(reading.label))


def is_concentration(card: Card) -> bool:
    """dnd5e flags and labels one as a plain Constitution save."""
    return bool(
        card.flag("midi-qol", "isConcentrationCheck")
        or any(dig(roll, "options", "isConcentration") for roll in card.rolls)
        or "concentration" in card.heading().lower()
    )


def announced_dc(card: Card) -> AnnouncedDc | None:
    message = card.message
    for name, number in _asked_for(card):
        if (save := named(name)) and number:
            public = privacy.is_public(message)
            return AnnouncedDc(
                id=message.entry_id(), save=save, dc=number, made_at=message.made_at, public=public
            )
    return None


def _asked_for(card: Card) -> Iterator[tuple[str | None, int | None]]:
    """The save and the DC of each control. From dnd5e 6, a card's buttons are data, not HTML."""
    for button in items(dig(card.message.system, "buttons")):
        asked = dig(button, "dataset") or button
        if "rollSave" in (dig(button, "action"), dig(asked, "action")) or dig(asked, "type") == "save":
            yield word(dig(asked, "ability")), dc(dig(asked, "dc"))
    html = card.message.html
    for mark, attribute in _CONTROLS:
        if mark in html and (control := markup.parse(html, mark).css_first(f"[{mark}]")):
            yield control.attributes.get(attribute), _dc_of(control)


def _dc_of(control: LexborNode) -> int | None:
    """Before dnd5e 3 the DC is only in the button's text, as its one number."""
    if stated := control.attributes.get("data-dc") or control.attributes.get("data-pf2-dc"):
        return dc(stated)
    numbers = _NUMBER.findall(markup.text_of(control)) if control.tag == "button" else []
    return dc(numbers[0]) if len(numbers) == 1 else None
