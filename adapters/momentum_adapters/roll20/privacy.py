"""Who saw a message, for live and saved chat alike. Whatever is not known to be open is private."""

import re
from collections.abc import Mapping
from typing import Any, Literal

from msgspec.structs import replace

from momentum_adapters.readings import D20Test, IronswornMove

# A private message reached its sender and its target. A blind one is hidden from its sender too.
Privacy = Literal["public", "private", "blind"]

_OPEN_TYPES = {"general", "emote", "desc", "rollresult", "advancedroll"}
_PRIVATE_CLASS = re.compile("private|whisper|gmroll")
_WHISPER_NAME = re.compile(r"\((?:To|From) ")


def of_feed(message: Mapping[str, Any]) -> Privacy:
    """A Beacon sheet's card keeps its type when whispered. Only `public` is a `secrecy` that we know."""
    if (
        message.get("secret")
        or "secret" in message["type"]
        or (message.get("secrecy") or "public") != "public"
    ):
        return "blind"
    if message["type"] not in _OPEN_TYPES or message.get("whisper") or message.get("target"):
        return "private"
    return "public"


def of_page(classes: set[str], who: str, formula: str) -> Privacy:
    """From a drawn message's classes, the name above it, and the line that opens a typed roll."""
    marks = " ".join(name for name in classes if not name.startswith("player-"))
    if "secret" in marks:
        return "blind"
    whispered = _PRIVATE_CLASS.search(marks) or _WHISPER_NAME.match(who) or _WHISPER_NAME.match(formula)
    return "private" if whispered else "public"


def of_gms_roll(roll: D20Test | IronswornMove) -> D20Test | IronswornMove:
    """What the GM rolls in private is a secret from the character's player too."""
    return roll if roll.public else replace(roll, secret=True)
