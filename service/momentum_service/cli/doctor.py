"""`doctor`: checks the database, the port and the shims, and says what to fix."""

import os
import platform
import socket
import sqlite3
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import Annotated, Literal

import typer
from eventsourcing.persistence import PersistenceError

from momentum_service import __version__
from momentum_service.admin import shims
from momentum_service.cli import running
from momentum_service.cli.common import open_store, say
from momentum_service.cli.options import Db
from momentum_service.cli.serve import HOST, PORT, Host, Port, site_of
from momentum_service.exports.verify import verify
from momentum_service.server.web_site import Site
from momentum_service.store.databases.address import file_of, shown
from momentum_service.store.disk import backups, log_file
from momentum_service.store.disk.data_folder import DATABASE, data_folder, goes_with_python
from momentum_service.store.disk.files import is_on_network
from momentum_service.store.errors import NoDatabase, OnNetwork, StoreError
from momentum_service.store.store import Store
from momentum_service.store.unread import unread_in
from momentum_service.views.corrections.summaries import unfinished_imports
from momentum_service.views.text import counted
from momentum_service.vtts import Vtt

app = typer.Typer()
Finding = tuple[Literal["ok", "note", "FIX"], str]
PAST_A_DAMAGED_FILE = (
    "If that is the right file and it is damaged, move it and any -wal and -shm files beside it to another "
    "folder. Then `momentum revert BACKUP` brings a backup in."
)


@app.command()
def doctor(
    db: Db,
    host: Host = HOST,
    port: Port = PORT,
    foundry: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Foundry's user data folder, if it is not found.")
    ] = None,
) -> None:
    """Check the database, the port and the shims, and say what to fix."""
    findings = [*_database(db), _port(site_of(db, host, port, None)), _module(foundry)]
    findings += map(_extension, shims.EXTENSIONS)
    parts = f"Python {platform.python_version()} and SQLite {sqlite3.sqlite_version}"
    findings.append(("ok", f"This is Momentum Bridge {__version__}, with {parts}."))
    say(*(f"{mark:<5} {sentence}" for mark, sentence in findings))
    faults = sum(mark == "FIX" for mark, _ in findings)
    say("", f"{counted(faults, 'thing')} to fix." if faults else "Nothing to fix.")
    raise typer.Exit(int(faults > 0))


def _place(path: Path) -> Iterator[Finding]:
    """Whether play can go on where the file is. A backup only has to be readable."""
    mark: Literal["note", "FIX"] = "note" if backups.is_backup(path) else "FIX"
    folder = next(parent for parent in path.absolute().parents if parent.exists())
    if is_on_network(path.resolve()):
        yield mark, str(OnNetwork(path))
    elif not folder.is_dir() or not all(os.access(p, os.W_OK) for p in (path, folder) if p.exists()):
        yield (
            mark,
            f"The database {path} cannot be written: to play on it, allow that or choose another --db.",
        )
    if path.exists() and goes_with_python(path):
        fix = (
            f'Stop the service, run `momentum backup "{data_folder() / DATABASE}"`, and remake any launcher.'
        )
        yield "FIX", f"Uninstalling Python from the Microsoft Store would delete your campaigns. {fix}"


def _database(db: str) -> Iterator[Finding]:
    if path := file_of(db):
        yield from _place(path)
    try:
        store = open_store(db, "read")
        names = list(store.registry().campaigns)
        yield "ok", f"The database {shown(db)} opens, with {counted(len(names), 'campaign')}."
        for name in names:
            chain = verify(store.stored(name))
            fix = "" if chain.ok else " Restore a backup."
            yield "ok" if chain.ok else "FIX", f"{name}: {chain.message}{fix}"
            if chain.ok:
                yield from _unread(store, name)
                for sentence in unfinished_imports(store.existing(name)):
                    yield "FIX", f"{name}: {sentence}"
    except NoDatabase:
        if backups.listed(backups.folder_of(db)):
            yield "FIX", f"The database {shown(db)} is gone. Put it back, or copy a backup into its place."
        else:
            yield "note", f"There is no database at {shown(db)} yet; `momentum serve` makes it."
    except (StoreError, PersistenceError) as error:
        advice = PAST_A_DAMAGED_FILE if file_of(db) else "Check --db, or restore a backup."
        yield "FIX", f"{str(error).splitlines()[0].rstrip('.')}. {advice}"
    yield _newest_backup(db)
    if failure := backups.failure(db):
        yield "FIX", f"{failure} Put that right, and press Back up now under Set-up."
    if (log := log_file.path_of(db)).exists():
        last = datetime.fromtimestamp(log.stat().st_mtime)
        yield "note", f"Errors were noted in {log}, last on {last:%Y-%m-%d at %H:%M}."


def _newest_backup(db: str) -> Finding:
    if found := backups.listed(backups.folder_of(db)):
        return "ok", f"The newest backup is {found[0].path}, made {found[0].made:%Y-%m-%d at %H:%M}."
    if file_of(db):
        return "note", "There is no automatic backup yet; one is made for each day of play."
    return "note", "PostgreSQL gets no daily backup here; schedule `momentum backup` or `pg_dump`."


def _unread(store: Store, name: str) -> Iterator[Finding]:
    found = unread_in(store, name)
    for where, counts in (("live play", found.live), ("imported chat", found.imported)):
        for source, count in counts.most_common():
            unread = f"{counted(count, 'message')} in {where} held a d20 that could not be read"
            yield "note", f"{name}: {unread}, from {source}; `momentum explain` says why."


def _port(site: Site) -> Finding:
    try:
        family = socket.AF_INET6 if ":" in site.host else socket.AF_INET
        socket.create_server((site.host, site.port), family=family).close()
    except (OSError, TypeError):  # the latter for a name that is none
        if running.is_running(site):
            if cause := running.why_unavailable(site):
                return "FIX", f"Momentum Bridge at {site.url} takes no rolls. It says: {cause}"
            return "ok", f"Momentum Bridge is running at {site.url}"
        return "FIX", (
            f"Port {site.port} on {site.host} cannot be had: stop the program that has it, or choose another "
            "with --port and pair again."
        )
    return "note", f"Port {site.port} is free, so the service is not running; start it with `momentum serve`."


def _module(data: Path | None) -> Finding:
    folder = shims.module_folder(data and data.expanduser())
    if folder:
        fix = "momentum shim foundry" + (f' --to "{data}"' if data else "")
        return _shim("foundry", "The Foundry module", folder, fix)
    if data:
        return "FIX", f"{data} is not Foundry's data folder; give the User Data Path from its configuration."
    return "note", "Foundry was not found; if it is on this computer, give its data folder with --foundry."


def _extension(vtt: Vtt) -> Finding:
    folder = shims.extension_folder(vtt.name)
    return _shim(vtt.name, f"The {vtt.title} extension", folder, f"momentum shim {vtt.name}")


def _shim(shim: str, name: str, folder: Path, fix: str) -> Finding:
    if not folder.exists():
        return "note", f"{name} is not installed; if you play there, run `{fix}`."
    if shims.is_current(shim, folder):
        return "ok", f"{name} in {folder} is up to date."
    return "FIX", f"{name} in {folder} is old or damaged: run `{fix}`, then reload your game."
