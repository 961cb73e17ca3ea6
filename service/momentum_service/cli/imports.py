"""`import`: a saved chat, through the same table as live play."""

import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Annotated

import typer
from msgspec.structs import asdict
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TaskID, TextColumn

from momentum_adapters.readings import SavedChat
from momentum_service.admin.campaigns import import_chat
from momentum_service.app.imports.party import Candidate, tracking
from momentum_service.app.imports.report import Report, preview
from momentum_service.app.imports.run import BATCH, Import, game_for
from momentum_service.cli.common import (
    Problem,
    ensure_campaign,
    err,
    operator,
    out,
    party_table,
    safe,
    say,
    store_if_any,
)
from momentum_service.cli.listing import assignments
from momentum_service.cli.options import CampaignName, Db, Preview, SetRules, Yes
from momentum_service.ledger.campaign import Campaign
from momentum_service.store.registry import check_name
from momentum_service.store.store import now
from momentum_service.views.text import counted

app = typer.Typer()


@app.command("import")
def import_(
    campaign: CampaignName,
    path: Annotated[
        Path, typer.Argument(help="A Foundry world (folder, zip or messages) or a Roll20 chat archive.")
    ],
    db: Db,
    actors: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Foundry's actors, to tell players from monsters.")
    ] = None,
    rules: SetRules = None,
    track: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Keep a score for someone who is taken for an NPC."),
    ] = None,
    keep_exhaustion: Annotated[
        bool,
        typer.Option(
            "--keep-exhaustion/--clear-exhaustion",
            help="Whether these rolls cause exhaustion. Keep it for a session that was played with momentum.",
        ),
    ] = False,
    yes: Yes = False,
    only_preview: Preview = False,
) -> None:
    """Count the rolls in a saved Foundry or Roll20 chat. Importing it again adds nothing."""
    check_name(campaign)
    store = store_if_any(db, "read" if only_preview else "write")
    chat = _read(path, actors)
    table = store.campaign(campaign) if store else Campaign()
    given = assignments(rules, asdict(game_for(table, chat, {}).ruleset.default_rules))
    game_for(table, chat, given)
    job = Import(
        chat,
        path.resolve().name.encode(errors="replace").decode(),
        given,
        operator(),
        keep_exhaustion,
        tracking(chat, track or ()),
    )
    asks = not yes and sys.stdin.isatty() and table.rolls.last_at() is not None
    if only_preview or asks:
        trial, foreseen = preview(table, job, now())
        _show(trial, foreseen, in_preview=True)
        if only_preview:
            return say("This was a preview; nothing is stored.")
        if not foreseen.adds:
            return say("There is nothing to add.")
        if not typer.confirm("Go ahead?"):
            raise Problem("Nothing was stored.")
    store = ensure_campaign(db, campaign, store)
    with _progress() as progress:
        task = progress.add_task("Counting rolls", total=len(job.items))
        try:
            done = import_chat(store, campaign, job, partial(_advance, progress, task, len(job.items)))
        except KeyboardInterrupt:
            raise Problem("The import was stopped. Run it again to finish it.") from None
    _show(store.campaign(campaign), done, in_preview=False)
    if done.adds:
        say("", "To take it all back, run `momentum undo` with --last-import.")
    return None


def _progress() -> Progress:
    columns = TextColumn("{task.description}"), BarColumn(), MofNCompleteColumn()
    return Progress(*columns, console=err, transient=True, disable=not err.is_terminal)


def _read(path: Path, actors: Path | None) -> SavedChat:
    from momentum_adapters.saved import read_saved  # `--help` has no use for its libraries

    with _progress() as progress:
        task = progress.add_task("Reading messages", total=None)
        return read_saved(path, actors, lambda read: progress.update(task, completed=read))


def _advance(progress: Progress, task: TaskID, total: int, done: int) -> None:
    progress.update(task, completed=done)
    if progress.disable and (done - 1) // BATCH % 20 == 0:  # a log file cannot show a bar
        err.print(f"Counting rolls: {done}/{total}")


def _show(campaign: Campaign, report: Report, in_preview: bool) -> None:
    """A preview's warnings are part of its output."""
    for line in report.lines:
        say(line.text, *(f"  {detail}" for detail in line.details))
    if campaign.states:
        out.print("", party_table(campaign))
    say(*_doubts(report.party))
    if moved := [
        f"{each.name} {each.was} → {each.now}" for each in report.scores if each.was not in (None, each.now)
    ]:
        say(f"Scores that change: {', '.join(moved)}")
    for harm in report.harms:
        say(harm)
    for warning in report.warnings:
        (out if in_preview else err).print(f"Warning: {safe(warning)}", soft_wrap=True)


def _doubts(party: list[Candidate]) -> Iterator[str]:
    if left_out := [
        f"{each.name} ({counted(each.rolls, 'roll')})" for each in party if each.doubted and not each.tracked
    ]:
        yield f"Left out, because no player owns them or rolled for them: {', '.join(left_out)}"
        yield "To track one of them, import again with --track NAME."
    for each in party:
        if each.twin:
            yield f"Is {each.name} the same character as {each.twin.name}? Review can merge them."
