"""Momentum Bridge as a GM has it: unpacked from the download, or on Windows also installed into Python."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from filelock import FileLock

from tests.support.installed import Installed

ROOT = Path(__file__).parents[2]
WINDOWS = sys.platform == "win32"
collect_ignore = [] if WINDOWS else ["test_windows.py"]


@pytest.fixture(scope="session")
def dist(tmp_path_factory):
    """A release's files: those in MOMENTUM_DIST, or else one fresh build for the whole run."""
    if built := os.environ.get("MOMENTUM_DIST"):
        return Path(built).resolve()
    base = tmp_path_factory.getbasetemp()
    folder = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "dist"
    with FileLock(folder.with_suffix(".lock")):
        if not folder.exists():
            build = [sys.executable, ROOT / ".ci/release/build.py", "--to", folder]
            subprocess.run([*build, "--repository", "https://github.com/example/momentum"], check=True)
    return folder


@pytest.fixture(scope="session")
def app(dist, tmp_path_factory):
    """The folder with the app's two programs."""
    (archive,) = (file for system in ("windows", "macos", "linux") for file in dist.glob(f"*-{system}-*"))
    folder = tmp_path_factory.mktemp("GM's downloads")  # no accent, since Wine's cmd ignores `chcp`
    # Python 3.12 and 3.13 warn of a tar archive with no filter, which fails a test. A zip takes none.
    shutil.unpack_archive(archive, folder, filter=None if WINDOWS else "tar")
    (unpacked,) = folder.iterdir()
    return unpacked / "Contents/MacOS" if sys.platform == "darwin" else unpacked


@pytest.fixture(params=["app", "python"] if WINDOWS else ["app"])
def installed(request, tmp_path):
    if request.param == "python":
        module = ["-m", "momentum_service"]
        windowed = [Path(sys.executable).with_name("pythonw.exe"), *module, "launch"]
        programs = Installed(tmp_path, [sys.executable, *module], windowed)
    else:
        folder, ending = request.getfixturevalue("app"), ".exe" if WINDOWS else ""
        programs = Installed(tmp_path, [folder / f"momentum{ending}"], [folder / f"Momentum Bridge{ending}"])
    yield programs
    programs.end()
