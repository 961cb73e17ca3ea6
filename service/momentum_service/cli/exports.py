"""`export` and `verify`."""

import sys
from collections.abc import Iterable
from itertools import chain
from pathlib import Path
from typing import Annotated, Literal

import typer

from momentum_service.cli.common import Problem, open_store, safe, say
from momentum_service.cli.options import CampaignName, Db, OnlyCharacter
from momentum_service.exports import lossless, saving, spreadsheet, verify
from momentum_service.exports.markdown import latest_session, markdown
from momentum_service.exports.queries import MEDIA
from momentum_service.exports.report import report
from momentum_service.languages import speaking
from momentum_service.store.databases.address import file_of
from momentum_service.views.audience import Audience, Gm
from momentum_service.views.history.listing import EVERYTHING, Filter, History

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
        Literal["csv", "html", "jsonl", "md"] | None,
        typer.Option("--format", help="By default the file's ending, or else jsonl, which `restore` reads."),
    ] = None,
    players: Annotated[bool, typer.Option("--players", help="Leave out all that is the GM's.")] = False,
    session: Annotated[
        int | None, typer.Option(metavar="N", help="Only this session. For md, the latest by default.")
    ] = None,
    character: OnlyCharacter = None,
    yes: Annotated[
        bool, typer.Option("--yes", "-y", help="Replace a file that is no export, without asking.")
    ] = False,
) -> None:
    """Write a campaign as CSV, an HTML report or JSON Lines, or a session as Markdown."""
    ending = form or (output.suffix[1:].lower() if output else "jsonl")
    if ending not in (*MEDIA, "md"):
        raise Problem(f"Give the file one of the endings {', '.join(MEDIA)}, md, or name a --format.")
    store = open_store(db, "read")
    audience = (Audience if players else Gm)(store.existing(campaign))
    only = Filter(session=session, character=character)
    parts: Iterable[str]
    if ending == "md":
        chosen = (
            latest_session(audience, audience.campaign.version)
            if session is None
            else History(audience).session(session)
        )
        who = None if character is None else History(audience).character(character)
        with speaking(audience.campaign.rules.language if players else "en"):
            parts = [markdown(audience, chosen, who)]
    elif ending == "html":
        parts = report(History(audience), campaign, only, verify.verify(store.stored(campaign)))
    elif ending == "csv":
        history = History(audience)
        parts = chain([spreadsheet.heading(history)], spreadsheet.lines(history, history.entries(only)))
    elif only != EVERYTHING:
        raise Problem("JSON Lines keeps the whole log; for one session or character, choose csv, html or md.")
    else:
        lossless.check_export(store, campaign, players)
        parts = lossless.lines(store.stored(campaign), audience.campaign.version)
    if output is None:
        sys.stdout.buffer.writelines(map(str.encode, parts))
        return
    _check_output(output, db, yes)
    saving.save(parts, output, private=not players)
    say(f"Wrote {output}")


def _check_output(output: Path, db: str, yes: bool) -> None:
    """Never the database; and a file that is no export of ours only if the user agrees."""
    if (database := file_of(db)) and output.exists():
        parts = (Path(f"{database.resolve()}{ending}") for ending in ("", "-wal", "-shm"))
        if any(part.exists() and output.samefile(part) for part in parts):
            raise Problem(f"{output} is the database itself; name another file.")
    if yes or saving.may_replace(output):
        return
    found = safe(f"{output} exists, and is no export of Momentum Bridge")
    if not (sys.stdin and sys.stdin.isatty()):
        raise Problem(f"{found}; name another file, or replace it with --yes.")
    if not typer.confirm(f"{found}. Replace it?"):
        raise Problem("Nothing was written.")


@app.command("verify")
def verify_log(
    campaign: CampaignName,
    db: Db,
    head: Annotated[
        str | None, typer.Option(metavar="HASH", help="A head that you noted down; it must still be there.")
    ] = None,
) -> None:
    """Check that no entry was changed, removed or moved."""
    store = open_store(db, "read")
    store.registry().find(campaign)
    found = verify.verify(store.stored(campaign), head)
    say(found.message, *([f"Head: {found.head}"] if found.head else []))
    raise typer.Exit(int(not found.ok))
