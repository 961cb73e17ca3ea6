"""Builds a release: the wheel, the app for this machine, the Foundry module and the extensions."""

import argparse
import platform
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from momentum_service import __version__
from momentum_service.admin import shims

HERE = Path(__file__).resolve().parent
NAME = "Momentum Bridge"


def run(module: str, *arguments: str | Path) -> None:
    subprocess.run([sys.executable, "-m", module, *arguments], check=True)


def build_wheel(to: Path, scratch: Path) -> Path:
    """By way of a source archive, so that nothing is left in it from an earlier build."""
    run("build", "--no-isolation", "--quiet", "--outdir", scratch, HERE.parents[1])
    return Path(shutil.copy(next(scratch.glob("*.whl")), to))


def build_app(wheel: Path, to: Path, scratch: Path) -> None:
    """A tar archive keeps the links and permissions that macOS and Linux need."""
    shutil.unpack_archive(wheel, scratch / "wheel", "zip")
    folders = ("--workpath", scratch / "work", "--distpath", scratch / "app")
    run("PyInstaller", "--log-level", "WARN", *folders, HERE / "app.spec", "--", scratch / "wheel")
    system, packing, app = {
        "win32": ("windows", "zip", NAME),
        "darwin": ("macos", "gztar", f"{NAME}.app"),
        "linux": ("linux", "gztar", NAME),
    }[sys.platform]
    name = f"momentum-bridge-{system}-{platform.machine().lower()}"
    shutil.make_archive(str(to / name), packing, scratch / "app", app)


def build_shims(to: Path, repository: str | None) -> None:
    """With a repository, Foundry installs this release's zip and looks for updates at the latest release."""
    links: dict[str, object] = {}
    if repository:
        owner = repository.rpartition("/")[0]
        links = {
            "url": repository,
            "bugs": f"{repository}/issues",
            "authors": [{"name": owner.rpartition("/")[2], "url": owner}],
            "manifest": f"{repository}/releases/latest/download/module.json",
            "download": f"{repository}/releases/download/v{__version__}/{shims.zip_name('foundry')}",
        }
        (to / "module.json").write_bytes(shims.files("foundry", links)["module.json"])
    for shim in shims.BUILDS:
        (to / shims.zip_name(shim)).write_bytes(shims.zipped(shim, links if shim == "foundry" else None))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--to", type=Path, default=Path("dist"), help="the folder to write into")
    parser.add_argument("--repository", metavar="URL", help="the GitHub repository that hosts the release")
    parser.add_argument("--tag", help="the release's tag, which must name this version")
    options = parser.parse_args()
    if options.tag not in (None, f"v{__version__}"):
        parser.error(f"the tag is {options.tag}, but the source is of v{__version__}")
    to = options.to.resolve()
    to.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory() as scratch:
        build_app(build_wheel(to, Path(scratch)), to, Path(scratch))
    build_shims(to, options.repository)
    print(*sorted(to.iterdir()), sep="\n")


if __name__ == "__main__":
    main()
