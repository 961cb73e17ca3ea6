"""Saving an export into a file, and recognizing a file that holds an earlier one."""

import re
from collections.abc import Iterable
from contextlib import nullcontext
from pathlib import Path

from momentum_service.store.disk.files import written_whole

# How each kind of export begins. A spreadsheet that was saved again has lost its quotes, and is the user's.
_BEGINNINGS = re.compile(
    r'\ufeff("position",)?"session","time","type",'
    r"|\*\*Momentum · [^\d\n]*\d[^\n]*(\n- [^\n]*)*\n\Z"  # a recap, in any language
    r"|<!doctype html>.{0,1000}<title>[^<]* · momentum</title>"
    r'|\{(?=[^\n]*"position":1[,}])(?=[^\n]*"hash":"[0-9a-f]{64}")',
    re.DOTALL,
)


def may_replace(path: Path) -> bool:
    """Whether saving here loses nothing but an earlier export."""
    if not path.is_file():
        return True
    with path.open(encoding="utf-8", errors="replace") as file:
        beginning = file.read(2**16)
    return not beginning or bool(_BEGINNINGS.match(beginning))


def save(parts: Iterable[str], path: Path, private: bool) -> None:
    """Writes a file whole or not at all; a pipe or a device is just written to. Raises `OSError`."""
    is_device = path.exists() and not path.is_file()
    try:
        with (
            nullcontext(path) if is_device else written_whole(path, private) as file,
            file.open("wb") as stream,
        ):
            stream.writelines(map(str.encode, parts))
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
