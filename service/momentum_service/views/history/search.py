"""Searches a row's own words, so that nobody finds what they may not read."""

import re
import unicodedata
from functools import lru_cache

from momentum_service.views.history.rows import Row

_ACCENTS = re.compile("[\\u0300-\\u036f]")


def has_words(row: Row, search: str) -> bool:
    """All of them, in any order. A number is found whole: 1 is not in 19, nor #1 in #12."""
    rulings = (each.line for each in (row.now, row.then, *row.told) if each)
    links = (link.text for link in row.about)
    text = _folded(
        " ".join((row.place, row.headline, row.target, row.reason, row.was, *rulings, *links, *row.notes))
    )
    return all(
        re.search(rf"(?<!\w){word}(?!\d)", text) if word.lstrip("#").isdecimal() else word in text
        for word in _words(search)
    )


@lru_cache(maxsize=16)
def _words(search: str) -> list[str]:
    return _folded(search).split()


def _folded(text: str) -> str:
    """Without case or accents, so that "eowyn" finds "Éowyn"."""
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", text.casefold()))
