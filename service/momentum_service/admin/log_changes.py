"""What a campaign loses and gains when another log takes the place of its own, in words for the GM."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

import msgspec
from eventsourcing.persistence import StoredEvent

from momentum_service.catalogue import listed
from momentum_service.protocol.events import Entry, Rolled
from momentum_service.store.errors import StoreError
from momentum_service.store.store import Store
from momentum_service.views.text import counted, moment


def log_changes(store: Store, ours: Sequence[StoredEvent], theirs: Sequence[StoredEvent]) -> Iterator[str]:
    """Clauses such as "loses 2 rolls (…)", for logs that differ. An entry that only moves is not lost."""
    same = {row.state for row in ours} & {row.state for row in theirs}
    here, there = (_entries(store, [row for row in log if row.state not in same]) for log in (ours, theirs))
    lost = [entry for key, entry in here.items() if key not in there]
    gained = [entry for key, entry in there.items() if key not in here]
    yield f"loses {_described(lost)}" if lost else "loses nothing"
    if gained:
        yield f"gains {_described(gained)}"
    elif not lost:
        yield "takes the backup's copy of its history"


def _entries(store: Store, rows: list[StoredEvent]) -> dict[tuple[str, bytes], Entry]:
    """Those that can be read, by their id and event, which stay the same when a roll is sent again."""
    found = {}
    for row in rows:
        with suppress(StoreError):
            entry = store.mapper.to_domain_event(row).item  # type: ignore[attr-defined]
            found[entry.id, msgspec.json.encode(entry.event)] = entry
    return found


def _described(entries: list[Entry]) -> str:
    rolls = sum(isinstance(entry.event, Rolled) for entry in entries)
    others, other = len(entries) - rolls, "other " * bool(rolls)
    kinds = [counted(rolls, "roll")] * bool(rolls)
    kinds += [counted(others, f"{other}entry", f"{other}entries")] * bool(others)
    times = [entry.played_at for entry in entries]
    first, last = (f"{moment(at).astimezone():%Y-%m-%d %H:%M}" for at in (min(times), max(times)))
    return f"{listed(kinds)} (from {first})" if first == last else f"{listed(kinds)} (from {first} to {last})"
