"""Opens a PostgreSQL URL as an `eventsourcing` recorder that commits durably and fails quickly."""

import asyncio
import socket
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

import psycopg
from eventsourcing import postgres
from eventsourcing.persistence import InterfaceError, OperationalError, StoredEvent
from eventsourcing.utils import retry
from psycopg.conninfo import conninfo_to_dict
from psycopg.rows import DictRow, dict_row
from psycopg.sql import SQL, Identifier
from psycopg_pool import PoolTimeout

from momentum_service.store.databases.address import shown
from momentum_service.store.databases.sqlite_file import BRIEFLY, LOCK_TIMEOUT
from momentum_service.store.errors import Foreign, NoDatabase, StoreError, Unavailable

TABLE = "momentum_events"
CREATING = int.from_bytes(b"momentum")  # an advisory lock's number
RECONNECT_SECONDS = 2
SILENCE_SECONDS = 5  # the longest wait for the database on the event loop, where every table waits too
SLOW_SILENCE_SECONDS = 120  # on a thread or the command line, where one statement may restore a campaign
DEFAULTS = {"connect_timeout": "5", "client_encoding": "utf8", "fallback_application_name": "momentum"}


class Connection(psycopg.Connection[DictRow]):
    lock_wait = 0.0  # as last set


class Datastore(postgres.PostgresDatastore):
    """A pool of connections that fails quickly.

    A lost connection raises the error that `eventsourcing` retries, and any other outage `Unavailable`. After
    one wait in vain, for a connection or for a lock, the next attempts fail at once until one succeeds.
    """

    def __init__(self, options: dict[str, Any], schema: str) -> None:
        super().__init__("", "", "", "", "", originator_id_type="text", schema=schema)
        self.lock_wait: float = LOCK_TIMEOUT
        # The library's own pool takes no URL, and so none of libpq's options.
        self.pool = postgres.ConnectionPool(
            connection_class=Connection,
            kwargs=options,
            configure=_configure,
            min_size=2,
            max_size=8,
            open=False,
            timeout=RECONNECT_SECONDS,
            reconnect_timeout=0,  # the pool would back off for minutes; each use tries again instead
        )

    @contextmanager
    def get_connection(self) -> Iterator[psycopg.Connection[DictRow]]:
        connection = None
        try:
            with super().get_connection() as connection, _cut_off_if_silent(connection):
                assert isinstance(connection, Connection)
                if connection.lock_wait != (wanted := self.lock_wait):
                    connection.execute(f"SET lock_timeout = {wanted * 1000:.0f}", prepare=False)
                    connection.lock_wait = wanted
                yield connection
        except (InterfaceError, OperationalError) as error:
            if isinstance(error.__cause__, PoolTimeout):
                self.pool.timeout = BRIEFLY
                raise Unavailable("the database does not answer") from None
            if isinstance(error.__cause__, psycopg.errors.LockNotAvailable):
                self.lock_wait = BRIEFLY
                raise Unavailable("the database is locked") from None
            if connection is None or not connection.closed:
                raise Unavailable(error) from None
            self.pool.drain()  # after a restart its other connections are dead too
            raise
        self.pool.timeout = RECONNECT_SECONDS


@contextmanager
def _cut_off_if_silent(connection: psycopg.Connection[DictRow]) -> Iterator[None]:
    """Breaks the connection if the block outlasts its time. A frozen server enforces no timeout."""
    try:
        asyncio.get_running_loop()
        seconds = SILENCE_SECONDS
    except RuntimeError:
        seconds = SLOW_SILENCE_SECONDS

    def cut_off() -> None:
        with suppress(OSError):
            line.shutdown(socket.SHUT_RDWR)

    with socket.socket(fileno=socket.dup(connection.fileno())) as line:
        timer = threading.Timer(seconds, cut_off)
        timer.start()
        try:
            yield
        finally:
            timer.cancel()


def _configure(connection: psycopg.Connection[DictRow]) -> None:
    connection.autocommit = True
    connection.execute(
        # A process that freezes while it holds the table's lock must not stop the others for good.
        "SET idle_in_transaction_session_timeout = '30s';"
        # With this off, a crash can lose an entry that was acknowledged.
        "SELECT set_config('synchronous_commit', 'on', false)"
        " WHERE current_setting('synchronous_commit') = 'off'"
    )


class Recorder(postgres.PostgresApplicationRecorder):
    """Writes with statements of its own, because the library's set a lock timeout in whole seconds."""

    datastore: Datastore
    before_first_write: Callable[[], object] | None = None  # if it raises, nothing is written

    @retry((InterfaceError, OperationalError), max_attempts=10, wait=0.2)
    def insert_events(
        self,
        stored_events: Sequence[StoredEvent],
        before_commit: Callable[[], object] | None = None,
        **kwargs: Any,
    ) -> Sequence[int] | None:
        if self.before_first_write:
            self.before_first_write()
            self.before_first_write = None
        table = Identifier(self.datastore.schema, TABLE)
        columns = [
            [getattr(event, column) for event in stored_events]
            for column in ("originator_id", "originator_version", "topic", "state")
        ]
        with self.datastore.transaction(commit=True) as cursor:
            # Rows are then numbered in the order of their commits, so that a reader misses none.
            cursor.execute(SQL("LOCK TABLE {} IN EXCLUSIVE MODE").format(table))
            cursor.execute(
                SQL(
                    "INSERT INTO {} (originator_id, originator_version, topic, state)"
                    " SELECT * FROM unnest(%s::text[], %s::bigint[], %s::text[], %b::bytea[])"
                ).format(table),
                columns,
            )
            if before_commit:
                before_commit()
        self.datastore.lock_wait = LOCK_TIMEOUT
        return None


def open_recorder(url: str, create: bool) -> Recorder:
    """Opens the database, making our table if `create`. Raises `Unavailable`, `Foreign` or `NoDatabase`."""
    options = {**DEFAULTS, **_read_url(url), "row_factory": dict_row}
    try:
        # Not from the pool, which would only say that it timed out.
        with Connection.connect(**options, autocommit=True) as connection, _cut_off_if_silent(connection):
            connection.execute("SELECT pg_advisory_lock(%s)", [CREATING])
            (row,) = connection.execute("SELECT coalesce(current_schema(), 'public') AS schema")
            exists = _has_table(connection, row["schema"])
            if not exists and not create:
                raise NoDatabase(shown(url))
            recorder = Recorder(Datastore(options, row["schema"]), events_table_name=TABLE)
            if not exists:
                recorder.create_table()
    except psycopg.Error as error:
        cause = str(error).partition("\n")[0].rpartition("failed: ")[2].removeprefix("FATAL:").strip()
        raise Unavailable(cause) from None
    return recorder


def _has_table(connection: Connection, schema: str) -> bool:
    try:
        connection.execute(
            SQL("SELECT notification_id, state FROM {} LIMIT 0").format(Identifier(schema, TABLE))
        )
    except psycopg.errors.UndefinedTable:
        return False
    except psycopg.errors.UndefinedColumn:
        raise Foreign from None
    return True


def _read_url(url: str) -> dict[str, Any]:
    try:
        options = conninfo_to_dict(url)
        # After an unescaped @ or /, the rest of a password is read as one of these, and would be printed.
        if not any("@" in str(options.get(part)) for part in ("host", "port", "dbname")):
            return options
    except (psycopg.Error, UnicodeError):  # the error's text would quote the URL, password and all
        pass
    raise StoreError(
        "That postgresql:// URL cannot be read: check its options, and"
        " in a password write @ / % as %40 %2F %25."
    )
