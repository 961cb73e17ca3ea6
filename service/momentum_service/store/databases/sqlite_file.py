"""Connections to one SQLite file, as `eventsourcing` datastores: to read it, and to play on it."""

import atexit
import os
import shutil
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path, PurePath
from typing import Any
from urllib.parse import quote

from eventsourcing import sqlite
from eventsourcing.persistence import OperationalError, PersistenceError
from eventsourcing.utils import retry

from momentum_service.store.disk.files import is_on_network, written_whole
from momentum_service.store.errors import Unavailable

LOCK_TIMEOUT = 3  # seconds to wait for another process, before saying `unavailable`
BRIEFLY = 0.005  # the wait after one timed out, until a write succeeds, since a wait holds up every table
IDLE_SECONDS = 2  # without a write, after which the write-ahead log is folded into the file
ERASED = "Erased"  # the topic of a row that was emptied when its campaign was erased
REPLACED = "the database file was deleted, moved or replaced while in use, so restart Momentum Bridge"


def uri(path: PurePath, options: str) -> str:
    """SQLite's URI for an absolute path. A UNC path's server goes in the path, as SQLite takes no host."""
    place = quote(os.fsencode(path.as_posix()), safe="/:")
    return f"file://{'' if place.startswith('/') else '/'}{place}?{options}"


def write_ahead_log(path: Path) -> Path:
    return Path(f"{path}-wal")


class Connection(sqlite3.Connection):
    lock_wait: float = LOCK_TIMEOUT  # as last set
    wrapped: sqlite.SQLiteConnection  # as `eventsourcing` takes it


class Datastore(sqlite.SQLiteDatastore):
    """Runs `pragmas` on each new connection, and leaves the journal mode alone. Threads may share it.

    The library's own pool would switch every file to a write-ahead log, and has no hook for pragmas.
    """

    def __init__(self, path: Path, options: str, *pragmas: str) -> None:
        super().__init__(str(path), originator_id_type="text")
        self.path = path
        self.lock_wait: float = LOCK_TIMEOUT
        self._uri, self._pragmas = uri(path, options), pragmas
        self._idle: list[Connection] = []
        self._closed = threading.Event()

    @contextmanager
    def transaction(self, *, commit: bool) -> Iterator[sqlite.SQLiteCursor]:
        with (
            self.connection(self.lock_wait if commit else LOCK_TIMEOUT) as connection,
            sqlite.SQLiteTransaction(connection.wrapped, commit=commit) as cursor,
            cursor,  # left open, it would hold the file after `close`, and Windows could not move it
        ):
            yield cursor

    @contextmanager
    def connection(self, lock_wait: float = LOCK_TIMEOUT) -> Iterator[Connection]:
        """Lends a connection that waits this many seconds for a lock."""
        try:
            connection = self._idle.pop()
        except IndexError:
            connection = self._connect()
        try:
            if connection.lock_wait != lock_wait:
                connection.execute(f"PRAGMA busy_timeout = {lock_wait * 1000:.0f}")
                connection.lock_wait = lock_wait
            yield connection
        finally:
            if connection.in_transaction:  # a commit that failed
                connection.rollback()
            self._idle.append(connection)
            if self._closed.is_set():
                self._close_idle()

    def close(self) -> None:
        """A connection that is lent out is closed when it comes back."""
        self._closed.set()
        self._close_idle()

    def _close_idle(self) -> None:
        with suppress(IndexError):
            while True:
                self._idle.pop().close()

    @retry(OperationalError, max_attempts=3, wait=0.05)  # a new file's switch to WAL waits for no lock
    def _connect(self, *more_pragmas: str) -> Connection:
        try:
            connection = sqlite3.connect(
                self._uri,
                timeout=LOCK_TIMEOUT,
                isolation_level=None,
                check_same_thread=False,
                factory=Connection,
                uri=True,
            )
            connection.row_factory = sqlite3.Row
            connection.wrapped = sqlite.SQLiteConnection(connection, None)
            for pragma in (*self._pragmas, *more_pragmas):
                connection.execute(f"PRAGMA {pragma}")
        except sqlite3.Error as error:
            raise OperationalError(error) from error
        return connection


class ReadOnlyDatastore(Datastore):
    """Changes no byte of the file and leaves none beside it. It needs no right to write."""

    def __init__(self, path: Path) -> None:
        if write_ahead_log(path).exists():
            options = "mode=ro"  # closing a writable connection would fold the log in
        elif os.access(path, os.W_OK) and os.access(path.parent, os.W_OK) and not is_on_network(path):
            options = "mode=rw"  # a read-only one would leave a new log behind
        else:
            options = "immutable=1"  # it makes no log and takes no lock
        super().__init__(path, options, "query_only=ON")


