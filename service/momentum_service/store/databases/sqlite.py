"""Opens a SQLite file as an `eventsourcing` recorder, after checking that it is ours to use."""

from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from eventsourcing.persistence import OperationalError, StoredEvent
from eventsourcing.sqlite import SQLiteApplicationRecorder

from momentum_service.store.databases.sqlite_file import (
    BRIEFLY,
    LOCK_TIMEOUT,
    LiveDatastore,
    ReadOnlyDatastore,
)
from momentum_service.store.disk import data_folder
from momentum_service.store.disk.files import is_on_network
from momentum_service.store.errors import Foreign, NoDatabase, OnNetwork
from momentum_service.store.rows.formats import stored_format

COLUMNS = {"originator_id", "originator_version", "topic", "state"}


class Recorder(SQLiteApplicationRecorder):
    """After a write has waited in vain for a lock, the next ones fail at once, until one succeeds."""

    datastore: LiveDatastore
    before_first_write: Callable[[], object] | None = None  # if it raises, nothing is written

    def insert_events(
        self,
        stored_events: Sequence[StoredEvent],
        before_commit: Callable[[], object] | None = None,
        **kwargs: Any,
    ) -> Sequence[int] | None:
        if self.before_first_write:
            self.before_first_write()
            self.before_first_write = None
        try:
            with self.datastore.transaction(commit=True) as cursor:
                written = self._insert_events(cursor, stored_events, **kwargs)
                if before_commit:
                    before_commit()
        except OperationalError:
            self.datastore.lock_wait = BRIEFLY
            raise
        self.datastore.lock_wait = LOCK_TIMEOUT
        return written


def open_to_read(path: Path) -> SQLiteApplicationRecorder:
    """Opens a file without changing it. Raises `NoDatabase`, `Foreign` or `NewerFormat`."""
    if _format_of(path.resolve()) is None:
        raise NoDatabase(path)
    return SQLiteApplicationRecorder(ReadOnlyDatastore(path.resolve()))


def open_to_write(path: Path, create: bool) -> Recorder:
    """Opens a file, making it if `create`. Raises `OnNetwork`, `Foreign`, `NewerFormat` or `NoDatabase`."""
    file = path.resolve()
    if is_on_network(file) or (path.drive and is_on_network(path)):  # Wine resolves a share to a drive letter
        raise OnNetwork(path)
    format = _format_of(file)
    if format is None and not create:
        raise NoDatabase(path)
    data_folder.prepare(file.parent)
    with suppress(FileExistsError):
        file.touch(0o600, exist_ok=False)  # SQLite gives its side files the same mode
    recorder = Recorder(LiveDatastore(file))
    if format is None:
        recorder.create_table()
    return recorder


def _format_of(file: Path) -> int | None:
    """A file's stored format, or None if it is missing or empty. Raises `Foreign` or `NewerFormat`."""
    if not file.exists():
        return None
    with closing(ReadOnlyDatastore(file)) as datastore:
        with datastore.transaction(commit=False) as cursor:
            cursor.execute("SELECT name FROM sqlite_master")
            if not cursor.fetchall():
                return None
            cursor.execute("PRAGMA table_info(stored_events)")
            if not {column["name"] for column in cursor.fetchall()} >= COLUMNS:
                raise Foreign
        return stored_format(SQLiteApplicationRecorder(datastore))
