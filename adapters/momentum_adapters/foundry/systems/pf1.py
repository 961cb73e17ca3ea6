"""Pathfinder 1E. An attack's card attaches no rolls: they are in its data, one for each attack."""

from momentum_adapters.foundry import reasons
from momentum_adapters.foundry.card import Card
from momentum_adapters.foundry.dice import is_impossible, kept_d20, stored_roll
from momentum_adapters.foundry.systems import generic
from momentum_adapters.foundry.values import dig, items
from momentum_adapters.limits import MAX_ROLLS
from momentum_adapters.readings import Kind, Reading

_SUBJECTS: dict[str, Kind] = {"save": "save", "skill": "check", "ability": "check"}
_CORE_SUBJECTS: dict[str, Kind] = {"bab": "attack", "cmb": "attack", "attack": "attack"}

sheet = generic.sheet


def read(card: Card) -> list[Reading]:
    attacks = dig(card.message.system, "rolls", "attacks") or card.flag("pf1", "metadata", "rolls", "attacks")
    if attacks:
        # Early versions keyed the attacks by number.
        listed = list(attacks.values()) if isinstance(attacks, dict) else items(attacks)
        rolls = [stored_roll(dig(attack, "attack")) for attack in listed[:MAX_ROLLS]]
        label = card.label(card.title())
        tests: list[Reading] = [
            card.test("attack", d20, label=label, index=index)
            for index, d20 in enumerate(filter(None, map(kept_d20, rolls)))
        ]
        if any(map(is_impossible, rolls)):
            tests += card.ignore(reasons.IMPOSSIBLE)
        return tests or card.ignore(reasons.DAMAGE if any(dig(each, "damage") for each in listed) else None)
    subject = dig(card.message.system, "subject") or card.flag("pf1", "subject")
    if dig(subject, "core") == "init":
        return card.ignore(reasons.INITIATIVE)
    kind = next((kind for key, kind in _SUBJECTS.items() if dig(subject, key)), None)
    return generic.read(card, kind or _CORE_SUBJECTS.get(str(dig(subject, "core"))))
