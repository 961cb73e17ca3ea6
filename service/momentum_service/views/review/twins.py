"""Characters in the party that look like one."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from momentum_adapters.readings import name_key
from momentum_service.ledger.campaign import Campaign
from momentum_service.ledger.fold import in_party
from momentum_service.protocol.events import Rolled


def likely_twins(campaign: Campaign, rolls: dict[str, list[int]]) -> list[tuple[str, str]]:
    """Pairs of a second name and the character to merge it into. `rolls` are as `party_rolls` gives them.

    The one that stays bears the name that both spoke under, or else has more labelled rolls.
    """
    keys = {who: name_key(campaign.party.plain_name(who)) for who in in_party(campaign.states) if rolls[who]}
    labelled = Counter[str]()
    voices: dict[tuple[str, str], set[str]] = defaultdict(set)
    for who in keys:
        for entry in map(campaign.__getitem__, rolls[who]):
            labelled[who] += isinstance(entry.event, Rolled) and bool(entry.event.label)
            if entry.origin and entry.origin.voice:
                voices[entry.origin.voice].add(who)
    shared = {voice: group for voice, group in voices.items() if len(group) > 1}
    named = {who for (_, alias), group in shared.items() for who in group if keys[who] == name_key(alias)}

    def standing(who: str) -> tuple[bool, int, int, int]:
        return who in named, labelled[who], len(rolls[who]), rolls[who][0]

    groups = (*_namesakes(keys), *shared.values(), *_typed_and_sheet(campaign, keys, labelled))
    ranked = (sorted(group, key=standing) for group in groups)
    return list(dict.fromkeys((alias, real) for *aliases, real in ranked for alias in aliases))


def _namesakes(keys: dict[str, str]) -> Iterator[set[str]]:
    bearers: dict[str, list[str]] = {}
    for who, name in keys.items():
        bearers.setdefault(name, []).append(who)
    yield from map(set, bearers.values())
    for name, (who, *_) in bearers.items():
        first, _, rest = name.partition(" ")
        if rest and not rest.isdecimal() and first in bearers:  # "Mira" and "Mira Thorn"
            yield {bearers[first][0], who}


def _typed_and_sheet(campaign: Campaign, party: dict[str, str], labelled: Counter[str]) -> Iterator[set[str]]:
    """A player who types rolls under their own name, and rolls one character's from its sheet."""
    played: dict[str, set[str]] = defaultdict(set)
    for player, character in campaign.vtt.rolled_as:
        if campaign.party.who(character) in party:
            played[player].add(campaign.party.who(character))
    return (own for own in played.values() if len(own) == 2 and sum(labelled[who] > 0 for who in own) == 1)
