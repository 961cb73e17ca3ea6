# PyInstaller's recipe for the self-contained app. Its one argument is a folder with the wheel unpacked in it,
# so the app holds exactly what the wheel holds.
import runpy
import sys
from importlib.metadata import Distribution
from pathlib import Path

from packaging.requirements import Requirement
from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

NAME = "Momentum Bridge"
wheel = Path(sys.argv[1])
project = Distribution.at(next(wheel.glob("*.dist-info")))
files = [path.relative_to(wheel) for path in wheel.rglob("*") if path.is_file()]
libraries = [each.name for each in map(Requirement, project.requires) if not each.marker]

analysis = Analysis(
    [str(Path(SPECPATH, "app.py"))],
    pathex=[str(wheel)],
    # Verbs, storage factories and most of websockets are imported by name.
    hiddenimports=[
        *(".".join(file.with_suffix("").parts).removesuffix(".__init__") for file in files if file.suffix == ".py"),
        *collect_submodules("websockets"),
        "eventsourcing.popo",
    ],
    datas=[
        *((str(wheel / file), str(file.parent)) for file in files if file.suffix != ".py"),
        # The script is found beside the package's first file.
        *collect_data_files("plotly", include_py_files=True, includes=["__init__.py", "**/plotly.min.js"]),
        # These hold the libraries' licences.
        *{found for library in libraries for found in copy_metadata(library, recursive=True)},
    ],
    excludes=[
        "plotly",  # only its script is used
        *("psycopg", "psycopg_pool"),  # for hosts, who install the wheel
        "readline",  # it would bring a library that is under the GPL
        *("hypothesis", "mypy", "pytest", "setuptools", "tkinter"),  # a library would use them if they were there
    ],
)
# Every Linux has these, and the copies on the machine that builds would need its glibc.
analysis.binaries = [each for each in analysis.binaries if not each[0].startswith(("libstdc++.so", "libgcc_s.so"))]
# Babel only reads our catalogues, so it needs no data of a thousand other locales.
codes = [file.stem.replace("-", "_") for file in files if file.suffix == ".po"]
locales = {"root", "en", *codes, *(code.partition("_")[0] for code in codes)}
analysis.datas = [each for each in analysis.datas if "locale-data" not in each[0] or Path(each[0]).stem in locales]
licences = runpy.run_path(str(Path(SPECPATH, "licences.py")))
notice = Path(workpath, licences["FILE"])
notice.write_text(licences["text"](Path(file) for _, file, kind in analysis.binaries if kind != "SYMLINK"), "utf-8")
analysis.datas.append((notice.name, str(notice), "DATA"))
modules = PYZ(analysis.pure)
programs = [
    EXE(modules, analysis.scripts, name=name, console=console, exclude_binaries=True)
    for name, console in ((NAME, False), ("momentum", True))
]
folder = COLLECT(*programs, analysis.binaries, analysis.datas, name=NAME)
if sys.platform == "darwin":
    BUNDLE(
        folder,
        name=f"{NAME}.app",
        bundle_identifier="org.momentum-bridge.app",
        version=project.version,
        info_plist={"CFBundleExecutable": NAME, "LSBackgroundOnly": False, "LSUIElement": True},
    )