class LiveDatastore(Datastore):
    """An existing file to play on. Every commit is synced, and soon moves from the write-ahead log into it.

    Once the file has been deleted, moved or replaced, every transaction raises `Unavailable`. SQLite itself
    would go on committing to a file that nobody will open again.
    """

    def __init__(self, path: Path) -> None:
        # Some builds default to synchronous=NORMAL, under which a power cut can lose a commit.
        super().__init__(path, "mode=rw", "journal_mode=WAL", "synchronous=FULL", "fullfsync=ON")
        self._log = write_ahead_log(path)
        self._replaced = False
        self._checking = threading.RLock()
        self._checked: tuple[int, int] | None = None  # the file's size and time when it was last read
        self._landmark: tuple[int, Any] | None = None  # its `user_version` and its last row then
        # As text, since each commit looks at them twice.
        self._file_name, self._folder_name, self._log_name = map(str, (path, path.parent, self._log))
        self._folder_time = 0  # the folder's time at the last check
        # This connection stays open, so that the log can be folded in even after the file has been moved.
        self._upkeep = self._connect("user_version", f"busy_timeout = {BRIEFLY * 1000:.0f}")
        self._inodes = path.stat().st_ino, self._log.stat().st_ino
        self._require_same_file()
        threading.Thread(target=self._fold_log_when_idle, name="checkpoints", daemon=True).start()
        atexit.register(self.close)

    @contextmanager
    def transaction(self, *, commit: bool) -> Iterator[sqlite.SQLiteCursor]:
        self._require_same_file()
        with super().transaction(commit=commit) as cursor:
            yield cursor
        if commit:
            self._require_same_file()

    def close(self) -> None:
        if not hasattr(self, "_inodes"):  # the library closes even what failed to open
            return super().close()
        atexit.unregister(self.close)
        with self._checking, suppress(PersistenceError):
            self._require_same_file()
            self._fold_log()  # closing does this only if no other process has the file open
            self._disconnect()
        return None

    def _disconnect(self) -> None:
        super().close()
        self._upkeep.close()

    def _fold_log_when_idle(self) -> None:
        before = None
        while not self._closed.wait(IDLE_SECONDS):
            with suppress(PersistenceError, OSError):
                self._require_same_file()
                log = self._log.stat()
                if log.st_size and log.st_mtime_ns == before:
                    self._fold_log()
                before = log.st_mtime_ns

    def _fold_log(self) -> None:
        """Moves what it can of the write-ahead log into the file, without waiting. The rest stays in the log.

        It makes one checkpoint only: before 3.51.3, SQLite can lose a commit that meets two in a row.
        """
        with self._checking, suppress(sqlite3.Error):
            self._upkeep.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def _require_same_file(self) -> None:
        with self._checking:
            if not self._replaced and not self._closed.is_set() and self._notice_replacement():
                self._replaced = True
                self._disconnect()
        if self._replaced:
            raise Unavailable(REPLACED)

    def _notice_replacement(self) -> bool:
        """Whether the file was moved, deleted or overwritten.

        If so, it also empties our write-ahead log, which SQLite would otherwise apply to the new file.
        """
        try:
            file = os.stat(self._file_name)  # noqa: PTH116
            moved = file.st_ino != self._inodes[0] or not self._has_same_log()
        except (FileNotFoundError, NotADirectoryError):
            moved = True
        except OSError as error:  # it may be temporary, so the file does not count as replaced
            raise Unavailable(f"the database file cannot be looked at ({error.strerror})") from None
        if moved:
            self._fold_log()  # into the file that we still have open, wherever it is now
            return True
        if self._checked == (file.st_size, file.st_mtime_ns) or not self._was_overwritten(file):
            return False
        with suppress(OSError):
            if self._log.stat().st_size:
                with written_whole(Path(f"{self._log}.replaced")) as kept:
                    shutil.copyfile(self._log, kept)
                os.truncate(self._log, 0)
        return True

    def _has_same_log(self) -> bool:
        """Whether the write-ahead log is the one that we opened.

        Its inode is read only if the folder has changed: on Linux, each `stat` makes the next sync slower.
        """
        changed = os.stat(self._folder_name).st_mtime_ns  # noqa: PTH116
        if changed == self._folder_time and os.access(self._log_name, os.F_OK):
            return True
        is_same, self._folder_time = self._log.stat().st_ino == self._inodes[1], changed
        return is_same

    def _was_overwritten(self, file: os.stat_result) -> bool:
        """Whether other contents were copied into the file, which keeps its inode.

        Folding the log in also changes the file, but only adds rows that we can see already, and keeps the
        stamp that tells one backup from another.
        """
        try:
            with closing(sqlite3.connect(uri(self.path, "immutable=1"), uri=True)) as file_alone:
                (stamp,) = file_alone.execute("PRAGMA user_version").fetchone()
                last = _row(file_alone)
                stamp_before, last_before = self._landmark or (stamp, None)
                if stamp != stamp_before or (last_before and _lacks(file_alone, last_before)):
                    return True
            if last and _lacks(self._upkeep, last):
                return True
        except sqlite3.Error as error:  # halfway through a fold, the file alone is malformed
            return error.sqlite_errorcode == sqlite3.SQLITE_NOTADB
        self._checked, self._landmark = (file.st_size, file.st_mtime_ns), (stamp, last)
        return False


def _lacks(connection: sqlite3.Connection, row: tuple[Any, ...]) -> bool:
    """Whether a row from `_row` is missing or different, other than by being erased."""
    found = _row(connection, row[0]) or ()
    return found != row and found[:4] != (*row[:3], ERASED)


def _row(connection: sqlite3.Connection, upto: int = 2**63 - 1) -> tuple[Any, ...] | None:
    """The last stored row with a number up to this one; the number comes first."""
    if not connection.execute("SELECT 1 FROM sqlite_master WHERE name = 'stored_events'").fetchall():
        return None
    query = "SELECT rowid, * FROM stored_events WHERE rowid <= ? ORDER BY rowid DESC LIMIT 1"
    return next(map(tuple, connection.execute(query, [upto]).fetchall()), None)
