"""Which version of each message stands, and why those without a roll were ignored."""

import sqlite3
from collections import Counter


class Tally:
    """Kept in a temporary file, so that memory does not grow with a chat that is mostly talk."""

    def __init__(self) -> None:
        self._db = sqlite3.connect("")
        self._db.execute("PRAGMA journal_mode = OFF")
        self._db.execute(
            "CREATE TABLE seen (key BLOB PRIMARY KEY, position INTEGER, reason TEXT, unread TEXT) "
            "WITHOUT ROWID"
        )

    def stands(self, key: str, order: int, reason: str | None = None, unread: str | None = None) -> bool:
        """Notes a version of a message. False if a later one has been seen."""
        upsert = self._db.execute(
            "INSERT INTO seen VALUES (?, ?, ?, ?) ON CONFLICT (key) DO UPDATE "
            "SET position = excluded.position, reason = excluded.reason, unread = excluded.unread "
            "WHERE position < excluded.position",
            (key.encode(errors="replace"), order, reason, unread),
        )
        return upsert.rowcount > 0

    def reasons(self) -> Counter[str]:
        counts = self._db.execute("SELECT reason, count(*) FROM seen WHERE reason NOT NULL GROUP BY reason")
        return Counter(dict(counts))

    def unread(self) -> Counter[str]:
        counts = self._db.execute("SELECT unread, count(*) FROM seen WHERE unread NOT NULL GROUP BY unread")
        return Counter(dict(counts))

    def close(self) -> None:
        self._db.close()
