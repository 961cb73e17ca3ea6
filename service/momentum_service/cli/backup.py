"""`backup`: every campaign and token, in one file."""

from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer

from momentum_service.cli.common import Db, Problem, open_store, say
from momentum_service.store.address import file_of
from momentum_service.store.backups import back_up
from momentum_service.store.data_folder import data_folder, prepare
from momentum_service.views.text import counted

app = typer.Typer()


@app.command()
def backup(
    db: Db,
    to: Annotated[
        Path, typer.Argument(metavar="[PATH]", help="A new file, or a folder to put a dated one in.")
    ] = Path(),
) -> None:
    """Copy every campaign and token into one file. It is safe while the service runs."""
    if (source := file_of(db)) and not source.exists():
        raise Problem(f"There is no database at {source}, so nothing to back up.")
    if ":/" in to.as_posix()[2:]:  # past a Windows drive
        raise Problem("A backup goes into a file or a folder, not to a URL.")
    to = to.expanduser()
    target = to / f"momentum-{datetime.now():%Y-%m-%d-%H%M%S}.db" if to.is_dir() else to
    if target.exists():
        raise Problem(f"{target} already exists, and a backup never replaces a file.")
    if target.parent == data_folder():
        prepare(target.parent)
    if not target.parent.is_dir():
        raise Problem(f"There is no folder {target.parent}.")
    entries = back_up(open_store(db, "read").recorder, target)
    say(f"Backed up {counted(entries, 'entry', 'entries')} to {target}")
