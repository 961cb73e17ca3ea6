"""A campaign's stored entries as JSON Lines, line n being entry n, and the way back."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

import msgspec
from eventsourcing.persistence import IntegrityError, StoredEvent

from momentum_service.exports.verify import verify
from momentum_service.ledger.campaign import Campaign
from momentum_service.protocol.events import Entry
from momentum_service.protocol.limits import MAX_FRAME
from momentum_service.protocol.reading import quoted
from momentum_service.protocol.replies import Refusal
from momentum_service.store.chain import BrokenChain, check
from momentum_service.store.errors import NewerFormat, StoreError
from momentum_service.store.registry import check_name
from momentum_service.store.store import Store
from momentum_service.views.records import record
from momentum_service.views.text import json_line

LAST = "last"  # a field of the final line, outside its hash: any first part of a chain is a sound chain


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


def restore(store: Store, name: str, source: Iterable[str]) -> Campaign:
    """Stores an export's lines in a campaign that has no entries, all or none. Refuses a damaged export."""
    check_name(name)
    occupied = Refusal(
        "invalid", f"The campaign {quoted(name)} already has entries; restore under another name."
    )
    if store.recorder.select_events(store.stream(name), limit=1):
        raise occupied
    numbers, states = _read(source)
    try:
        check(states)
    except BrokenChain as broken:
        raise Damaged(numbers[broken.position - 1], str(broken)) from None
    rows, entries = [], list[Entry]()
    for position, (number, state) in enumerate(zip(numbers, states, strict=True), start=1):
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
        raise Damaged(numbers[bad], "It does not fit the entries before it.")
    store.create(name)
    stream = store.stream(name)
    try:
        store.recorder.insert_events([replace(row, originator_id=stream) for row in rows])
    except IntegrityError:
        raise occupied from None
    return campaign


def _read(source: Iterable[str]) -> tuple[list[int], list[bytes]]:
    numbers, states, ended = [], [], False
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
        numbers.append(number)
        states.append(msgspec.json.encode(fields))
    if not states:
        raise Refusal("invalid", "Nothing was restored: the file holds no entries.")
    if not ended:
        raise Damaged(numbers[-1], "The file stops here, and the export went on; its end was cut off.")
    return numbers, states


def _folded(entries: list[Entry]) -> Campaign | None:
    """Their campaign, or None if no commands could have made them: anyone can work out a sound chain."""
    earlier: set[str] = set()
    for entry in entries:
        if not earlier.issuperset(filter(None, (entry.before, entry.part_of, *entry.event.named()))):
            return None
        earlier.add(entry.id)
    try:
        campaign = Campaign(entries)
        if campaign.counts_twice():
            return None
        for entry in entries:
            record(campaign, entry)
    except (AttributeError, LookupError, TypeError, ValueError):
        return None
    return campaign
