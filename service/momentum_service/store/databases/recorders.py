"""Opens whichever kind of database `--db` names, as an `eventsourcing` recorder."""

from functools import partial
from typing import TYPE_CHECKING, Literal, TypeAlias

from eventsourcing.sqlite import SQLiteApplicationRecorder

from momentum_service.protocol.events import FORMAT
from momentum_service.store.databases import sqlite
from momentum_service.store.databases.address import file_of
from momentum_service.store.disk.backups import Backups
from momentum_service.store.errors import StoreError
from momentum_service.store.rows.formats import stored_format

if TYPE_CHECKING:
    from eventsourcing.postgres import PostgresApplicationRecorder

    from momentum_service.store.databases.postgres import Recorder as PostgresRecorder

Recorder: TypeAlias = "SQLiteApplicationRecorder | PostgresApplicationRecorder"
# Only `create` makes a database that is not there. `read` changes nothing, and needs no right to write.
Access = Literal["read", "write", "create"]


def open_recorder(db: str, access: Access) -> Recorder:
    """Opens a SQLite file or a PostgreSQL URL. The caller closes the recorder's `datastore`.

    Raises `StoreError`, `PersistenceError` or `OSError`. A database in an older format is backed up before
    the first write to it.
    """
    path, create = file_of(db), access == "create"
    if path and access == "read":
        return sqlite.open_to_read(path)
    recorder = sqlite.open_to_write(path, create) if path else _open_postgres(db, create)
    if stored_format(recorder) < FORMAT:
        recorder.before_first_write = partial(_back_up_if_old, db, recorder)
    return recorder


def _back_up_if_old(db: str, recorder: Recorder) -> None:
    """Makes the backup that is due before an upgrade, unless another process has upgraded it meanwhile."""
    if stored_format(recorder) < FORMAT:
        Backups(db, recorder).save_before_upgrade()


def _open_postgres(url: str, create: bool) -> "PostgresRecorder":
    try:
        from momentum_service.store.databases import postgres
    except ImportError:
        raise StoreError(
            'PostgreSQL needs an extra: install Momentum Bridge again as "momentum-bridge[postgres]".'
        ) from None
    return postgres.open_recorder(url, create)
