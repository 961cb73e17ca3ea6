"""Documents in a LevelDB folder, as Foundry keeps them from v11.

LevelDB's own library writes to a store that it opens, and the read-only ones skip its checksums, so that
a damaged file would lose rolls or change dice without a word. Hence a reader of our own.
"""

import re
import shutil
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from momentum_adapters import json_text
from momentum_adapters.foundry.world.documents import Stored, Warn
from momentum_adapters.foundry.world.leveldb.encoding import Damaged, Record
from momentum_adapters.foundry.world.leveldb.logs import log_records, tables_listed
from momentum_adapters.foundry.world.leveldb.tables import table_records
from momentum_adapters.readings import Unreadable

DATA_FILE = re.compile(r"[0-9]+\.(?:ldb|sst|log)")
STORE_FILE = re.compile(rf"{DATA_FILE.pattern}|MANIFEST-[0-9]+")  # never LOCK, which Foundry holds
_COPY_ATTEMPTS = 5


def is_leveldb(folder: Path) -> bool:
    return any(map(DATA_FILE.fullmatch, _names(folder)))


def read_leveldb(folder: Path, collection: str, warn: Warn) -> Iterator[Stored]:
    prefix = f"!{collection}!".encode()
    damaged: set[str] = set()
    with TemporaryDirectory(prefix="momentum-") as scratch:
        files = _copy(folder, Path(scratch))
        for file in (file for file in files if DATA_FILE.fullmatch(file.name)):
            records = log_records if file.suffix == ".log" else table_records
            try:
                for record in records(file, partial(damaged.add, file.name)):
                    if record.key.startswith(prefix):
                        yield _stored(record, record.key.removeprefix(prefix).decode(errors="replace"))
            except Damaged:
                damaged.add(file.name)
        listed = _listed(files[0], damaged) if files[0].name.startswith("MANIFEST") else None
    tables = {int(file.stem): file.name for file in files if file.suffix in (".ldb", ".sst")}
    if listed is not None:
        # A table that is not listed yet is an unfinished merge of those that are.
        damaged -= {name for number, name in tables.items() if number not in listed}
    for name in sorted(damaged):
        warn(f"{folder.name}/{name} is damaged or cut short, so some {collection} may be left out.")
    if missing := [f"{number:06}.ldb" for number in sorted(listed or ()) if number not in tables]:
        warn(f"{folder.name} lacks {', '.join(missing[:10])}, so some {collection} may be left out.")


def _names(folder: Path) -> list[str]:
    """The newest manifest comes first, so that all it lists is finished by the time that it is copied."""
    files = folder.iterdir() if folder.is_dir() else ()
    return sorted((file.name for file in files if STORE_FILE.fullmatch(file.name)), reverse=True)


def _copy(folder: Path, scratch: Path) -> list[Path]:
    """A running Foundry merges files and removes the old ones, so a copy may have to start over."""
    for _ in range(_COPY_ATTEMPTS):
        names = _names(folder)
        try:
            copies = [shutil.copyfile(folder / name, scratch / name) for name in names]
        except FileNotFoundError:
            continue
        if names and names == _names(folder):
            return copies
    raise Unreadable(
        f"{folder.name} keeps changing; try again, or return Foundry to its set-up screen first."
    )


def _listed(manifest: Path, damaged: set[str]) -> set[int] | None:
    try:
        listed = tables_listed(manifest, partial(damaged.add, manifest.name))
    except Damaged:
        damaged.add(manifest.name)
    return None if manifest.name in damaged else listed


def _stored(record: Record, key: str) -> Stored:
    place = f"Record {key}"
    try:
        document = None if record.value is None else json_text.decode(record.value, dict)
    except (ValueError, RecursionError):
        return Stored(
            key, record.sequence, place, problem="It is not a JSON object, or is nested too deeply."
        )
    return Stored(key, record.sequence, place, document)
