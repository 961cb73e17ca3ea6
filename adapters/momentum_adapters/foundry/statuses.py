"""Which of an actor's statuses weigh on it."""

from collections.abc import Collection, Mapping
from typing import Any

from momentum_adapters.foundry.values import Json, dig, items, one_line

_CORE_IDS = {
    "blind": "blinded",
    "corrode": "corroding",
    "curse": "cursed",
    "deaf": "deafened",
    "disease": "diseased",
    "fear": "frightened",
    "paralysis": "paralyzed",
    "poison": "poisoned",
    "restrain": "restrained",
    "shock": "shocked",
    "silence": "silenced",
    "sleep": "sleeping",
    "stun": "stunned",
}


def statuses_of(actor: Json) -> set[str]:
    """An effect with no status goes by its name, as those of condition modules do."""
    found: list[Any] = [*items(actor.get("conditions"))]
    for effect in items(actor.get("effects")):
        if not dig(effect, "disabled"):
            found += items(dig(effect, "statuses")) or [dig(effect, "name")]
    # dnd5e keeps the effect of a condition that the actor is immune to.
    return _ids(found) - _ids(items(dig(actor, "system", "traits", "ci", "value")))


def _ids(statuses: list[Any]) -> set[str]:
    return {_CORE_IDS.get(name, name) for status in statuses if (name := one_line(status).lower())}


def burdens(
    held: set[str], known: Collection[str], implies: Mapping[str, Collection[str]]
) -> tuple[str, ...]:
    implied = {other for status in held for other in implies.get(status, ())}
    return tuple(sorted(status for status in held - implied if status in known))
