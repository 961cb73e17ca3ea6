"""Goes back to a backup, and brings in one campaign from a backup or an export.

Nothing here overwrites a row. A backup's log is copied into a new stream, and in the same transaction the
registry points the campaign at it. So it is safe while services run, on either kind of database.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from copy import deepcopy
from functools import partial
from itertools import chain, count
from pathlib import Path

from eventsourcing.persistence import PersistenceError, StoredEvent
from msgspec import Struct
from msgspec.structs import replace

from momentum_service.admin import backups
from momentum_service.admin.log_changes import log_changes
from momentum_service.admin.unzipping import unzipped
from momentum_service.exports import lossless
from momentum_service.exports.verify import verify
from momentum_service.protocol.events import FORMAT
from momentum_service.protocol.reading import quoted
from momentum_service.protocol.replies import Refusal
from momentum_service.store.errors import NewerFormat, StoreError
from momentum_service.store.registry import (
    MAX_NAME,
    CampaignLogMoved,
    CampaignRenamed,
    CampaignStateChanged,
    Listing,
    Record,
    Registry,
    TokenRevoked,
    new_stream,
)
from momentum_service.store.rows.pages import rows
from momentum_service.store.store import Store, now
from momentum_service.views.text import counted

Log = list[StoredEvent]
_SQLITE = b"SQLite format 3\0"  # how every SQLite file starts


class Comparison(Struct, frozen=True):
    """One campaign of a backup, beside the same campaign in the database."""

    name: str  # in the backup
    differs: bool  # whether going back would change it
    summary: str  # what going back would do, for the GM


class WentBack(Struct, frozen=True):
    campaigns: list[str]  # those that changed, by the names that they have now
    kept: str | None  # the path of the backup of what was replaced; none if nothing was


class Backup(Struct, frozen=True):
    registry: Registry
    logs: dict[str, Log]  # by campaign


def is_database(file: Path) -> bool:
    """Tells a backup from an export. Either may be zipped. Raises `OSError` or `Unreadable`."""
    if not file.is_file():  # looking into a pipe would use up its start
        return False
    with unzipped(file) as plain, plain.open("rb") as source:
        return source.read(len(_SQLITE)) == _SQLITE


def compare(store: Store, backup: Backup, only: str | None = None) -> list[Comparison]:
    """What `go_back` would do to each campaign. It changes nothing."""
    registry, found = store.registry(), []
    for theirs in _chosen(backup, only):
        ours, log = _same_campaign(registry, theirs), backup.logs[theirs.name]
        changes = list(_changes(store, ours, theirs, log))
        if theirs.state != "deleted" or (ours and changes):
            summary = f"It {' and '.join(changes) or 'is the same now as in the backup'}."
            found.append(Comparison(theirs.name, bool(changes), summary))
    return found


def go_back(store: Store, backup: Backup, only: str | None = None) -> WentBack:
    """Makes each campaign of a backup, or `only` one, as it was then: its log, its name and its state.

    The database is backed up first, with every entry that a replaced log has acknowledged. Campaigns that the
    backup lacks stay as they are. The tokens of both work afterwards, except any that either has revoked.
    Refuses a damaged backup, and then changes nothing.
    """
    backup.registry.revoked |= _revoked_in_kept_backups(store)
    erased = {each.identity for each in store.registry().erased}
    chosen = [
        each for each in _chosen(backup, only) if each.state != "deleted" or each.identity not in erased
    ]
    streams, copied = {}, []
    for theirs in chosen:
        ours, log = _same_campaign(store.registry(), theirs), backup.logs[theirs.name]
        if ours is None or not _same_log(store, ours, log):
            _refuse_damage(theirs.name, log)
            stream = streams[theirs.name] = new_stream(theirs.name)
            copied += [StoredEvent(stream, row.originator_version, row.topic, row.state) for row in log]
    decide = partial(_records, backup.registry, chosen, streams)
    before = deepcopy(store.registry())
    if not decide(before):
        return WentBack([], None)
    kept = _switch(store, decide, copied, chosen)
    changed = [name for name, each in store.registry().listings.items() if each != before.listings.get(name)]
    return WentBack(changed, str(kept) if kept else None)


def _switch(
    store: Store, decide: Callable[[Registry], list[Record]], copied: Log, chosen: list[Listing]
) -> Path | None:
    """Stores the records and the rows, and returns the backup of what was there, if anything was."""
    if not store.registry().listings:
        store.register(decide, copied)
        return None
    seen, kept = store.last_write(), backups.save(store, "before-restore")

    def keep_late_play() -> None:
        """Every table waits for this, so the backup is made again only if it has to be."""
        nonlocal kept
        ours = filter(None, (_same_campaign(store.registry(), theirs) for theirs in chosen))
        if store.written_since(seen)[1].keys() & {each.stream for each in ours}:
            kept = backups.save(store, "before-restore", replacing=kept)

    try:
        store.register(decide, copied, keep_late_play)
    except (PersistenceError, Refusal, OSError):
        kept.path.unlink()  # or trying again and again would push the earlier ones out
        raise
    return kept.path


def read_campaign(file: Path, name: str, source: str | None = None) -> lossless.Export:
    """An export, or the campaign `source` of a backup, for `lossless.restore` to store as `name`.

    With no `source`, it is the backup's only campaign, or else the one called `name`.
    """
    if not is_database(file):
        if source is not None:
            raise Refusal(
                "invalid", f"{quoted(file.name)} is no backup, so it has no campaigns to choose from."
            )
        with unzipped(file) as plain:
            return lossless.read_file(plain.open("rb"))
    backup = read_backup(file)
    names = list(backup.registry.campaigns)
    (theirs,) = _chosen(backup, source or (names[0] if len(names) == 1 else name))
    log = backup.logs[theirs.name]
    _refuse_damage(theirs.name, log)
    return lossless.read(lossless.lines(log, len(log)))


def read_backup(file: Path) -> Backup:
    """Reads all of it at once, so that a fault in the file is never taken for one in the database."""
    try:
        with unzipped(file) as plain, Store.open(str(plain), access="read") as backup:
            registry = backup.registry()
            logs = {
                name: list(rows(backup.recorder, each.stream)) for name, each in registry.listings.items()
            }
    except NewerFormat:
        raise Refusal("invalid", "A newer Momentum Bridge made that backup; upgrade first.") from None
    except (StoreError, PersistenceError):
        raise Refusal("invalid", f"{quoted(file.name)} is not a whole backup of Momentum Bridge.") from None
    return Backup(registry, logs)


def _revoked_in_kept_backups(store: Store) -> set[str]:
    """A database that was lost and started afresh knows none of the revocations that its backups do."""
    revoked = set[str]()
    for kept in store.backups.listed():
        with suppress(StoreError, PersistenceError), Store.open(str(kept.path), access="read") as backup:
            revoked |= backup.registry().revoked
    return revoked


def _chosen(backup: Backup, only: str | None) -> list[Listing]:
    listings = backup.registry.listings
    if only is not None and only not in listings:
        held = ", ".join(map(repr, list(backup.registry.campaigns)[:10])) or "none"
        raise Refusal("invalid", f"That backup has no campaign {quoted(only)}; it has {held}.")
    return list(listings.values()) if only is None else [listings[only]]


def _same_campaign(registry: Registry, theirs: Listing) -> Listing | None:
    return next((each for each in registry.listings.values() if each.identity == theirs.identity), None)


def _same_log(store: Store, ours: Listing, log: Log) -> bool:
    """Row by row, since a damaged log may still end in the right hash."""
    both = rows(store.recorder, ours.stream), log
    one, other = ([(row.originator_version, row.topic, row.state) for row in each] for each in both)
    return one == other


def _changes(store: Store, ours: Listing | None, theirs: Listing, log: Log) -> Iterator[str]:
    if ours is None:
        yield f"is added, with {counted(len(log), 'entry', 'entries')}"
        return
    if not _same_log(store, ours, log):
        yield from log_changes(store, list(rows(store.recorder, ours.stream)), log)
    if ours.name != theirs.name:
        yield f"is no longer called {ours.name!r}"
    if ours.state != theirs.state:
        yield f"is no longer {ours.state}" if theirs.state == "active" else f"is {theirs.state}"


def _refuse_damage(name: str, log: Log) -> None:
    if not (found := verify(log)).ok:
        raise Refusal("invalid", f"Nothing was restored: {name!r} is damaged in that backup. {found.message}")


def _records(
    backup: Registry, chosen: list[Listing], streams: dict[str, str], registry: Registry
) -> list[Record]:
    """What makes `registry` agree with the backup. `streams` holds the new stream of each copied log."""
    after, records = deepcopy(registry), list[Record]()
    for theirs in chosen:
        for record in _for_campaign(backup, theirs, streams.get(theirs.name), after):
            after.apply(record)
            records.append(record)
    return records + [TokenRevoked(at=now(), hash=each) for each in sorted(backup.revoked - after.revoked)]


def _for_campaign(
    backup: Registry, theirs: Listing, stream: str | None, registry: Registry
) -> Iterator[Record]:
    ours = _same_campaign(registry, theirs)
    name = ours.name if ours and ours.name == theirs.name else _free_name(registry, theirs.name, ours)
    if ours is None:
        yield from registry.creation(name, theirs.identity, now())
    elif ours.name != name:
        yield CampaignRenamed(at=now(), campaign=ours.name, to=name)
    if stream:
        yield CampaignLogMoved(at=now(), campaign=name, stream=stream)
    if theirs.state != (ours.state if ours else "active"):
        yield CampaignStateChanged(at=now(), campaign=name, state=theirs.state)
    for token in backup.tokens_of(theirs.name):
        if token.hash not in registry.tokens and token.hash not in registry.revoked:
            yield replace(token, campaign=name, format=FORMAT)


def _free_name(registry: Registry, wanted: str, ours: Listing | None) -> str:
    """`wanted`, or with a number after it if another campaign has or had it."""
    numbered = (f"{wanted[: MAX_NAME - 8]} ({number})" for number in count(2))
    return next(name for name in chain([wanted], numbered) if not registry.rival(name, ours))
