"""Users' text and stored times, made fit for a terminal or a file."""

import re
from datetime import UTC, datetime

import msgspec

from momentum_service.catalogue import say

_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")
_TIMES = (86_400_000, 32_000_000_000_000)  # a VTT's clock can say anything; every platform can show these


def safe(text: object) -> str:
    """One line that a terminal can only show: escapes and other controls are spelled out."""
    return _CONTROLS.sub(lambda found: found[0].encode("unicode_escape").decode(), str(text))


def json_line(value: object) -> str:
    """One line of JSON, with even those controls escaped that JSON allows and a terminal would obey."""
    text = msgspec.json.encode(value).decode()
    if not text.isascii() or "\x7f" in text:
        text = _CONTROLS.sub(lambda found: f"\\u{ord(found[0]):04x}", text)
    return text + "\n"


def moment(milliseconds: int) -> datetime:
    return datetime.fromtimestamp(min(max(milliseconds, _TIMES[0]), _TIMES[1]) / 1000, UTC)


def counted(count: int, one: str, many: str = "") -> str:
    """In English, for the command line and the dashboard. The table gets `say_count`."""
    return f"{count:,} {one if count == 1 else many or f'{one}s'}"


def moved(before: int, after: int) -> str:
    return say("stays {score}", score=after) if before == after else f"{before} → {after}"


def signed(amount: int) -> str:
    return f"{amount:+}".replace("-", "−")


def words(code: object) -> str:
    """A stored code or value, such as `weak_hit` or `None`, in English. The table gets `Ruleset.term`."""
    if isinstance(code, list | tuple):
        return ", ".join(map(words, code)) or "none"
    if isinstance(code, bool):
        return "yes" if code else "no"
    return "none" if code is None else str(code).replace("_", " ")
