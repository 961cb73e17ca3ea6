"""Finds the character that a person means by what they typed."""

import unicodedata

from momentum_service.catalogue import say
from momentum_service.ledger.campaign import Campaign
from momentum_service.protocol.events import Personal
from momentum_service.protocol.reading import QUOTES, comparable, quoted
from momentum_service.protocol.replies import Refusal
from momentum_service.views.audience import Audience


def matching(audience: Audience, typed: str) -> list[str]:
    """The ids of the party members whom typed text may mean, as the audience knows them.

    A whole name or id wins over the start of a name, and that over the start of a later word. The whole name
    of an `outsider` matches nobody. Accents may be left out.
    """
    typed = _unquoted(typed)
    if not typed:
        return []
    names = {who: comparable(audience.plain_name(who)) for who in audience.states()}
    numbered = [who for who, label in labels(audience).items() if typed == comparable(label) != names[who]]
    if whole := numbered or [who for who, name in names.items() if typed in (name, who.casefold())]:
        return whole
    begun = [who for who, name in names.items() if name.startswith(typed)]
    partly = begun or [who for who, name in names.items() if f" {typed}" in name]
    partly = partly or [who for who, name in names.items() if _unaccented(name).startswith(typed)]
    return [] if partly and outsider(audience, typed) else partly


def _unquoted(typed: str) -> str:
    typed = comparable(typed)
    inside = typed.strip(f"{QUOTES}'")
    # French puts spaces inside « ». After a bare name, a mark opens the next words and is no part of it.
    return inside.strip() if typed.startswith("«") else inside


def _unaccented(text: str) -> str:
    return "".join(each for each in unicodedata.normalize("NFD", text) if not unicodedata.combining(each))


def former_bearers(campaign: Campaign, name: str) -> list[str]:
    """For the GM: the ids of the characters of this name who have retired, or were merged into another."""
    party, name = campaign.party, comparable(name)
    retired = (who for who in campaign.states if party.is_retired(who))
    merged = (alias for alias, real in campaign.roster.real.items() if real in campaign.states)
    return [
        *(who for who in retired if comparable(party.plain_name(who)) == name),
        *(
            who
            for who in merged
            if comparable(party.own_name(who)) == name != comparable(party.plain_name(who))
        ),
    ]


def outsider(audience: Audience, typed: str) -> str | None:
    """The latest character in the log with this name or id who has no score. Only the GM knows of any."""
    if not audience.is_gm:
        return None
    campaign, typed = audience.campaign, _unquoted(typed)
    events = (
        entry.event
        for entry in reversed(campaign.entries)
        if not campaign.imports.is_taken_back(entry.position)
    )
    for character, called in dict.fromkeys(
        (e.character, e.called) for e in events if isinstance(e, Personal)
    ):
        who = campaign.party.who(character)
        known_as = (character, who, called, campaign.roster.names.get(who))
        if who not in campaign.states and typed in map(comparable, filter(None, known_as)):
            return who
    return None


def only_one(audience: Audience, found: list[str], typed: str) -> str:
    """The one character that was found. For none or several, a refusal lists the choices."""
    if len(found) == 1:
        return found[0]
    party = labels(audience)
    choices = ", ".join(party[who] for who in found or party)
    if not choices:
        raise Refusal("invalid", say("Nobody has momentum yet; it starts with a character's first roll."))
    if typed and not found:
        if outsider(audience, typed):
            raise Refusal(
                "invalid",
                say("{name} is not tracked. The party: {choices}.", name=quoted(typed), choices=choices),
            )
        raise Refusal(
            "invalid",
            say("Nobody is called {name}. The party: {choices}.", name=quoted(typed), choices=choices),
        )
    raise Refusal("invalid", say("Which character do you mean: {choices}?", choices=choices))


def labels(audience: Audience) -> dict[str, str]:
    return {who: audience.name(who) for who in audience.states()}
