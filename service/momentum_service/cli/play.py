"""`apply` and `import`: commands and saved chat, through the same table as live play."""

import io
import sys
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterator
from functools import partial
from itertools import count
from pathlib import Path
from typing import Annotated, cast

import typer
from msgspec.structs import replace
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn

from momentum_adapters.readings import SavedChat
from momentum_service.app.handle import handle
from momentum_service.app.imports import Imported, import_rolls, in_order
from momentum_service.app.unread import note_unread
from momentum_service.cli.common import (
    CampaignName,
    Db,
    Problem,
    ensure_campaign,
    err,
    open_store,
    operator,
    out,
    party_table,
    safe,
    say,
)
from momentum_service.ledger.campaign import Campaign
from momentum_service.protocol.limits import MAX_FRAME
from momentum_service.protocol.replies import Refused, Reply
from momentum_service.store.draft import Draft
from momentum_service.store.registry import check_name
from momentum_service.store.unread import note_import
from momentum_service.views.text import json_line
from momentum_service.views.updates import Screen

app = typer.Typer()
Lines = list[tuple[bytes, int]]  # each with its number
CHUNK = 2**16  # bytes of commands in one commit
BATCH = 500  # imported rolls in one commit
LISTED = 10  # unreadable messages that a summary names


@app.command()
def apply(
    campaign: CampaignName,
    file: Annotated[str, typer.Argument(help="JSON Lines of commands; - is standard input.")],
    db: Db,
) -> None:
    """Send commands from a file, and print one reply for each."""
    if file != "-" and not Path(file).exists():
        raise Problem(f"There is no file at {file}.")
    refused = False
    with sys.stdin.buffer if file == "-" else Path(file).open("rb") as source:
        store = open_store(db, "create")
        ensure_campaign(store, campaign)
        for lines in _batches(cast(io.BufferedReader, source)):
            replies = store.write(campaign, partial(_answer_all, lines, operator()))
            replies = [note_unread(store, campaign, reply) for reply in replies]
            refused = refused or any(isinstance(reply, Refused) for reply in replies)
            sys.stdout.buffer.write("".join(map(json_line, replies)).encode())
            sys.stdout.buffer.flush()
    raise typer.Exit(int(refused))


def _batches(source: io.BufferedReader) -> Iterator[Lines]:
    """Whatever lines have arrived, so that a script that waits for each reply gets it."""
    if source.peek(2).startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
        raise Problem("Those commands are in UTF-16; save them as UTF-8.")
    rest, numbers = b"", count(1)
    while chunk := source.read1(CHUNK):
        lines = (rest + chunk).splitlines(keepends=True)
        rest = b"" if chunk.endswith(b"\n") else lines.pop()[: MAX_FRAME + 4]  # enough to refuse it
        yield list(zip(lines, numbers, strict=False))
    yield [(rest, next(numbers))]


def _answer_all(lines: Lines, sent_by: str, draft: Draft) -> list[Reply]:
    replies = []
    for line, number in lines:
        if command := line.removeprefix(BOM_UTF8).strip():
            reply, _ = handle(draft, command, sent_by, Screen.SCRIPT)
            if isinstance(reply, Refused) and reply.id is None:
                reply = replace(reply, message=f"Line {number}: {reply.message}")
            replies.append(reply)
    return replies


@app.command("import")
def import_chat(
    campaign: CampaignName,
    path: Annotated[
        Path, typer.Argument(help="A Foundry world (folder, zip or messages) or a Roll20 chat archive.")
    ],
    db: Db,
    actors: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Foundry's actors, to tell players from monsters.")
    ] = None,
) -> None:
    """Count the rolls in a saved Foundry or Roll20 chat. Importing it again adds nothing."""
    from momentum_adapters.saved import read_saved  # `apply` has no use for its libraries

    check_name(campaign)
    store, result = open_store(db, "create"), Imported()
    columns = TextColumn("{task.description}"), BarColumn(), MofNCompleteColumn()
    with Progress(*columns, console=err, transient=True, disable=not err.is_terminal) as progress:
        reading = progress.add_task("Reading messages", total=None)
        chat = read_saved(path, actors, lambda read: progress.update(reading, completed=read))
        progress.remove_task(reading)
        ensure_campaign(store, campaign)
        log_end = store.campaign(campaign).last_roll_at() or 0
        readings = in_order(chat)
        counting = progress.add_task("Counting rolls", total=len(readings))
        for start in range(0, len(readings), BATCH):
            rolls = readings[start : start + BATCH]
            result.add(store.write(campaign, partial(import_rolls, rolls=rolls)))
            progress.advance(counting, len(rolls))
            if progress.disable and start % (20 * BATCH) == 0:  # a log file cannot show a bar
                err.print(f"Counting rolls: {start + len(rolls)}/{len(readings)}")
    note_import(store, campaign, chat)
    _summarize(store.campaign(campaign), chat, result, log_end)


def _summarize(campaign: Campaign, chat: SavedChat, result: Imported, log_end: int) -> None:
    counted = [campaign.find(entry) for entry in result.counted]
    steps = [step for entry in counted if (step := campaign.step(entry.position))]
    npcs = sum(step.effective.npc for step in steps)
    ignored, unreadable = chat.ignored + result.ignored, chat.unreadable + result.unreadable
    say(f"Counted: {len(counted)} rolls" + (f", {npcs} of them by NPCs" if npcs else ""))
    if result.repeated or result.amended:
        changed = f", and {result.amended} that the VTT has changed since" if result.amended else ""
        say(f"Already in the log: {result.repeated}{changed}")
    if lacking := sum(campaign.game.display.target(campaign, step).missing for step in steps):
        say(f"Without a DC: {lacking} of the players' {len(steps) - npcs} rolls")
    say(f"Ignored: {ignored.total()}", *(f"  {n:>6}  {reason}" for reason, n in ignored.most_common()))
    if chat.unread:
        say(f"Of those, with a d20 that could not be read: {chat.unread.total()} (see `momentum explain`)")
        say(*(f"  {n:>6}  {source}" for source, n in chat.unread.most_common()))
    say(f"Unreadable: {len(unreadable)}", *(f"  {problem}" for problem in unreadable[:LISTED]))
    if len(unreadable) > LISTED:
        say(f"  and {len(unreadable) - LISTED} more")
    say(*result.notices)
    if campaign.states:
        out.print("", party_table(campaign))
    warnings = chat.warnings
    if older := sum(entry.played_at < log_end for entry in counted):
        warnings.append(f"{older} of these rolls are older than the log's end, and count after it.")
    if result.repeated and (monsters := _tracked_monsters(campaign, chat)):
        warnings.append(
            f"Now read as NPCs, but tracked from before: {', '.join(monsters)}. "
            "Stop tracking them on the dashboard, or import into a new campaign."
        )
    for warning in warnings:
        err.print(f"Warning: {safe(warning)}")


def _tracked_monsters(campaign: Campaign, chat: SavedChat) -> list[str]:
    """Not those that the GM chose to track."""
    npcs, players = ({r.speaker.id for r in chat.rolls if r.speaker.npc == npc} for npc in (True, False))
    monsters = npcs - players - campaign.roster.tracked.keys()
    return [campaign.name(who) for who in campaign.states if who in monsters]
