"""Backups: one copy of a database (`back_up`), and the folder of copies that we keep for it (`Backups`)."""

import re
import secrets
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime, timedelta
from hashlib import sha256
from itertools import chain, takewhile
from operator import attrgetter
from pathlib import Path
from typing import Literal, NamedTuple, cast, get_args

import msgspec
from eventsourcing.persistence import ApplicationRecorder, Notification, PersistenceError
from eventsourcing.sqlite import SQLiteApplicationRecorder

from momentum_service.store.databases.address import file_of, shown
from momentum_service.store.databases.sqlite_file import Datastore, ReadOnlyDatastore
from momentum_service.store.disk import data_folder
from momentum_service.store.disk.files import written_whole
from momentum_service.store.errors import StoreError, Unavailable
from momentum_service.store.registry import STREAM
from momentum_service.store.rows.pages import notifications

Reason = Literal["daily", "before-upgrade", "before-restore", "saved"]
KEPT: dict[Reason, int] = {"daily": 14, "before-upgrade": 5, "before-restore": 10}  # no limit on `saved`
REFRESH = timedelta(minutes=10)  # the age at which a day's backup gives way to a fuller one
STAMP = "%Y-%m-%d-%H%M%S"
_NAME = re.compile(rf"(\d{{4}}-\d\d-\d\d-\d{{6}})-({'|'.join(get_args(Reason))})\.db")
# A row keeps its number, gaps and all, so that a backup can be compared with the database.
_COPY = (
    "INSERT INTO stored_events (rowid, originator_id, originator_version, topic, state) VALUES (?,?,?,?,?)"
)
_COPIED = attrgetter("id", "originator_id", "originator_version", "topic", "state")


def back_up(source: ApplicationRecorder, target: Path, upto: int | None = None) -> int:
    """Copies either kind of database, as it stands at one moment, into one private SQLite file.

    Others may go on writing. The file appears whole or not at all, and may be on a network drive. Returns
    how many campaigns' entries it holds. Raises `StoreError` or `OSError` if it cannot be written.
    The moment is now, or that of the row with the number `upto`.
    """
    # `LiveDatastore` knows by this stamp that a backup was copied over its file.
    stamp = f"user_version={1 + secrets.randbelow(2**31 - 1)}"
    entries = 0
    with (
        written_whole(target) as file,
        closing(Datastore(file, "nolock=1", "journal_mode=OFF", "synchronous=OFF", stamp)) as datastore,
    ):
        with _writing():
            SQLiteApplicationRecorder(datastore).create_table()
        # Rows are only ever added, in the order of their commits, so those up to one write are a snapshot.
        for page in notifications(source, upto=upto or source.max_notification_id() or 0):
            with _writing(), datastore.transaction(commit=True) as cursor:
                cursor.executemany(_COPY, map(_COPIED, page))
            entries += sum(row.originator_id != STREAM for row in page)
    return entries


def is_backup(path: Path) -> bool:
    """Whether a file is a backup that was never played on. This process must not have it open."""
    with suppress(OSError), path.open("rb") as file:
        return file.read(20)[18:] == b"\1\1"  # play turns these header bytes to 2, for a write-ahead log
    return False


@contextmanager
def _writing() -> Iterator[None]:
    try:
        yield
    except PersistenceError as error:
        raise StoreError(f"The backup cannot be written: {error}. Is the disk full?") from None


class Backup(NamedTuple):
    made: datetime  # in local time
    reason: Reason
    path: Path


class _Moment(NamedTuple):
    made: datetime  # in local time
    row: int  # the number of the last row stored by then


class _Times(msgspec.Struct):
    sent_at: int = 0  # set in an entry
    at: int = 0  # set in a record of the registry


