"""The number that a roll's words set against it: a DC or an AC to reach, or a score to get under."""

import re
from collections.abc import Iterable

from momentum_adapters.readings import Kind
from momentum_adapters.roll20.dice import Roll
from momentum_adapters.roll20.message import INLINE, Message
from momentum_adapters.roll20.words import ABILITY, plain

_MAX_ROWS = 200
_MAX_ROW = 200  # characters; a longer line is prose

# In the text that these read, ⟦15⟧ is an inline roll of no dice, and ¦ is one of any dice.
_NUMBER = r"⟦?([1-9]\d?)(?![\d%]|[.,]\d|d\d|st|nd|rd|th)"
_IS = r"(?: of| is)?[ :=(]{0,3}"
_VS = r"\b(?:vs?\.?|versus|against)(?![a-z])"
_DC = r"\b(?:dc|tn|difficulty(?: class)?|target number)"
_AC = r"\b(?:[ekf]?ac|armou?r class|defen[cs]e|cmd)"
_EITHER = (
    rf"{_VS}[ :]{{0,2}}(?![1-4] [a-z]){_NUMBER}"  # "vs 2 goblins" gives none
    rf"|{_VS}(?:(?!\b(?:for|dealing|doing|damage|dmg|hit)\b)[^\d,;|¦⟦]){{0,60}}"
    rf"(?:['’]s |(?=⟦)|\b(?:fort(?:itude)?|ref(?:lex)?|will|passive \w+) ){_NUMBER}"
)
_NOT_ITS_OWN = r"(?!⟧? (?:\w+ )?sav)"  # "DC 13 Con save", beside a roll that is no save
_TARGET: dict[Kind, re.Pattern[str]] = {
    "attack": re.compile(rf"{_AC}{_IS}{_NUMBER}|{_VS} {_DC}{_IS}{_NUMBER}{_NOT_ITS_OWN}|{_EITHER}", re.I),
    "save": re.compile(rf"{_DC}{_IS}{_NUMBER}|{_EITHER}", re.I),
    "check": re.compile(rf"(?<!save ){_DC}{_IS}{_NUMBER}{_NOT_ITS_OWN}|{_EITHER}", re.I),
}
_OPENS_ROW = re.compile(rf"(?:(?:target(?:'s)?|save|check) )?(?:{_DC}|{_AC}|{_VS})", re.I)
_TARGET_ROW = re.compile(rf"(?:roll )?target{_IS}{_NUMBER}⟧?", re.I)
_UNDER = re.compile(
    r"\broll(?:s|ed|ing)?[- ]?(?:under|below|low)\b|(?:<=?|≤|\b(?:under|below)\b) ?⟦?\d++(?! ?(?:ft|feet|hp))"
    r"|\d⟧? or (?:less|lower|under|below)\b",
    re.I,
)
_OWN_SCORE = re.compile(
    rf"(?:^|{_VS} )(?:{ABILITY.pattern}|skill|ability|attribute|stat)"
    rf"(?: (?:score|level|value))?{_IS}⟦?\d+⟧?\)?$",
    re.I,
)


def dc_of(message: Message, kind: Kind, beside: Iterable[str]) -> int | None:
    """The DC or AC in the words `beside` a roll, nearest first, or else the one in a row of its own."""
    for words in beside:
        if dc := _number(_TARGET[kind].search(spelled(message, words))):
            return dc
    found = {
        _number(_TARGET_ROW.fullmatch(row) or (_TARGET[kind].search(row) if _OPENS_ROW.match(row) else None))
        for row in _rows(message)
    } - {None}
    return found.pop() if len(found) == 1 else None


def is_under(message: Message, roll: Roll, kind: Kind, beside: Iterable[str]) -> bool:
    """Whether the words say that low is good, or set a d20 with no bonus against the roller's own score."""
    near = [spelled(message, words).strip(" ¦") for words in beside]
    if any(_UNDER.search(words) for words in near):
        return True
    rows = _rows(message)
    if any(_UNDER.match(row) for row in rows):
        return True
    return (
        kind == "check"
        and roll.is_unmodified
        and any(_OWN_SCORE.search(words) or _TARGET_ROW.fullmatch(words) for words in (*near, *rows))
    )


def spelled(message: Message, text: str) -> str:
    """Plain text that keeps the numbers which a macro wrote as inline rolls."""

    def shown(found: re.Match[str]) -> str:
        roll = message.inline.get(int(found[1]))
        return f"⟦{roll.total}⟧" if roll and not roll.sides and not roll.d20s else "¦"

    return plain(INLINE.sub(shown, text))


def _rows(message: Message) -> list[str]:
    """The message's short lines that throw no dice."""
    rows = (spelled(message, line) for line in message.lines[:_MAX_ROWS] if len(line) <= _MAX_ROW)
    return [row for row in rows if "¦" not in row]


def _number(found: re.Match[str] | None) -> int | None:
    return int(next(filter(None, found.groups()))) if found else None
