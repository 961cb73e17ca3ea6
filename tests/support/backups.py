"""Takes a running service back to an earlier state of its database, as restoring a backup does."""

import sqlite3
from contextlib import closing
from pathlib import Path


def copy_of(db):
    """Copies a SQLite database, which may be in use, and returns the copy's path."""
    with closing(sqlite3.connect(db)) as source, closing(sqlite3.connect(f"{db}.kept")) as target:
        source.backup(target)
    return Path(f"{db}.kept")


def restore_copy(copy, db):
    """Moves the copy over the database, whose service must be stopped."""
    for side in ("-wal", "-shm"):
        Path(f"{db}{side}").unlink(missing_ok=True)
    copy.replace(db)
