"""What every verb shares: the database, the campaign's name, and printing users' text safely."""

import getpass
from contextlib import ExitStack, suppress
from typing import Annotated, Literal

import typer
from eventsourcing.persistence import PersistenceError
from rich.console import Console
from rich.table import Table
from rich.text import Text

from momentum_service.ledger.campaign import Campaign
from momentum_service.store.data_folder import default_database
from momentum_service.store.errors import StoreError
from momentum_service.store.recorders import Access
from momentum_service.store.store import Store
from momentum_service.views.audience import Gm
from momentum_service.views.names import labels
from momentum_service.views.party import party
from momentum_service.views.text import json_line
from momentum_service.views.text import safe as safe

Db = Annotated[
    str,
    typer.Option(
        "--db",
        envvar="MOMENTUM_DB",
        default_factory=lambda: str(default_database()),
        show_default="momentum.db in your data folder",
        metavar="PATH|URL",
        help="A SQLite file or a postgresql:// URL.",
    ),
]
CampaignName = Annotated[str, typer.Argument(metavar="CAMPAIGN", help="The campaign's name.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON Lines.")]
Yes = Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")]

out = Console(markup=False, emoji=False, highlight=False)
err = Console(markup=False, emoji=False, highlight=False, stderr=True, soft_wrap=True)
when_verb_ends = ExitStack()  # `main` closes it


class Problem(Exception):
    """Ends a verb with this one sentence, and exit code 1."""


def say(*lines: str) -> None:
    """Prints lines unwrapped, so that a path or a pairing string can be copied."""
    for line in lines:
        out.print(safe(line), soft_wrap=True)


def show_rows(rows: list[dict[str, object]], as_json: bool, if_none: str) -> None:
    """Prints a table whose headings are the rows' keys, or JSON Lines."""
    if as_json:
        out.file.writelines(map(json_line, rows))
    elif not rows:
        say(if_none)
    else:
        table = Table(box=None, pad_edge=False, header_style="bold")
        for heading, value in rows[0].items():
            justify: Literal["left", "right"] = "right" if isinstance(value, int) else "left"
            table.add_column(heading.replace("_", " ").capitalize(), justify=justify, overflow="fold")
        for row in rows:
            table.add_row(*(Text("–" if cell is None else safe(cell)) for cell in row.values()))
        out.print(table)


def ask_first(question: str, yes: bool) -> None:
    """Ends the verb unless it was given `--yes` or the answer is yes. No answer, as in a script, is no."""
    with suppress(typer.Abort):
        if yes or typer.confirm(safe(question)):
            return
    raise Problem("Nothing was changed. To go ahead without being asked, give --yes.")


def open_store(db: str, access: Access) -> Store:
    """A store that is closed when the verb ends. Unless it was only read, new play is backed up then."""
    store = when_verb_ends.enter_context(Store.open(db, access=access))
    if access != "read":
        when_verb_ends.push(lambda _type, ending, _trace: _save_daily_backup(store, ending))
    return store


def _save_daily_backup(store: Store, ending: BaseException | None) -> None:
    if not isinstance(ending, SystemExit | None):  # the verb failed, and its own sentence should stand alone
        return
    try:
        store.backups.save_daily()
    except (PersistenceError, StoreError, OSError) as error:
        err.print(safe(f"Warning: today's backup was not made: {error}"))


def ensure_campaign(store: Store, name: str) -> None:
    """Makes it if it is new, and says so where that looks like a slip of letter case."""
    registry = store.registry()
    meant = name not in registry.campaigns and registry.namesake(name)
    store.create(name)
    if meant:
        err.print(safe(f"Warning: {name!r} is a new campaign; did you mean {meant!r}?"))


def operator() -> str:
    """Who is typing, for an entry's `sent_by`."""
    try:
        return f"{getpass.getuser()} (command line)"
    except (ImportError, KeyError, OSError):  # the user may have no name, as in a container
        return "command line"


def party_table(campaign: Campaign) -> Table:
    table = Table("Character", box=None, pad_edge=False, header_style="bold")
    for heading in ("Momentum", "Reset", "Max"):
        table.add_column(heading, justify="right")
    table.add_column("")
    names = labels(Gm(campaign))
    for seat in party(Gm(campaign)).seats:
        notes = " · ".join(filter(None, (seat.warning, *seat.notes)))
        cells = (names[seat.character], seat.momentum, seat.reset, seat.maximum, notes)
        table.add_row(*(Text(safe(cell)) for cell in cells))
    return table
