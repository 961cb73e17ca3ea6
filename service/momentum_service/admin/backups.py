"""The backups that are kept for a database, as Set-up and the command line show them."""

from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from momentum_service.protocol.reading import quoted
from momentum_service.protocol.replies import Refusal
from momentum_service.store.disk.backups import Backup, Reason, folder_of, listed
from momentum_service.store.errors import StoreError
from momentum_service.store.store import Store

PIECE = 2**20  # bytes of a download in one reply
KINDS: dict[Reason, str] = {
    "daily": "automatic",
    "before-upgrade": "before an upgrade",
    "before-restore": "before going back",
    "saved": "saved by you",
}


class BackupInfo(Struct, frozen=True):
    name: str  # of its file
    made_at: int
    kind: str
    size: int  # in bytes


class Piece(Struct, frozen=True):
    data: bytes
    more: bool


def kept(db: str) -> list[BackupInfo]:
    """Newest first."""
    found = []
    for made, reason, path in listed(folder_of(db)):
        with suppress(FileNotFoundError):  # a newer one has just taken its place
            found.append(
                BackupInfo(path.name, int(made.timestamp() * 1000), KINDS[reason], path.stat().st_size)
            )
    return found


def save(store: Store, reason: Reason, replacing: Backup | None = None) -> Backup:
    """Makes a new kept backup. One that cannot be written is refused, since trying again would not help."""
    try:
        return store.backups.save(reason, replacing)
    except StoreError as error:
        raise Refusal("invalid", str(error)) from None


def path_of(db: str, name: str) -> Path:
    """The kept backup with this file name. Refuses any other name, so none can lead out of their folder."""
    for backup in listed(folder_of(db)):
        if backup.path.name == name:
            return backup.path
    raise Refusal("not_found", f"There is no backup {quoted(name)}; a newer one may have taken its place.")


def read_piece(db: str, name: str, offset: int) -> Piece:
    """The part of a kept backup that starts at `offset`."""
    with path_of(db, name).open("rb") as file:
        file.seek(offset)
        return Piece(file.read(PIECE), more=bool(file.read(1)))
