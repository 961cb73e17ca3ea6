"""What `--db` names: a SQLite file, or a PostgreSQL URL, which may hold a password."""

import re
from pathlib import Path

from momentum_service.store.errors import StoreError


def file_of(db: str) -> Path | None:
    """The SQLite file, or None for PostgreSQL. Raises `StoreError` for any other kind of URL."""
    if db.startswith(("postgresql://", "postgres://")):
        return None
    if re.search(r"^\W*[\w+]{2,}://|\bpassword ?=", db):
        raise StoreError("A database is a file's path, or a URL that starts with postgresql://.")
    return Path(db).expanduser()


def shown(db: str) -> str:
    """The database's name for a person to read: a URL loses its user, password and options."""
    if file_of(db):
        return db
    place = db.partition("://")[2]
    if "@" in place.partition("?")[2]:  # it cannot be told where a password ends
        return "postgresql://…"
    return f"postgresql://{place.rpartition('@')[2].partition('?')[0]}"
