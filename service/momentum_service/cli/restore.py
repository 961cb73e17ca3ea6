"""`backups`, `revert` and `restore`: the ways back from a backup or an export."""

import sys
from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer

from momentum_service.admin import backups as kept_backups
from momentum_service.admin import restore as restoring
from momentum_service.cli.common import (
    CampaignName,
    Db,
    Json,
    Problem,
    Yes,
    ask_first,
    open_store,
    out,
    party_table,
    say,
    show_rows,
)
from momentum_service.store.backups import folder_of
from momentum_service.views.text import counted

app = typer.Typer()


@app.command()
def backups(db: Db, as_json: Json = False) -> None:
    """List the backups that are kept for this database, newest first."""
    rows: list[dict[str, object]] = [
        {
            "name": each.name,
            "made": f"{datetime.fromtimestamp(each.made_at / 1000):%Y-%m-%d %H:%M}",
            "kind": each.kind,
            "bytes": each.size,
        }
        for each in kept_backups.kept(db)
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
    file = _backup_or_path(db, backup)
    store = open_store(db, "create")
    compared = restoring.compare(store, file, campaign)
    say(*(f"{each.name}: {each.summary}" for each in compared))
    if any(each.differs for each in compared):
        ask_first("Go back to this backup?", yes)
    done = restoring.go_back(store, file, campaign)
    say(f"Restored {', '.join(map(repr, done.campaigns))}." if done.campaigns else "No campaign changed.")
    if done.kept:
        say(f"To take this back, revert to {done.kept}")


@app.command()
def restore(
    campaign: CampaignName,
    file: Annotated[str, typer.Argument(help="A JSON Lines export or a backup; - is standard input.")],
    db: Db,
    source: Annotated[
        str | None, typer.Option("--from", metavar="NAME", help="Its name in the backup, if that differs.")
    ] = None,
) -> None:
    """Copy an export, or one campaign of a backup, into a new or empty campaign. It keeps its hashes."""
    path = None if file == "-" else _backup_or_path(db, file)
    store = open_store(db, "create")
    if path:
        restored = restoring.bring_in(store, campaign, path, source)
    else:
        restored = restoring.read_export(store, campaign, sys.stdin.buffer)
    say(f"Restored {counted(restored.version, 'entry', 'entries')}.", f"Head: {restored.head}")
    if restored.states:
        out.print(party_table(restored))


def _backup_or_path(db: str, typed: str) -> Path:
    for path in (Path(typed).expanduser(), folder_of(db) / typed):
        if path.exists():
            return path
    raise Problem(f"There is no file at {typed}.")
