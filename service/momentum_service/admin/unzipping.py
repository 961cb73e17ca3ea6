"""A backup or an export that was zipped, as for sending by mail."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import NoReturn

from momentum_adapters.readings import Unreadable
from momentum_adapters.zips import is_zip, outermost, unpack

_SUFFIXES = (".db", ".jsonl")


@contextmanager
def unzipped(file: Path) -> Iterator[Path]:
    """The file itself, or for as long as the block lasts, the one that a zip holds. Raises `Unreadable`."""
    if not is_zip(file):
        yield file
        return
    with TemporaryDirectory(prefix="momentum-") as scratch:
        unpack(file, Path(scratch), _wanted, _refuse, "unzip it yourself and give the file in it")
        found = [
            path for path in Path(scratch).rglob("*") if path.suffix.lower() in _SUFFIXES and path.is_file()
        ]
        if not found:
            raise Unreadable(f"{file.name} holds no backup (.db) and no export (.jsonl).")
        if len(found) > 1:
            raise Unreadable(f"{file.name} holds several backups or exports; unzip it and give one.")
        yield found[0]


def _wanted(names: list[PurePosixPath]) -> list[PurePosixPath]:
    """A zip of the data folder gives its database, with the write-ahead log that may hold the last rolls."""
    files = outermost([name for name in names if name.suffix.lower() in _SUFFIXES])
    return [*files, *(name.with_name(f"{name.name}-wal") for name in files)]


def _refuse(damage: str) -> NoReturn:
    raise Unreadable(damage)
