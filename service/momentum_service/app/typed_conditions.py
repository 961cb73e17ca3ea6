"""The conditions that a person means by what they typed."""

import re

from msgspec.structs import replace

from momentum_service.app.game import game_of
from momentum_service.ledger.campaign import Campaign
from momentum_service.ledger.conditions import plain
from momentum_service.protocol.commands import Condition

QUOTES = '"“”'
_LISTED = re.compile(r'(?:["“][^"”]*["”]|[^,])+')  # a comma between quotes parts nothing


def names_in(campaign: Campaign, character: str, typed: str) -> list[str]:
    """Each name in a list with commas, as the game spells it. A condition that is held is left as it is."""
    sheet = campaign.party.sheet(character)
    held = sheet.conditions if sheet else ()
    if plain(typed) in held:
        return [typed]
    synonyms = game_of(campaign).condition_synonyms
    names = filter(None, (each.strip().removeprefix("and ") for each in _LISTED.findall(typed)))
    spelt = (name if plain(name) in held else synonyms.get(plain(name), name) for name in names)
    return list(dict.fromkeys(spelt)) or [typed]


def one_each(campaign: Campaign, command: Condition) -> list[Condition]:
    """A command for each of the conditions that this one lists."""
    return [replace(command, name=name) for name in names_in(campaign, command.character, command.name)]
