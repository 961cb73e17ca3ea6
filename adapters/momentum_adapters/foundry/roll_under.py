"""Tests on which a low d20 is good. Momentum is a rule for rolling over, so these never count."""

import re
from collections.abc import Iterator
from typing import Any

from momentum_adapters.foundry import markup
from momentum_adapters.foundry.card import Card
from momentum_adapters.foundry.dice import D20
from momentum_adapters.foundry.values import Json, whole, word
from momentum_adapters.readings import D20Test

# Systems whose cards need not say which way a roll goes.
_EVERY_ROLL = frozenset(
    {
        *("dragonbane", "symbaroum", "dsa5", "dsa-4.1", "pendragon", "Pendragon", "cairn", "cairn2e"),
        *("mausritter", "intotheodd", "into-the-odd", "electricbastionland", "mythicbastionland"),
        *(
            "liminal-horror",
            "blackhack",
            "black-hack",
            "the-black-hack-2e",
            "black-sword-hack",
            "whitehack3e",
        ),
        *("sta", "fallout", "dune", "conan2d20", "ac2d20", "infinity", "FVTT-Dishonored"),
    }
)
_CHECKS_ONLY = frozenset({"ose", "ose-dev", "osric", "ars", "fantastic-depths", "dolmenwood"})

_SAYS_SO = re.compile(
    r"\broll(?:s|ing|ed)?[ -](?:under|below)\b|\d or (?:less|lower|under|below)\b|(?:≤|<=?) ?\d", re.I
)
_AT_MOST = re.compile(r"(?<![a-z])(?:<=?|≤) ?[0-9]+$")  # after a formula, where "r<2" is a re-roll
_SETTING = re.compile(r"roll[-_ ]?(?:under|below|low\b)|^(?:under|below|lte?|<=?)$", re.I)
_SUCCESS = ("success", "isSuccess", "succeeded", "passed")
_TARGET = ("target", "targetValue", "targetNumber", "skillValue", "threshold", "tn")
_SHOWN_RESULTS = (("roll-success", True), ("roll-fail", False))  # each reads "Success (12)"
_NUMBER = re.compile(r"\((\d{1,3})\)")


def is_roll_under(card: Card, roll: Json, d20: D20, test: D20Test) -> bool:
    if card.system in _EVERY_ROLL or _SAYS_SO.search(f"{card.heading()} {card.title()}"):
        return True
    if _AT_MOST.search(markup.formula_in(card.message.html)):
        return True
    message = card.message
    records = [
        record
        for data in (message.system, roll.get("options"), d20.options, *(message.flags or {}).values())
        for record in _records(data)
    ]
    if any(_is_setting(key, value) for record in records for key, value in record.items()):
        return True
    for success, target in _results(card, records):
        # A natural 1 or 20 may overrule the total, so it shows nothing when it agrees with rolling over.
        if d20.total != target and d20.die != (20 if success else 1):
            return success == (d20.total < target)
    return card.system in _CHECKS_ONLY and test.kind == "check" and not test.bare


def _records(data: Any) -> list[Json]:
    return (
        [data, *(each for each in data.values() if isinstance(each, dict))] if isinstance(data, dict) else []
    )


def _is_setting(key: str, value: Any) -> bool:
    return bool(_SETTING.search(key if value is True else word(value)[:40]))


def _results(card: Card, records: list[Json]) -> Iterator[tuple[bool, int]]:
    """The system's own verdicts, each with the number that was rolled against."""
    for record in records:
        success = next((record[key] for key in _SUCCESS if isinstance(record.get(key), bool)), None)
        target = next(filter(None, (whole(record.get(key)) for key in _TARGET)), None)
        if success is not None and target:
            yield success, target
    for css_class, success in _SHOWN_RESULTS:
        if css_class in card.message.html and (
            number := _NUMBER.search(markup.text_of(markup.first(card.message.html, css_class)))
        ):
            yield success, int(number[1])
