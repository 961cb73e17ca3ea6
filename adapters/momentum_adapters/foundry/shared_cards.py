"""Cards that hold the rolls of several tokens, such as a group save. Each is read as a message of its own."""

import re
from typing import NamedTuple

from msgspec.structs import replace

from momentum_adapters.foundry import privacy, reasons
from momentum_adapters.foundry.card import Card
from momentum_adapters.foundry.message import Voice
from momentum_adapters.foundry.systems import generic
from momentum_adapters.foundry.values import Json, dig
from momentum_adapters.readings import D20Test, Ignored, Unreadable

_ID = re.compile(r"[\w-]{1,64}")


class Roller(NamedTuple):
    token: str
    actor: str  # empty where the card does not say
    name: str


def read_roll(card: Card, roller: Roller, roll: Json, heading: str, role: str = "token") -> D20Test | Ignored:
    """One token's roll, for its own actor and with its own privacy. Its id has `role` and the token."""
    if not _ID.fullmatch(roller.token):
        raise Unreadable("A token's `id` must be letters and digits.")
    entry = f"{card.message.entry_id()}:{role}:{roller.token}"
    actor = card.actors.get(roller.actor or roller.token)
    if not may_roll_for(card, actor):
        return Ignored(entry, reasons.NOT_THEIRS)
    voice = Voice(actor=roller.actor or None, token=roller.token, alias=roller.name)
    message = replace(card.message, speaker=voice, flavor=heading, content="", flags={})
    reading = generic.unflagged(Card(message, [roll], actor, system=card.system))[0]
    if isinstance(reading, D20Test):
        unknown = actor is None and not roller.actor  # it may be a player's character
        reading = replace(reading, id=entry, shared=True, secret=unknown and not privacy.is_public(message))
        return privacy.with_privacy(reading, message, actor)
    assert isinstance(reading, Ignored)
    return replace(reading, id=entry)


def may_roll_for(card: Card, actor: Json | None) -> bool:
    """Foundry lets a player post a card in anyone's name."""
    players = dig(actor, "players")
    if not isinstance(players, dict) or players.get(card.message.author_id) is not False:
        return True
    return dig(actor, "type") != "character" and not any(players.values())
