"""Inline rolls, such as `[[1d20+2]]`. Foundry keeps each one only in an attribute of its link."""

import html
import re
from contextlib import suppress
from itertools import islice
from typing import NamedTuple
from urllib.parse import unquote

from momentum_adapters import json_text
from momentum_adapters.foundry import flavor
from momentum_adapters.foundry.values import Json
from momentum_adapters.limits import MAX_ROLLS

MARK = "inline-result"
_LINK = re.compile(r"<a\s[^<>]*>")
_ROLL = re.compile(r"""data-roll=(["'])([^"']*)""")
_LISTED = re.compile(r"[,;&]|,? ?and", re.I)
_AGAINST = re.compile(r"(?:\(|vs?\b|versus|against)(?:[^,;|]|, (?=[0-9]))*", re.I)
_NUMBERS = re.compile(r"\(([0-9]+(?:, [0-9]+)*)\)")


class Inline(NamedTuple):
    roll: Json
    caption: str  # the words that lead up to it
    against: str  # the words after it that may name its target: "vs AC 15"


def rolls_in(content: str) -> list[Inline]:
    """Rolls in a list, such as one for each target, share the words before and after the list."""
    links = islice(_LINK.finditer(content), MAX_ROLLS) if MARK in content else ()
    stored = [(link, roll[2]) for link in links if (roll := _ROLL.search(link[0]))]
    if not stored:
        return []
    ends = [*(link.start() for link, _ in stored[1:]), len(content)]
    caption, listed = flavor.last_line(content[: stored[0][0].start()]), []
    found: list[Inline] = []
    for (link, text), end in zip(stored, ends, strict=True):
        with suppress(ValueError):
            listed.append(json_text.decode(unquote(html.unescape(text)), Json))
        gap = content[link.end() : end].partition("</a>")[2]
        after, before_next = flavor.first_line(gap), flavor.last_line(gap)
        if end == len(content) or after != before_next or not _LISTED.fullmatch(after):
            found += map(Inline, listed, [caption] * len(listed), _targets(after, len(listed)))
            caption, listed = before_next, []
    return found


def names_target(words: str) -> bool:
    """Whether they begin as the words after a roll do."""
    return bool(_AGAINST.match(words))


def _targets(after: str, count: int) -> list[str]:
    """13th Age lists each target's defence in the rolls' order: "vs. PD (14, 16)"."""
    against = found[0] if (found := _AGAINST.match(after)) else ""
    if not (listed := _NUMBERS.search(against)) or against.startswith("("):
        return [against] * count
    numbers = listed[1].split(", ")
    return [f"vs {number}" for number in numbers] if len(numbers) == count else [""] * count
