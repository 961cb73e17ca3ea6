"""Checks the stored bytes against the hash chain. It folds nothing, so it can read a damaged campaign."""

import re
from collections.abc import Iterable, Iterator

import msgspec
from eventsourcing.persistence import StoredEvent

from momentum_service.protocol.replies import Refusal
from momentum_service.store.rows.chain import SHORT_HEAD, BrokenChain, check
from momentum_service.views.text import counted


class Verified(msgspec.Struct, frozen=True):
    ok: bool
    message: str
    position: int | None = None  # of the first bad entry
    head: str = ""


def verify(rows: Iterable[StoredEvent], head: str | None = None) -> Verified:
    """`head` is a hash that was noted down earlier, or the start of one."""
    head = None if head is None else head.strip().lower()
    if head is not None and not re.fullmatch(f"[0-9a-f]{{{SHORT_HEAD},64}}", head):
        raise Refusal("invalid", f"A 'head' is a hash of 64 characters, or its first {SHORT_HEAD} or more.")
    try:
        hashes = check(_states(rows))
    except BrokenChain as broken:
        return Verified(False, str(broken), broken.position)
    message = f"The chain is whole: {counted(len(hashes), 'entry', 'entries')}."
    if head:
        found = next((n for n, each in enumerate(hashes, start=1) if each.startswith(head)), None)
        if found is None:
            lost = f"entries from {len(hashes) + 1} on were cut off, or the log was rewritten"
            return Verified(False, f"No entry has that head hash: {lost}.", len(hashes) + 1)
        message += f" That head is entry {found}, so nothing up to there has changed."
    return Verified(True, message, head=hashes[-1] if hashes else "")


def _states(rows: Iterable[StoredEvent]) -> Iterator[bytes]:
    """The columns beside an entry are outside its hash, so they must agree with it, once it is checked."""
    for position, row in enumerate(rows, start=1):
        yield row.state
        if row.originator_version != position:
            raise BrokenChain(position, f"was moved: it is filed as entry {row.originator_version}")
        if row.topic != msgspec.json.decode(row.state)["event"]["type"]:
            raise BrokenChain(position, "was changed: it is filed as another kind of entry")
