"""The licences of the Python and the native libraries in the app. Each wheel's own is in its `.dist-info`."""

import json
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from pathlib import Path

FILE = "LICENCES.txt"
UNKNOWN = "Files whose licence was not found"
INTRODUCTION = (
    "The app holds the software below. The licences of Momentum Bridge itself and of its Python\n"
    "libraries are in the .dist-info folders beside this file.\n"
)


def text(binaries: Iterable[Path]) -> str:
    """For an app that holds these files of this machine."""
    stdlib, base = Path(sysconfig.get_path("stdlib")).resolve(), Path(sys.base_prefix).resolve()
    wheels = Path(sysconfig.get_path("platlib")).resolve()
    python = [folder / name for folder in (stdlib, base) for name in ("LICENSE.txt", "LICENSE_PYTHON.txt")]
    sections, conda, unknown = {"Python": _joined(python)}, _conda_packages(base), []
    for file in sorted({each.resolve() for each in binaries}):
        if file.is_relative_to(wheels):
            continue
        if found := conda.get(file) or _debian_package(file):
            sections[found[0]] = found[1]
        elif not file.is_relative_to(base):
            unknown.append(file.name)
    if unknown:
        sections[UNKNOWN] = "\n".join(unknown)
    return INTRODUCTION + "".join(f"\n\n==== {name} ====\n\n{body}" for name, body in sections.items())


def _conda_packages(prefix: Path) -> dict[Path, tuple[str, str]]:
    """The name and the licence of the package that installed each file."""
    found = {}
    for record in prefix.glob("conda-meta/*.json"):
        package = json.loads(record.read_bytes())
        texts = sorted(Path(package["extracted_package_dir"], "info/licenses").rglob("*"))
        section = (
            f"{package['name']} {package['version']}",
            f"{package.get('license', '')}\n\n{_joined(texts)}",
        )
        found |= {(prefix / file).resolve(): section for file in package["files"]}
    return found


def _debian_package(file: Path) -> tuple[str, str] | None:
    if not shutil.which("dpkg-query"):
        return None
    # A package may list under /lib what is really in /usr/lib.
    query = ["dpkg-query", "--search", f"*/{file.parent.name}/{file.name}"]
    name = subprocess.run(query, capture_output=True, text=True).stdout.partition(":")[0]
    licence = name and _joined([Path("/usr/share/doc", name, "copyright")])
    return (name, licence) if licence else None


def _joined(files: Iterable[Path]) -> str:
    return "\n".join(file.read_text("utf-8", "replace") for file in files if file.is_file())
