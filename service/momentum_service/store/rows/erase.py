"""The one change that is ever made to stored rows: emptying those of a campaign that is erased."""

from collections.abc import Sequence

from eventsourcing.sqlite import SQLiteApplicationRecorder

from momentum_service.store.databases.recorders import Recorder
from momentum_service.store.databases.sqlite_file import ERASED


def blank_streams(recorder: Recorder, streams: Sequence[str]) -> None:
    """Empties every row of these streams, all or none. The rows stay, since backups go by their numbers."""
    if isinstance(recorder, SQLiteApplicationRecorder):
        with recorder.datastore.transaction(commit=True) as cursor:
            cursor.execute("PRAGMA secure_delete=ON")  # or the freed pages would keep the text
            cursor.executemany(
                "UPDATE stored_events SET topic = ?, state = x'' WHERE originator_id = ?",
                [(ERASED, stream) for stream in streams],
            )
        return
    from psycopg.sql import SQL, Identifier  # an optional extra

    table = Identifier(recorder.datastore.schema, recorder.events_table_name)
    with recorder.datastore.transaction(commit=True) as transaction:
        statement = SQL("UPDATE {} SET topic = %s, state = '' WHERE originator_id = ANY(%s)").format(table)
        transaction.execute(statement, [ERASED, list(streams)])
