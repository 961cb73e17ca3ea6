"""Unpacks the wanted files of a zip, within our limits."""

import zlib
from collections.abc import Callable, Iterable
from pathlib import Path, PurePosixPath
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from momentum_adapters.limits import MAX_UNPACKED_BYTES, MAX_UNPACKED_FILES
from momentum_adapters.readings import Unreadable


def is_zip(path: Path) -> bool:
    """By its start, so an unfinished one is a zip too. A pipe is not looked into."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(2) == b"PK"


def outermost(names: list[PurePosixPath]) -> list[PurePosixPath]:
    """Those that lie in the fewest folders."""
    depth = min((len(name.parts) for name in names), default=0)
    return [name for name in names if len(name.parts) == depth]


def unpack(
    path: Path,
    to: Path,
    choose: Callable[[list[PurePosixPath]], Iterable[PurePosixPath]],
    warn: Callable[[str], object],
    advice: str,
) -> None:
    """Unpacks the files that `choose` picks, and warns of each damaged one.

    Raises `Unreadable` for a zip that cannot be read, with `advice` where unzipping by hand would help.
    """
    try:
        archive = ZipFile(path)
    except (BadZipFile, NotImplementedError, ValueError):
        raise Unreadable(f"{path.name} is a damaged or unfinished zip; download or make it again.") from None
    with archive:
        for member in archive.infolist():
            member.filename = member.filename.replace("\\", "/")  # as Windows PowerShell writes them
        files = {PurePosixPath(m.filename): m for m in archive.infolist() if not m.filename.endswith("/")}
        names = [name for name in files if "__MACOSX" not in name.parts and not name.name.startswith("._")]
        members = [files[name] for name in choose(names) if name in files]
        # zipfile never unpacks more than a member declares, so a false size gains nothing.
        if sum(each.file_size for each in members) > MAX_UNPACKED_BYTES or len(members) > MAX_UNPACKED_FILES:
            raise Unreadable(
                f"The files that we need from {path.name} unpack to more than {MAX_UNPACKED_BYTES >> 30} GB "
                f"or {MAX_UNPACKED_FILES:,} files; {advice}."
            )
        if any(member.flag_bits & 1 for member in members):
            raise Unreadable(f"{path.name} has a password; {advice}.")
        if any(member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for member in members):
            raise Unreadable(f"{path.name} is packed in a way that we cannot read; {advice}.")
        for member in members:
            try:
                archive.extract(member, to)
            except (BadZipFile, EOFError, NotImplementedError, ValueError, zlib.error):
                warn(f"{member.filename!r} in {path.name} is damaged, and what it held may be missing.")
