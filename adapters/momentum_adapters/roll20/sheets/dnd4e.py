"""The D&D 4E sheet's cards. Its older checks are inline rolls in plain text."""

import re

from momentum_adapters.readings import Reading
from momentum_adapters.roll20 import reasons
from momentum_adapters.roll20.limits import MAX_TESTS
from momentum_adapters.roll20.markup import lines_of, text_of
from momentum_adapters.roll20.message import Message
from momentum_adapters.roll20.sheets.common import numbered, tested
from momentum_adapters.roll20.words import Purpose, label_of, purpose_of

_ATTACK_ROW = re.compile(r"Attack(?: \d+)?:")


def read(message: Message) -> list[Reading] | None:
    if message.template != "dnd4epower":
        return None
    if message.card is None:
        name, rows = message.fields.get("name"), list(message.fields.values())
        attacks = [message.fields.get(key) for key in _shown_attacks(message)]
        if "initiative" in message.fields:
            return [message.ignored(reasons.INITIATIVE)]
    else:
        name, rows = text_of(message.card, "th"), [lines_of(row) for row in message.card.css("tr")]
        attacks = [row for row in rows if _ATTACK_ROW.match(row)]
    # One d20 for each target, against a defence that the card names and seldom gives.
    purpose = Purpose("attack", label_of(name))
    rolls = [(roll, attack or "") for attack in attacks for roll in message.rolls_in(attack) if roll.is_test]
    if rolls:
        return numbered(
            message, [tested(message, roll, purpose, beside=[row]) for roll, row in rolls[: MAX_TESTS + 1]]
        )
    checks = [roll for row in rows for roll in message.rolls_in(row) if roll.is_test]
    return numbered(message, [tested(message, roll, purpose_of(name)) for roll in checks[:1]])


def _shown_attacks(message: Message) -> list[str]:
    """A power rolls for every target and augment that it could have, and shows those that were asked for."""

    def toggle(key: str) -> int:
        return next((min(roll.total, MAX_TESTS) for roll in message.rolls_in(message.fields.get(key))), 0)

    augment = f"augment{toggle('augmenttoggle')}"
    return [
        "attack",
        *(f"multiattack{n}" for n in range(2, toggle("multiattacktoggle") + 1)),
        "secondaryattack",
        "tertiaryattack",
        f"{augment}attack",
        *(f"{augment}multiattack{n}" for n in range(2, toggle(f"{augment}multitoggle") + 1)),
    ]
