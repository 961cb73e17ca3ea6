"""`apply`: commands from a file, through the same table as live play."""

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

from momentum_service.app.handle import handle
from momentum_service.app.unread import note_unread
from momentum_service.cli.common import Problem, ensure_campaign, operator, store_if_any
from momentum_service.cli.options import CampaignName, Db
from momentum_service.ledger.campaign import Campaign
from momentum_service.protocol.limits import MAX_FRAME
from momentum_service.protocol.replies import Refused, Reply
from momentum_service.store.draft import Draft
from momentum_service.store.registry import check_name
from momentum_service.store.store import now
from momentum_service.views.table.updates import Screen
from momentum_service.views.text import json_line

app = typer.Typer()
Lines = list[tuple[bytes, int]]  # each with its number
CHUNK = 2**16  # bytes of commands in one commit


@app.command()
def apply(
    campaign: CampaignName,
    file: Annotated[str, typer.Argument(help="JSON Lines of commands; - is standard input.")],
    db: Db,
) -> None:
    """Send commands from a file, and print one reply for each."""
    if file != "-" and not Path(file).exists():
        raise Problem(f"There is no file at {file}.")
    check_name(campaign)
    refused, store = False, store_if_any(db, "write")
    if store:
        store.registry().refuse_old_name(campaign)
    exists = store is not None and campaign in store.registry().campaigns
    with sys.stdin.buffer if file == "-" else Path(file).open("rb") as source:
        for lines in _batches(cast(io.BufferedReader, source)):
            replies = None if exists else _refusals_alone(lines)
            if replies is None:
                store = store if store and exists else ensure_campaign(db, campaign, store)
                exists = True
                stored = store.write(campaign, partial(_answer_all, lines, operator()))
                replies = [note_unread(store, campaign, reply) for reply in stored]
            refused = refused or any(isinstance(reply, Refused) for reply in replies)
            sys.stdout.buffer.write("".join(map(json_line, replies)).encode())
            sys.stdout.buffer.flush()
    if not (exists or refused):
        ensure_campaign(db, campaign, store)
    raise typer.Exit(int(refused))


def _refusals_alone(lines: Lines) -> list[Reply] | None:
    """The replies, if a new campaign would refuse every line. It is not made for those."""
    replies: list[Reply] = []
    for line in lines:
        for reply in _answer_all([line], operator(), Draft(Campaign(), now())):
            if not isinstance(reply, Refused):
                return None
            replies.append(reply)
    return replies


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
