"""The folder that holds a GM's database, backups and Roll20 extension unless they choose other places."""

import sys
from pathlib import Path

from platformdirs import user_data_path

from momentum_service.store.disk.files import make_private, make_private_folder

DATABASE = "momentum.db"


def data_folder() -> Path:
    """The path of the data folder, which may not exist yet.

    Python from the Microsoft Store diverts what it writes under AppData to a place that browsers do not see,
    and that goes when it is uninstalled. With that Python the folder is in the user's home instead, and
    once it is there, every Python uses it.
    """
    in_home = Path.home() / "Momentum Bridge"
    return in_home if _is_microsoft_store_python() or (in_home / DATABASE).exists() else _usual_folder()


def default_database() -> Path:
    """The database to use without `--db`. One in the usual folder stays in use: launchers hold its path."""
    wanted, usual = data_folder() / DATABASE, _usual_folder() / DATABASE
    return usual if usual.exists() and not wanted.exists() else wanted


def goes_with_python(database: Path) -> bool:
    """Whether uninstalling Python may delete this database."""
    return _is_microsoft_store_python() and database.absolute().is_relative_to(_usual_folder())


def prepare(folder: Path) -> None:
    """Makes a folder to write in, for its owner alone.

    If it is in the data folder, what is there already becomes private too. Elsewhere, existing modes are
    somebody's choice and are kept.
    """
    make_private_folder(folder)
    ours = data_folder().resolve()
    if folder.resolve().is_relative_to(ours):
        for path in (ours, *ours.iterdir()):
            if not path.is_symlink():
                make_private(path)


def _usual_folder() -> Path:
    return user_data_path("momentum-bridge", appauthor=False)


def _is_microsoft_store_python() -> bool:
    return "WindowsApps" in Path(sys.base_prefix).parts
