"""A skill, save or condition that is typed in the table's language means the English one."""

import re
import unicodedata
from functools import cache
from gettext import NullTranslations

from momentum_service.catalogue import TYPED
from momentum_service.languages import translations
from momentum_service.ledger.campaign import Campaign

_LONGEST = 6  # words in a term


def in_english(campaign: Campaign, typed: str, names: tuple[str, ...]) -> str:
    """What was typed, as some of these English names, or else as it is. Case and accents do not matter.

    `names` are a game's `usual_tests` or `usual_conditions`. Every word has to be part of one, so
    "salvación de Destreza" is "save dexterity", and "muy envenenado" is left alone.
    """
    if campaign.rules.language == "en":
        return typed
    meanings, words, meant = _meanings(translations(campaign.rules.language), names), _words(typed), []
    while words:
        length = next((n for n in range(min(len(words), _LONGEST), 0, -1) if words[:n] in meanings), 0)
        if not length:
            return typed
        meant.append(meanings[words[:length]])
        words = words[length:]
    return " ".join(meant) or typed


@cache
def _meanings(catalogue: NullTranslations, names: tuple[str, ...]) -> dict[tuple[str, ...], str]:
    """By the words that may be typed. English comes first, then the listed ways, then the word on show."""
    ways = [(name, name) for name in names]
    ways += [(way, name) for name in names for way in catalogue.pgettext(TYPED, name).split(",")]
    ways += [(catalogue.gettext(name), name) for name in names]
    return {_words(way): name for way, name in reversed(ways)}


def _words(text: str) -> tuple[str, ...]:
    letters = unicodedata.normalize("NFD", text.casefold())
    return tuple(re.findall(r"[^\s'’-]+", "".join(c for c in letters if not unicodedata.combining(c))))
