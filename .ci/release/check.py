"""Fails unless the app in a folder of release files is fit to publish."""

import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import licences

OLDEST_SQLITE = (3, 51, 3)  # before it, a checkpoint of the write-ahead log could lose a commit
OLDEST_GLIBC = (2, 35)  # that the app runs on: Ubuntu 22.04's


def faults(app: Path) -> Iterator[str]:
    program = next(path for path in app.rglob("momentum*") if path.name in ("momentum", "momentum.exe"))
    doctor = output(program, "doctor", "--db", app / "none.db", "--port", "0")
    (sqlite,) = re.findall(r"SQLite (\d+(?:\.\d+)+)", doctor)
    if numbers(sqlite) < OLDEST_SQLITE:
        yield f"SQLite {sqlite} can lose a commit."
    if unknown := next(app.rglob(licences.FILE)).read_text("utf-8").partition(licences.UNKNOWN)[2]:
        yield f"No licence was found for {', '.join(unknown.split()[1:])}."
    if sys.platform == "linux":
        for file in (program, *app.rglob("*.so*")):
            needed = re.findall(r"\bGLIBC_([\d.]+)", output("objdump", "--private-headers", file))
            if newer := [each for each in needed if numbers(each)[:2] > OLDEST_GLIBC]:
                yield f"{file.name} needs glibc {max(newer, key=numbers)}."


def output(*command: str | Path) -> str:
    return subprocess.run(command, stdout=subprocess.PIPE, encoding="utf-8").stdout


def numbers(version: str) -> tuple[int, ...]:
    return tuple(map(int, version.split(".")))


def main() -> None:
    dist = Path(sys.argv[1])
    (archive,) = (file for system in ("windows", "macos", "linux") for file in dist.glob(f"*-{system}-*"))
    with TemporaryDirectory() as folder:
        shutil.unpack_archive(archive, folder)
        found = list(faults(Path(folder)))
    sys.exit("\n".join(found) or None)


if __name__ == "__main__":
    main()
