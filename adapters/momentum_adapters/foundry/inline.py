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


class Inline(NamedTuple):
    roll: Json
    caption: str  # the words that lead up to it


def rolls_in(content: str) -> list[Inline]:
    found, start = [], 0
    for link in islice(_LINK.finditer(content), MAX_ROLLS) if MARK in content else ():
        if not (stored := _ROLL.search(link[0])):
            continue
        lead = content[start : link.start()]
        caption = flavor.last_line(lead.partition("</a>")[2] if start else lead)
        start = link.end()
        with suppress(ValueError):
            found.append(Inline(json_text.decode(unquote(html.unescape(stored[2])), Json), caption))
    return found
