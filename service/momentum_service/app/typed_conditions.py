"""The conditions that a person means by what they typed."""

import re

from msgspec.structs import replace

from momentum_service.app.game import game_of
from momentum_service.app.typed_terms import in_english
from momentum_service.ledger.campaign import Campaign
from momentum_service.ledger.conditions import plain
from momentum_service.ledger.decide import checked_rules
from momentum_service.protocol.commands import ChangeRules, Condition

_QUOTED = r'["“][^"”]*["”]|„[^"“”]*["“”]|«[^»]*»'
_LISTED = re.compile(rf"(?:{_QUOTED}|(?! and )[^,])+")  # commas and "and" part a list, outside quotes


def names_in(campaign: Campaign, character: str, typed: str) -> list[str]:
    """Each name in a list with commas, as the game spells it. A condition that is held is left as it is."""
    sheet = campaign.party.sheet(character)
    held = sheet.conditions if sheet else ()
    if plain(typed) in held:
        return [typed]
    game = game_of(campaign)

    def spelt(name: str) -> str:
        if plain(name) in held:
            return name
        name = in_english(campaign, name, game.usual_conditions)
        return game.condition_synonyms.get(plain(name), name)

    names = filter(None, (each.strip().removeprefix("and ") for each in _LISTED.findall(typed)))
    return list(dict.fromkeys(map(spelt, names))) or [typed]


def one_each(campaign: Campaign, command: Condition) -> list[Condition]:
    """A command for each of the conditions that this one lists."""
    return [replace(command, name=name) for name in names_in(campaign, command.character, command.name)]


def rules_in_english(campaign: Campaign, command: ChangeRules) -> ChangeRules:
    """The command, with each condition that a house rule lists as the game spells it. Refuses bad rules."""
    game, changes = game_of(campaign), dict(checked_rules(campaign, command.set))
    for rule in changes.keys() & game.condition_rules:
        changes[rule] = [in_english(campaign, name, game.usual_conditions) for name in changes[rule]]
    return replace(command, set=changes)
