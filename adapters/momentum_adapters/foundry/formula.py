"""Whether a total can have come from its dice. Only sums are judged; any other formula is taken on trust."""

import re
from functools import lru_cache
from typing import Any

from momentum_adapters.foundry.values import dig, items, whole

_LONGEST = 500
_NOTE = re.compile(r"\[[^\[\]]*\]|\s+")
_PART = re.compile(
    r"([+-]*)(?:([0-9]{0,3})d([0-9]{1,3})(?:k[hl]?[0-9]*|adv[0-9]*|dis|r[<=]*[0-9]*)*|([0-9]{1,5}))(?=[+-]|$)"
)


def can_give(formula: Any, die: int, total: int) -> bool:
    """`die` is the kept face of the formula's first d20."""
    if not isinstance(formula, str) or len(formula) > _LONGEST:
        return True
    span = _totals(formula, die)
    return span is None or total in span


@lru_cache(maxsize=4096)  # a table rolls the same few formulas all evening
def _totals(formula: str, die: int) -> range | None:
    """None unless it is a sum with a d20."""
    text = _NOTE.sub("", formula).lower()
    least = most = position = 0
    placed = False
    while position < len(text):
        if not (part := _PART.match(text, position)):
            return None
        signs, count, faces, number = part.groups()
        if number:
            low = high = int(number)
        elif faces == "20" and not placed:
            low, high, placed = die, die, True
        else:
            low, high = 0, int(count or 1) * int(faces)
        if signs.count("-") % 2:
            low, high = -high, -low
        least, most, position = least + low, most + high, part.end()
    return range(least, most + 1) if placed else None


def adds_d20s(formula: str) -> bool:
    """Whether it is a sum with two terms of d20s, as `d20 + d20` is."""
    return (
        len(formula) <= _LONGEST
        and formula.count("d20") > 1
        and len([part for part in _PART.finditer(_NOTE.sub("", formula)) if part[3] == "20"]) > 1
        and _totals(formula, 1) is not None
    )


def sum_of(terms: Any) -> int | None:
    """What a roll's terms add up to. None unless they are dice and numbers, added or taken away."""
    total, sign = 0, 1
    for term in items(terms):
        if operator := dig(term, "operator"):
            if operator not in ("+", "-"):
                return None
            sign *= -1 if operator == "-" else 1
        elif (value := _value(term)) is None:
            return None
        else:
            total, sign = total + sign * value, 1
    return total


def _value(term: Any) -> int | None:
    if dig(term, "faces") is None:
        return whole(dig(term, "number"))
    kept = [result for result in items(term.get("results")) if dig(result, "active")]
    return sum(whole(result.get("count", result.get("result"))) or 0 for result in kept)
