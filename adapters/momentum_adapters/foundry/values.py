"""Values out of the parts of a document that any system or module may fill as it likes."""

import re
from functools import lru_cache
from typing import Any

from momentum_adapters.limits import MAX_ID, MAX_NAME, MAX_NUMBER
from momentum_adapters.readings import Unreadable

Json = dict[str, Any]

_LONGEST_TEXT = 2000
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_WHOLE = re.compile(r"\s*[+-]?[0-9]{1,5}\s*")


def dig(value: Any, *keys: str) -> Any:
    for key in keys:
        if not isinstance(value, dict):
            return None
        value = value.get(key)
    return value


def word(value: Any) -> str:
    return value if isinstance(value, str) else ""


def items(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []


def one_line(value: Any, limit: int = MAX_NAME) -> str:
    return _one_line(value[:_LONGEST_TEXT], limit) if value and isinstance(value, str) else ""


@lru_cache(maxsize=512)  # the same few names and ids fill a chat
def _one_line(text: str, limit: int) -> str:
    return " ".join(_UNPRINTABLE.sub(" ", text).split())[:limit].rstrip()


def whole(value: Any) -> int | None:
    """A number, rounded down as the games do. Foundry's forms and buttons often leave one as text."""
    if isinstance(value, str) and _WHOLE.fullmatch(value):
        value = int(value.strip())
    if type(value) in (int, float) and -MAX_NUMBER <= value <= MAX_NUMBER:
        return int(value // 1)
    return None


def required(value: Any, field: str, least: int = -MAX_NUMBER, most: int = MAX_NUMBER) -> int:
    number = whole(value)
    if number is None or not least <= number <= most:
        raise Unreadable(f"`{field}` must be a number from {least} to {most}.")
    return number


def dc(value: Any) -> int | None:
    """A blank DC field arrives as null, "" or 0."""
    number = whole(value)
    return number if number is not None and number > 0 else None


def id_of(value: Any) -> str:
    """An id, or that of a whole document which a macro has put in its place."""
    return one_line(dig(value, "_id") if isinstance(value, dict) else value, MAX_ID)
