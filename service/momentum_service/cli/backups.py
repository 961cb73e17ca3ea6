"""`backup` and `backups`, and the ways back from a backup or an export: `revert` and `restore`."""

import sys
from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer

from momentum_service.admin import backups, restore
from momentum_service.cli.common import (
    Problem,
    ask_first,
    open_store,
    out,
    party_table,
    say,
    show_rows,
    store_if_any,
)
from momentum_service.cli.options import CampaignName, Db, Json, Yes
from momentum_service.exports import lossless
from momentum_service.store.databases.address import file_of
from momentum_service.store.disk.backups import back_up, folder_of
from momentum_service.store.disk.data_folder import data_folder, prepare
from momentum_service.store.registry import check_name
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


@app.command("backups")
def list_backups(db: Db, as_json: Json = False) -> None:
    """List the backups that are kept for this database, newest first."""
    rows = [
        {
            "name": each.name,
            "made": f"{datetime.fromtimestamp(each.made_at / 1000):%Y-%m-%d %H:%M}",
            "kind": each.kind,
            "bytes": each.size,
        }
        for each in backups.kept(db)
    ]
    show_rows(rows, as_json, f"There are no backups in {folder_of(db)}")
    if rows and not as_json:
        say("", f"They are in {folder_of(db)}")


@app.command()
def revert(
    backup: Annotated[str, typer.Argument(help="A name from `momentum backups`, or any backup's path.")],
    db: Db,
    campaign: Annotated[
        str | None, typer.Option(metavar="NAME", help="Only this one, by its name in the backup.")
    ] = None,
    yes: Yes = False,
) -> None:
    """Go back to a backup. What it replaces is backed up first."""
    store = store_if_any(db, "write")
    read = restore.read_backup(_backup_or_path(db, backup))
    store = store or open_store(db, "create")
    compared = restore.compare(store, read, campaign)
    say(*(f"{each.name}: {each.summary}" for each in compared))
    if any(each.differs for each in compared):
        ask_first("Go back to this backup?", yes)
    done = restore.go_back(store, read, campaign)
    say(f"Restored {', '.join(map(repr, done.campaigns))}." if done.campaigns else "No campaign changed.")
    if done.kept:
        say(f"To take this back, revert to {done.kept}")


@app.command("restore")
def restore_campaign(
    campaign: CampaignName,
    file: Annotated[str, typer.Argument(help="A JSON Lines export or a backup; - is standard input.")],
    db: Db,
    source: Annotated[
        str | None, typer.Option("--from", metavar="NAME", help="Its name in the backup, if that differs.")
    ] = None,
) -> None:
    """Copy an export, or one campaign of a backup, into a new or empty campaign. It keeps its hashes."""
    check_name(campaign)
    store = store_if_any(db, "write")
    if file == "-":
        export = lossless.read_file(sys.stdin.buffer)
    else:
        export = restore.read_campaign(_backup_or_path(db, file), campaign, source)
    restored = lossless.restore(store or open_store(db, "create"), campaign, export)
    say(f"Restored {counted(restored.version, 'entry', 'entries')}.", f"Head: {restored.head}")
    if restored.states:
        out.print(party_table(restored))


def _backup_or_path(db: str, typed: str) -> Path:
    for path in (Path(typed).expanduser(), folder_of(db) / typed):
        if path.exists():
            return path
    raise Problem(f"There is no file at {typed}.")
