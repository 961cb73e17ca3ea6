"""Opens whichever kind of database `--db` names, as an `eventsourcing` recorder."""

from typing import TYPE_CHECKING, Literal, TypeAlias

from eventsourcing.sqlite import SQLiteApplicationRecorder

from momentum_service.store.databases import sqlite
from momentum_service.store.databases.address import file_of
from momentum_service.store.errors import StoreError

if TYPE_CHECKING:
    from eventsourcing.postgres import PostgresApplicationRecorder

Recorder: TypeAlias = "SQLiteApplicationRecorder | PostgresApplicationRecorder"
# Only `create` makes a database that is not there. `read` changes nothing, and needs no right to write.
Access = Literal["read", "write", "create"]


def open_recorder(db: str, access: Access) -> Recorder:
    """The caller closes its `datastore`. Raises `StoreError`, `PersistenceError` or `OSError`."""
    if path := file_of(db):
        return (
            sqlite.open_to_read(path) if access == "read" else sqlite.open_to_write(path, access == "create")
        )
    try:
        from momentum_service.store.databases import postgres
    except ImportError:
        raise StoreError(
            'PostgreSQL needs an extra: install Momentum Bridge again as "momentum-bridge[postgres]".'
        ) from None
    return postgres.open_recorder(db, access == "create")
