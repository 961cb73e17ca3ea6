"""`export`, `restore` and `verify`."""

import io
import sys
from collections.abc import Iterable
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Annotated

import typer

from momentum_service.cli.common import CampaignName, Db, Problem, out, party_table, say
from momentum_service.exports import lossless, spreadsheet
from momentum_service.exports import verify as verifying
from momentum_service.exports.queries import MEDIA, Format
from momentum_service.exports.report import report
from momentum_service.protocol.limits import MAX_FRAME
from momentum_service.store.store import Store
from momentum_service.views.audience import Audience, Gm
from momentum_service.views.history import History
from momentum_service.views.text import counted

app = typer.Typer()


@app.command()
def export(
    campaign: CampaignName,
    db: Db,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", metavar="FILE", help="The file to write, in place of standard output."
        ),
    ] = None,
    form: Annotated[
        Format | None,
        typer.Option("--format", help="By default the file's ending, or else jsonl, which `restore` reads."),
    ] = None,
    players: Annotated[bool, typer.Option("--players", help="Leave out all that is the GM's.")] = False,
) -> None:
    """Write a campaign as CSV, an HTML report or JSON Lines."""
    ending = form or (output.suffix[1:].lower() if output else "jsonl")
    if ending not in MEDIA:
        raise Problem(f"Give the file one of the endings {', '.join(MEDIA)}, or name a --format.")
    store = Store.open(db)
    history = History((Audience if players else Gm)(store.existing(campaign)))
    parts: Iterable[str]
    if ending == "html":
        parts = report(history, campaign)
    elif ending == "csv":
        parts = chain([spreadsheet.heading(history)], spreadsheet.lines(history, history.entries()))
    else:
        lossless.check_export(store, campaign, players)
        parts = lossless.lines(store.stored(campaign), history.campaign.version)
    if output is None:
        sys.stdout.buffer.writelines(map(str.encode, parts))
        return
    if output.exists() and Path(db).expanduser().exists() and output.samefile(Path(db).expanduser()):
        raise Problem(f"{output} is the database itself; name another file.")
    with output.open("wb") as file:
        file.writelines(map(str.encode, parts))
    say(f"Wrote {output}")


@app.command()
def restore(
    campaign: CampaignName,
    file: Annotated[str, typer.Argument(help="A JSON Lines export; - is standard input.")],
    db: Db,
) -> None:
    """Read a JSON Lines export into an empty campaign. It keeps its hashes."""
    source = sys.stdin.buffer if file == "-" else Path(file).open("rb")  # noqa: SIM115
    with io.TextIOWrapper(source, encoding="utf-8-sig", errors="replace") as text:
        restored = lossless.restore(Store.open(db), campaign, iter(partial(text.readline, MAX_FRAME + 1), ""))
    say(f"Restored {counted(restored.version, 'entry', 'entries')}.", f"Head: {restored.head}")
    if restored.states:
        out.print(party_table(restored))


@app.command()
def verify(
    campaign: CampaignName,
    db: Db,
    head: Annotated[
        str | None, typer.Option(metavar="HASH", help="A head that you noted down; it must still be there.")
    ] = None,
) -> None:
    """Check that no entry was changed, removed or moved."""
    store = Store.open(db)
    if campaign not in store.registry().campaigns:
        store.existing(campaign)  # says so, with the nearest name
    found = verifying.verify(store.stored(campaign), head)
    say(found.message, *([f"Head: {found.head}"] if found.head else []))
    raise typer.Exit(int(not found.ok))
