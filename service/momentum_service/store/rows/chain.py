"""The hash chain. A hash covers an entry's JSON with sorted keys, so it outlives any struct's layout."""

from collections.abc import Iterable
from hashlib import sha256
from typing import Any

import msgspec
from msgspec.structs import replace

from momentum_service.protocol.events import Entry

SHORT_HEAD = 16  # characters of a hash, for a person to note down

canonical = msgspec.json.Encoder(order="sorted").encode


class BrokenChain(Exception):
    """The entry at `position` is the first that cannot be trusted."""

    def __init__(self, position: int, problem: str) -> None:
        super().__init__(f"Entry {position} {problem}.")
        self.position = position


def link(previous: str, unsealed: object) -> str:
    """The hash of an entry that has none yet, after the entry whose hash is `previous` ("" for the first)."""
    return sha256(previous.encode() + canonical(unsealed)).hexdigest()


def seal(entry: Entry, previous: str) -> Entry:
    """The entry with its hash."""
    return replace(entry, hash=link(previous, entry))


def check(stored: Iterable[bytes]) -> list[str]:
    """Every entry's hash, in order. Raises at the first entry that was changed, removed or moved."""
    hashes: list[str] = []
    for position, text in enumerate(stored, start=1):
        try:
            fields = msgspec.json.decode(text, type=dict[str, Any])
        except (msgspec.DecodeError, UnicodeError, RecursionError, TypeError):
            raise BrokenChain(position, "is damaged: it is not a JSON object") from None
        if fields.get("position") != position:
            raise BrokenChain(
                position, f"was removed or moved: entry {fields.get('position')!r} is in its place"
            )
        claimed = fields.pop("hash", None)
        hashes.append(link(hashes[-1] if hashes else "", fields))
        if hashes[-1] != claimed:
            raise BrokenChain(position, "was changed: its hash does not match")
    return hashes