class Backups:
    """The backups that are kept for one database: beside its file, or for PostgreSQL in the data folder."""

    def __init__(self, db: str, source: ApplicationRecorder) -> None:
        self._source = source
        self.folder = folder_of(db)
        self.automatic = file_of(db) is not None  # a PostgreSQL server has backups of its own

    def listed(self) -> list[Backup]:
        """The backups in the folder, newest first."""
        return listed(self.folder)

    def save(self, reason: Reason, replacing: Backup | None = None, moment: _Moment | None = None) -> Backup:
        """Makes a new backup, then deletes `replacing` and prunes. Raises as `back_up` does."""
        data_folder.prepare(self.folder)
        made = (moment.made if moment else datetime.now()).replace(microsecond=0)
        while (path := self.folder / f"{made:{STAMP}}-{reason}.db").exists():
            made += timedelta(seconds=1)
        back_up(self._source, path, moment.row if moment else None)
        with suppress(OSError):
            _failure_note(self.folder).unlink()
        if replacing:
            _delete(replacing)
        self.prune(spare=path)
        return Backup(made, reason, path)

    def prune(self, spare: Path | None = None) -> None:
        """Deletes the oldest backups of each reason, down to the number in `KEPT`, but never `spare`."""
        backups = sorted(self.listed(), key=lambda each: each.path != spare)
        for reason, kept in KEPT.items():
            for old in [each for each in backups if each.reason == reason][kept:]:
                _delete(old)

    def save_before_upgrade(self) -> None:
        """Raises `Unavailable` if it cannot, so that the write which would upgrade the database waits."""
        try:
            self.save("before-upgrade")
        except (StoreError, OSError) as error:
            cause = error.strerror if isinstance(error, OSError) else "the disk may be full"
            raise Unavailable(f"the backup that is due before an upgrade cannot be made ({cause})") from None

    def save_daily(self, refresh: timedelta = REFRESH) -> None:
        """Backs up any play that the newest daily backup lacks.

        It does nothing while today's backup is younger than `refresh`. A new backup replaces the same day's
        only if it holds all of it, which it may not after the database was replaced. Raises as `back_up`
        does, and then leaves the cause for `failure` to report.
        """
        if not self.automatic:
            return
        try:
            self._save_days(refresh)
        except (PersistenceError, StoreError, OSError) as error:
            cause = (isinstance(error, OSError) and error.strerror) or str(error).partition("\n")[0]
            with suppress(OSError):
                _failure_note(self.folder).write_text(cause, "utf-8")
            raise

    def _save_days(self, refresh: timedelta) -> None:
        newest = next((each for each in self.listed() if each.reason == "daily"), None)
        shared = self._rows_shared_with(newest) if newest else 0
        now = datetime.now()
        # If the service was killed, an earlier day's last play has no backup. Save it under that day first.
        if newest and shared and (end := self._end_of_earlier_play(shared, now)) and end.made >= newest.made:
            same_day = newest.made.date() == end.made.date()
            newest, shared = self.save("daily", newest if same_day else None, end), end.row
        if all(row.originator_id == STREAM for row in self._rows_after(shared)):
            return
        earlier = newest if newest and shared and newest.made.date() == now.date() else None
        if not earlier or abs(now - earlier.made) >= refresh:
            self.save("daily", replacing=earlier)

    def _rows_after(self, number: int) -> Iterator[Notification]:
        return chain.from_iterable(notifications(self._source, number))

    def _end_of_earlier_play(self, after: int, now: datetime) -> _Moment | None:
        """When the last entry before today was stored, if that was after the row with this number."""
        end = None
        for row in takewhile(lambda row: _stored_at(row).date() < now.date(), self._rows_after(after)):
            if row.originator_id != STREAM:
                end = row
        return _Moment(_stored_at(end), end.id) if end else None

    def _rows_shared_with(self, backup: Backup) -> int:
        """How many rows a backup has, if the database went on from it. Otherwise 0."""
        with suppress(PersistenceError), closing(ReadOnlyDatastore(backup.path)) as datastore:
            copy = SQLiteApplicationRecorder(datastore)
            last = copy.max_notification_id() or 0
            if copy.select_notifications(last, 1) == self._source.select_notifications(last, 1):
                return last
        return 0


def _stored_at(row: Notification) -> datetime:
    """When a row was stored, in local time. One that is erased or damaged counts as the newest."""
    try:
        times = msgspec.json.decode(row.state, type=_Times)
        return datetime.fromtimestamp((times.sent_at or times.at) / 1000)
    except (TypeError, ValueError, OverflowError, OSError):
        return datetime.max


def failure(db: str) -> str | None:
    """Why the last automatic backup failed, for the GM. None once any process has kept a backup since."""
    folder = folder_of(db)
    try:
        cause = _failure_note(folder).read_text("utf-8", "replace")
    except OSError:
        return None
    cause = cause or "The disk may be full"  # a full disk leaves the note empty
    end = "" if cause.endswith((".", "?")) else "."
    return f"The automatic backup into {folder} failed. {cause[0].upper()}{cause[1:]}{end}"


def _failure_note(folder: Path) -> Path:
    """The file that says why a backup failed. It is outside the folder, which may be what is wrong."""
    return folder.with_name(f"{folder.name}.failed")


def folder_of(db: str) -> Path:
    """Where a database's backups are kept, whether or not either exists."""
    if path := file_of(db):
        return path.resolve().with_name(f"{path.resolve().stem}-backups")
    return data_folder.data_folder() / f"postgresql-{sha256(shown(db).encode()).hexdigest()[:8]}-backups"


def listed(folder: Path) -> list[Backup]:
    """Our backups in a folder, newest first. Files with other names are never listed or pruned."""
    found = []
    for path in folder.glob("*.db"):
        if name := _NAME.fullmatch(path.name):
            with suppress(ValueError):
                found.append(Backup(datetime.strptime(name[1], STAMP), cast(Reason, name[2]), path))
    return sorted(found, reverse=True)


def _delete(backup: Backup) -> None:
    with suppress(OSError):  # Windows refuses while it is being read; a later pruning takes it
        backup.path.unlink()
