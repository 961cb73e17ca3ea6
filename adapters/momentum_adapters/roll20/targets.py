"""The number that a roll's words set against it: a DC or an AC to reach, or a score to get under."""

import re
from collections.abc import Iterable

from momentum_adapters.readings import Kind
from momentum_adapters.roll20.dice import Roll
from momentum_adapters.roll20.message import INLINE, Message
from momentum_adapters.roll20.words import ABILITY, plain
from momentum_adapters.target_words import AC, DC, IS, NUMBER, VS, target_in

_MAX_ROWS = 200
_MAX_ROW = 200  # characters; a longer line is prose

_OPENS_ROW = re.compile(rf"(?:(?:target(?:'s)?|save|check) )?(?:{DC}|{AC}|{VS})", re.I)
_TARGET_ROW = re.compile(rf"(?:roll )?target{IS}{NUMBER}⟧?", re.I)
_UNDER = re.compile(
    r"\broll(?:s|ed|ing)?[- ]?(?:under|below|low)\b|(?:<=?|≤|\b(?:under|below)\b) ?⟦?\d++(?! ?(?:ft|feet|hp))"
    r"|\d⟧? or (?:less|lower|under|below)\b",
    re.I,
)
_OWN_SCORE = re.compile(
    rf"(?:^|{VS} )(?:{ABILITY.pattern}|skill|ability|attribute|stat)"
    rf"(?: (?:score|level|value))?{IS}⟦?\d+⟧?\)?$",
    re.I,
)


def dc_of(message: Message, kind: Kind, beside: Iterable[str]) -> int | None:
    """The DC or AC in the words `beside` a roll, nearest first, or else the one in a row of its own."""
    for words in beside:
        if dc := target_in(spelled(message, words), kind):
            return dc
    found = {_of_row(row, kind) for row in _rows(message)} - {None}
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


def _of_row(row: str, kind: Kind) -> int | None:
    if found := _TARGET_ROW.fullmatch(row):
        return int(found[1])
    return target_in(row, kind) if _OPENS_ROW.match(row) else None
