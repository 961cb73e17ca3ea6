"""The DC, or else the hit or miss, that a card gives in its words or flags and not in its roll."""

import re
from functools import lru_cache

from msgspec.structs import replace

from momentum_adapters.foundry import flavor, markup
from momentum_adapters.foundry.card import Card
from momentum_adapters.foundry.values import dig
from momentum_adapters.readings import D20Test, Kind, Reading, Verdict
from momentum_adapters.target_words import target_in

_AT_LEAST = re.compile(r"(?<![a-z])(>=?|≥) ?([1-9][0-9]?)$")  # "cs>=19" and "r>18" belong to the die
_RESULT_FLAGS = ("rollSuccess", "hitsTarget")  # Starfinder's and DCC's, which are set only with a target


def with_results(readings: list[Reading], card: Card) -> list[Reading]:
    """A heading's DC is for every test that is like the first. A result says too little if there are two."""
    tests = [reading for reading in readings if isinstance(reading, D20Test) and not reading.shared]
    if not tests or all(test.dc or test.verdict for test in tests):
        return readings
    kind, label = tests[0].kind, tests[0].label
    heading = flavor.in_brief(card.message.flavor) or card.title()
    target, verdict = _named(heading, kind), None
    if len(tests) == 1:
        target = target or _after_formula(card, kind)
        verdict = None if target else _flagged(card) or flavor.result_in(heading)
    if not (target or verdict):
        return readings
    return [
        replace(each, dc=target, verdict=verdict, bare=False)
        if isinstance(each, D20Test)
        and (each.kind, each.label) == (kind, label)
        and not (each.shared or each.dc or each.verdict)
        else each
        for each in readings
    ]


_named = lru_cache(maxsize=1024)(target_in)  # the same few headings fill a chat


def _after_formula(card: Card, kind: Kind) -> int | None:
    drawn = markup.formula_in(card.message.html)
    if found := _AT_LEAST.search(drawn):
        return int(found[2]) + (found[1] == ">")
    return _named(drawn, kind)


def _flagged(card: Card) -> Verdict | None:
    for flags in (card.message.flags or {}).values():
        for key in _RESULT_FLAGS:
            if isinstance(success := dig(flags, key), bool):
                return "above" if success else "below"
    return None
