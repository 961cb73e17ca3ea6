"""What every verb shares: opening the database, asking first, and printing users' text safely."""

import getpass
import sys
from collections.abc import Container, Iterable, Mapping, Sequence
from contextlib import ExitStack, suppress

import typer
from rich.console import Console
from rich.table import Table
from rich.text import Text

from momentum_service.app.errors import EXPECTED
from momentum_service.ledger.campaign import Campaign
from momentum_service.store.databases.recorders import Access
from momentum_service.store.errors import NoDatabase
from momentum_service.store.registry import check_name
from momentum_service.store.store import Store
from momentum_service.views.audience import Gm
from momentum_service.views.names import labels
from momentum_service.views.table.party import party
from momentum_service.views.text import json_line
from momentum_service.views.text import safe as safe

out = Console(markup=False, emoji=False, highlight=False)
err = Console(markup=False, emoji=False, highlight=False, stderr=True, soft_wrap=True)
when_verb_ends = ExitStack()  # `main` closes it


class Problem(Exception):
    """Ends a verb with this one sentence, and exit code 1."""


def say(*lines: str) -> None:
    """Prints lines unwrapped, so that a path or a pairing string can be copied."""
    for line in lines:
        out.print(safe(line), soft_wrap=True)


def warn(sentence: object) -> None:
    err.print(safe(sentence))


def print_json(*values: object) -> None:
    """Prints each on a line of its own."""
    sys.stdout.writelines(map(json_line, values))


def grid(headings: Sequence[str], rows: Iterable[Sequence[object]], numbers: Container[int]) -> Table:
    """A table with no lines. `numbers` are the indexes of the columns that are set to the right."""
    table = Table(box=None, pad_edge=False, header_style="bold")
    for index, heading in enumerate(headings):
        table.add_column(
            Text(safe(heading)), justify="right" if index in numbers else "left", overflow="fold"
        )
    for row in rows:
        table.add_row(*(Text("–" if cell is None else safe(cell)) for cell in row))
    return table


def show_rows(rows: Sequence[Mapping[str, object]], as_json: bool, if_none: str) -> None:
    """Prints a table whose headings are the rows' keys, or JSON Lines. No cell is wrapped."""
    if as_json:
        print_json(*rows)
    elif not rows:
        say(if_none)
    else:
        headings = [key.replace("_", " ").capitalize() for key in rows[0]]
        numbers = [index for index, value in enumerate(rows[0].values()) if isinstance(value, int)]
        Console(width=10_000).print(grid(headings, (list(row.values()) for row in rows), numbers))


def ask_first(prompt: str, yes: bool) -> None:
    """Ends the verb unless it was given `--yes` or the answer is yes. No answer, as in a script, is no."""
    with suppress(typer.Abort):
        if yes or typer.confirm(safe(prompt)):
            return
    raise Problem("Nothing was changed. To go ahead without being asked, give --yes.")


def open_store(db: str, access: Access) -> Store:
    """A store that is closed when the verb ends. Unless it was only read, new play is backed up then."""
    store = when_verb_ends.enter_context(Store.open(db, access=access))
    if access != "read":
        from momentum_service.store.disk.log_file import logging_to_file  # a verb that reads starts sooner

        when_verb_ends.enter_context(logging_to_file(db))
        when_verb_ends.push(lambda _type, ending, _trace: _save_daily_backup(store, ending))
    return store


def store_if_any(db: str, access: Access) -> Store | None:
    """As `open_store`, or None if there is no database. A verb creates one only once its input is checked."""
    try:
        return open_store(db, access)
    except NoDatabase:
        return None


def read_campaign(db: str, name: str) -> Campaign:
    return open_store(db, "read").existing(name)


def _save_daily_backup(store: Store, ending: BaseException | None) -> None:
    if not isinstance(ending, SystemExit | None):  # the verb failed, and its own sentence should stand alone
        return
    try:
        store.backups.save_daily()
    except EXPECTED as error:
        warn(f"Warning: today's backup was not made: {error}")


def ensure_campaign(db: str, name: str, store: Store | None = None) -> Store:
    """Creates what is new of the database and the campaign, and warns of a likely slip of letter case."""
    check_name(name)
    store = store or open_store(db, "create")
    registry = store.registry()
    meant = name not in registry.campaigns and registry.namesake(name)
    store.create(name)
    if meant:
        warn(f"Warning: {name!r} is a new campaign; did you mean {meant!r}?")
    return store


def operator() -> str:
    """Who is typing, for an entry's `sent_by`."""
    try:
        return f"{getpass.getuser()} (command line)"
    except (ImportError, KeyError, OSError):  # the user may have no name, as in a container
        return "command line"


def party_table(campaign: Campaign) -> Table:
    names, rows = labels(Gm(campaign)), []
    for seat in party(Gm(campaign)).seats:
        notes = " · ".join(filter(None, (seat.warning, *seat.notes)))
        rows.append((names[seat.character], seat.momentum, seat.reset, seat.maximum, notes))
    return grid(("Character", "Momentum", "Reset", "Max", ""), rows, numbers=(1, 2, 3))
