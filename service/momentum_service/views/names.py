"""Finds the character that a person means by what they typed."""

from collections import Counter

from momentum_service.protocol.reading import quoted
from momentum_service.protocol.replies import Refusal
from momentum_service.views.audience import Audience


def matching(audience: Audience, typed: str) -> list[str]:
    """Of the party as the audience knows it: whole names and ids first, then their starts, then a word's."""
    typed = _plain(typed).strip("\"'“”")
    if not typed:
        return []
    names = {who: _plain(audience.name(who)) for who in audience.states()}
    return (
        [who for who, label in _labels(audience).items() if typed == _plain(label) != names[who]]
        or [who for who, name in names.items() if typed in (name, who.casefold())]
        or [who for who, name in names.items() if name.startswith(typed)]
        or [who for who, name in names.items() if f" {typed}" in name]
    )


def only_one(audience: Audience, found: list[str], typed: str) -> str:
    """The one character that was found. For none or several, a refusal lists the choices."""
    if len(found) == 1:
        return found[0]
    labels = _labels(audience)
    choices = ", ".join(labels[who] for who in found or labels)
    if not choices:
        raise Refusal("invalid", "Nobody has momentum yet; it starts with a character's first roll.")
    if typed and not found:
        raise Refusal("invalid", f"Nobody is called {quoted(typed)}. The party: {choices}.")
    raise Refusal("invalid", f"Which character do you mean: {choices}?")


def _labels(audience: Audience) -> dict[str, str]:
    """Characters with one name are told apart as "Guard (1)" and "Guard (2)", in the party's order."""
    names = {who: audience.name(who) for who in audience.states()}
    bearers, seen = Counter(map(_plain, names.values())), Counter[str]()
    for who, name in names.items():
        if bearers[_plain(name)] > 1:
            seen[_plain(name)] += 1
            names[who] = f"{name} ({seen[_plain(name)]})"
    return names


def _plain(name: str) -> str:
    return " ".join(name.split()).casefold()
