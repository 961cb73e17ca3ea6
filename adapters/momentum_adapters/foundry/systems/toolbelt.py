"""PF2e Toolbelt's Target Helper, which keeps each target's save in the flags of the caster's card."""

from typing import Any

from msgspec.structs import replace

from momentum_adapters.foundry import saves
from momentum_adapters.foundry.card import Card
from momentum_adapters.foundry.dice import sizes_in, stored_roll
from momentum_adapters.foundry.shared_cards import Roller, read_roll
from momentum_adapters.foundry.values import Json, dc, word
from momentum_adapters.limits import MAX_ROLLS
from momentum_adapters.readings import D20Test, Ignored, Unreadable

_FLAG = "pf2e-toolbelt"


def read(card: Card) -> list[D20Test | Ignored]:
    """The saves that have been rolled so far. A re-roll takes its save's place in the flags."""
    helper = card.flag(_FLAG, "targetHelper")
    if not isinstance(helper, dict):
        return []
    # Before a spell could have variants, the one request stood beside its saves.
    variants = _records(helper.get("saveVariants")) or {
        "null": {"saves": helper.get("saves")} | _records(helper).get("save", {})
    }
    rolled = [
        (name, variant, token, save)
        for name, variant in variants.items()
        for token, save in _records(variant.get("saves")).items()
        if _threw_d20(save)
    ]
    if len(rolled) > MAX_ROLLS:
        raise Unreadable(f"`flags.{_FLAG}` has more than {MAX_ROLLS} saves.")
    # Rolling a spell's damage moves its saves to the damage card, where each may be a copy.
    is_damage = helper.get("type") == "damage" or bool(card.rolls)
    readings: list[D20Test | Ignored] = []
    for name, variant, token, save in rolled:
        test = _save(card, variant, token, save, "target" if is_damage else "token")
        if isinstance(test, D20Test) and (save.get("private") or helper.get("private")):
            test = replace(test, secret=True, public=False)
        is_second = any(reading.id == test.id for reading in readings)
        readings.append(
            replace(test, id=f"{test.id}:{list(variants).index(name) + 1}") if is_second else test
        )
    return readings


def _save(card: Card, variant: Json, token: str, save: Json, role: str) -> D20Test | Ignored:
    roll = {"terms": [{"faces": 20, "results": [{"result": save.get("die")}]}], "total": save.get("value")}
    test = read_roll(card, Roller(token, "", ""), roll, "Saving Throw", role)
    if isinstance(test, Ignored):
        return test
    named = saves.named(word(save.get("statistic") or variant.get("statistic")))
    return replace(test, save=named, label=named and f"{named.title()} save", dc=dc(variant.get("dc")))


def _threw_d20(save: Json) -> bool:
    """A feat may put a fixed number in the die's place."""
    roll = stored_roll(save.get("roll"))
    return 20 in sizes_in(roll) if roll else "die" in save


def _records(value: Any) -> dict[str, Json]:
    return (
        {key: each for key, each in value.items() if isinstance(each, dict)}
        if isinstance(value, dict)
        else {}
    )
