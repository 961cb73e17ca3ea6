"""A campaign's stored entries as JSON Lines, line n being entry n, and the way back."""

import io
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any, BinaryIO

import msgspec
from eventsourcing.persistence import IntegrityError, StoredEvent

from momentum_service.exports.verify import verify
from momentum_service.ledger.campaign import Campaign
from momentum_service.protocol.events import Entry
from momentum_service.protocol.limits import MAX_FRAME
from momentum_service.protocol.reading import quoted
from momentum_service.protocol.replies import Refusal
from momentum_service.store.errors import NewerFormat, StoreError
from momentum_service.store.registry import check_name
from momentum_service.store.rows.chain import BrokenChain, check
from momentum_service.store.store import Store
from momentum_service.views.history.records import record
from momentum_service.views.text import json_line

LAST = "last"  # a field of the final line, outside its hash: any first part of a chain is a sound chain
Export = list[tuple[int, bytes]]  # each entry as it is stored, after the number of its line


class Damaged(Refusal):
    def __init__(self, line: int, problem: str) -> None:
        super().__init__("invalid", f"Nothing was restored. Line {line}: {problem}")


def check_export(store: Store, name: str, players: bool) -> None:
    """Refuses an export for players, and one with a broken chain, which could never be restored."""
    if players:
        raise Refusal("invalid", "JSON Lines keeps everything, secrets too; give players CSV or HTML.")
    if not (found := verify(store.stored(name))).ok:
        raise Refusal("invalid", f"Such an export could not be restored. {found.message}")


def lines(rows: Iterable[StoredEvent], length: int) -> Iterator[str]:
    """A line for each row up to position `length`, the last of them marked as such."""
    for row in rows:
        if row.originator_version < length:
            yield json_line(msgspec.Raw(row.state))
        else:
            yield json_line(msgspec.json.decode(row.state) | {LAST: True})
            return


def restore(store: Store, name: str, export: Export) -> Campaign:
    """Stores an export in a campaign that has no entries, all or none. It keeps every hash."""
    check_name(name)
    occupied = Refusal(
        "invalid", f"The campaign {quoted(name)} already has entries; restore under another name."
    )
    if store.recorder.select_events(store.stream(name), limit=1):
        raise occupied
    rows, entries = [], list[Entry]()
    for position, (number, state) in enumerate(export, start=1):
        try:
            rows.append(StoredEvent(name, position, msgspec.json.decode(state)["event"]["type"], state))
            entries.append(store.mapper.to_domain_event(rows[-1]).item)  # type: ignore[attr-defined]
        except NewerFormat:
            raise Damaged(number, "A newer Momentum Bridge wrote it; upgrade first.") from None
        except (StoreError, KeyError, TypeError):
            raise Damaged(number, "It is no entry of a campaign's log.") from None
    campaign = _folded(entries)
    if campaign is None:
        bad = bisect_left(range(len(entries)), True, key=lambda n: _folded(entries[: n + 1]) is None)
        raise Damaged(export[bad][0], "It does not fit the entries before it.")
    store.create(name)
    stream = store.stream(name)
    try:
        store.recorder.insert_events([replace(row, originator_id=stream) for row in rows])
    except IntegrityError:
        raise occupied from None
    return campaign


def read_file(source: BinaryIO) -> Export:
    """As `read`, and closes `source`."""
    with io.TextIOWrapper(source, encoding="utf-8-sig", errors="replace") as text:
        return read(iter(partial(text.readline, MAX_FRAME + 1), ""))


def read(source: Iterable[str]) -> Export:
    """The entries in these lines. Refuses an export that is cut off, or whose chain is broken."""
    export, ended = [], False
    for number, line in enumerate(source, start=1):
        if len(line) > MAX_FRAME:
            raise Damaged(number, f"It is longer than the limit of {MAX_FRAME // 2**20} MB.")
        if not line.strip():
            continue
        try:
            fields = msgspec.json.decode(line, type=dict[str, Any])
        except (msgspec.DecodeError, RecursionError):
            fields = {}
        if "hash" not in fields:
            raise Damaged(number, "It is not a whole entry of a JSON Lines export, in UTF-8.")
        ended = fields.pop(LAST, None) is True
        export.append((number, msgspec.json.encode(fields)))
    if not export:
        raise Refusal("invalid", "Nothing was restored: the file holds no entries.")
    if not ended:
        raise Damaged(export[-1][0], "The file stops here, and the export went on; its end was cut off.")
    try:
        check(state for _, state in export)
    except BrokenChain as broken:
        raise Damaged(export[broken.position - 1][0], str(broken)) from None
    return export


def _folded(entries: list[Entry]) -> Campaign | None:
    """Their campaign, or None if no commands could have made them: anyone can work out a sound chain."""
    earlier: set[str] = set()
    for entry in entries:
        if not earlier.issuperset(
            filter(None, (entry.before, entry.part_of, entry.follows, *entry.event.named()))
        ):
            return None
        earlier.add(entry.id)
    try:
        campaign = Campaign(entries)
        if campaign.imports.counts_twice():
            return None
        for entry in entries:
            record(campaign, entry)
    except (AttributeError, LookupError, TypeError, ValueError):
        return None
    return campaign
