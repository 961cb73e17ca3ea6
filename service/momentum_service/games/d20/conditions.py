"""Catches a misspelt condition, which would lower a maximum and match no house rule."""

from difflib import get_close_matches

from msgspec.structs import replace

from momentum_service.app.game import game_of
from momentum_service.catalogue import say
from momentum_service.ledger.campaign import Campaign
from momentum_service.ledger.conditions import plain
from momentum_service.protocol.commands import Condition
from momentum_service.protocol.reading import QUOTES
from momentum_service.protocol.replies import Refusal

_ALIKE = 0.8  # "posioned" and "pron" are this near a condition; "blessed" and "hexed" are not


def proofread_condition(campaign: Campaign, command: Condition) -> Condition:
    """Refuses a new name that is nearly a usual one, or one that the table uses, unless it is in quotes."""
    name, unquoted = plain(command.name), command.name.strip().strip(QUOTES).strip()
    sheet = campaign.party.sheet(command.character)
    is_held_with_quotes = sheet and name in sheet.conditions
    if unquoted and plain(unquoted) != name and not is_held_with_quotes:
        return replace(command, name=unquoted)
    held = (each for state in campaign.states.values() for each in state.sheet.conditions)
    known = {
        *game_of(campaign).usual_conditions,
        *held,
        *map(plain, campaign.rules.ignored_conditions),
    }
    if command.active and name not in known and (near := get_close_matches(name, known, 1, _ALIKE)):
        raise Refusal(
            "invalid",
            say(
                "Did you mean “{usual}”? To add “{name}” as it is, put it in quotes.",
                usual=campaign.ruleset.term(near[0]),
                name=name,
            ),
        )
    return command
