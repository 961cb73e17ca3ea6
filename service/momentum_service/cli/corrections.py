"""`amend`, `undo`, `redo`, `contest`, `replay` and `retire`. Each shows its effect before it is stored."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any, cast
from uuid import uuid4

import msgspec
import typer
from msgspec.structs import replace

from momentum_service.app.corrections import refuse_second_link
from momentum_service.app.frames import relayed_command
from momentum_service.app.game import game_of
from momentum_service.app.handle import handle
from momentum_service.cli.common import Problem, open_store, operator, say
from momentum_service.cli.listing import NOT_TEXT, assignments, typed
from momentum_service.cli.options import CampaignName, Character, Db, Preview, Yes
from momentum_service.ledger.pending_replays import WAIT
from momentum_service.ledger.undo_targets import to_redo, to_undo
from momentum_service.protocol.commands import (
    Command,
    Contest,
    DescribeCharacter,
    Replay,
    Undo,
    type_of,
    with_reason,
)
from momentum_service.protocol.reading import checked
from momentum_service.protocol.replies import Accepted, Refused
from momentum_service.views.audience import Gm
from momentum_service.views.corrections.new_dice import DiceForm, dice_form
from momentum_service.views.corrections.summaries import headline
from momentum_service.views.history.listing import History
from momentum_service.views.history.rows import said
from momentum_service.views.table.updates import Screen

app = typer.Typer()
LISTED = 10  # changed rulings that the effect spells out
HANDLE = "A position such as 12, or an id."
Reason = Annotated[str | None, typer.Option(help="Why, for the log.")]
Entries = Annotated[list[str] | None, typer.Argument(metavar="[ENTRY]...", help=HANDLE)]


@contextmanager
def _as_text() -> Iterator[None]:
    """Refuses an argument whose bytes are not text."""
    try:
        yield
    except UnicodeError:
        raise Problem(NOT_TEXT) from None


class Correction:
    """One command for a campaign, which is previewed, agreed to if a person is typing, and then stored."""

    def __init__(self, db: str, name: str, reason: str | None, yes: bool, preview: bool) -> None:
        self.store, self.name = open_store(db, "write"), name
        self.history = History(Gm(self.store.existing(name)))
        self.campaign = self.history.campaign
        self.reason, self.yes, self.preview = reason, yes, preview

    def ids(self, handles: list[str]) -> list[str]:
        """The entries that were typed, as a command names them. Refuses a number that could mean two."""
        campaign = self.campaign
        for number in filter(str.isdecimal, handles):
            place = campaign.log.position_of(number)
            if place and place != int(number) and 0 < int(number) <= campaign.version:
                raise Problem(
                    f"{number} is a position, and the id of #{place}; give '#{number}' or '#{place}'."
                )
        found = map(self.history.audience.find, handles)
        return [
            f"#{each.position}" if campaign.imports.is_taken_back(each.position) else each.id
            for each in found
        ]

    def make(self, command: Command) -> None:
        """Shows the command's effect and, unless this is a preview, stores it."""
        command = replace(with_reason(command, self.reason), id=f"{type_of(command)}-{uuid4().hex[:12]}")
        foreseen = self._send(replace(command, preview=True))
        say(foreseen.summary, *self._changes(foreseen))
        if self.preview:
            return say("This was a preview; nothing is stored.")
        if not self.yes and sys.stdin.isatty() and not typer.confirm("Go ahead?"):
            raise Problem("Nothing was stored.")
        done = self._send(command)
        if done.summary != foreseen.summary:
            say(f"The table played on meanwhile: {done.summary}")
        return say(f"Stored as #{done.position}.")

    def _send(self, command: Command) -> Accepted:
        with _as_text():
            text = msgspec.json.encode(command)
        reply = self.store.write(self.name, lambda draft: handle(draft, text, operator(), Screen.SCRIPT)[0])
        if isinstance(reply, Refused):
            raise Problem(reply.message)
        return cast(Accepted, reply)

    def _changes(self, reply: Accepted) -> list[str]:
        campaign = self.campaign
        rulings = dict.fromkeys(reply.withdrawn) | {ruling.entry: ruling for ruling in reply.rulings}
        entries = sorted(map(campaign.find, rulings), key=lambda entry: campaign.order.rank(entry.position))
        lines = []
        for entry in entries[:LISTED]:
            both = campaign.rulings.at(entry.position), rulings[entry.id]
            was, will = (said(campaign, entry.position, r).line if r else "does not count" for r in both)
            lines += [f"  #{entry.position} {headline(campaign, entry)}", f"      was:     {was}"]
            lines.append(f"      becomes: {will}")
        return lines + [f"  and {len(entries) - LISTED} more"] * (len(entries) > LISTED)


@app.command()
def amend(
    campaign: CampaignName,
    rolls: Annotated[list[str], typer.Argument(metavar="ROLL...", help=HANDLE)],
    db: Db,
    dc: Annotated[str | None, typer.Option(metavar="N|none", help="The number to meet.")] = None,
    verdict: Annotated[str | None, typer.Option(help="well_above, above, below or well_below.")] = None,
    die: Annotated[int | None, typer.Option(help="The face of the d20.")] = None,
    total: Annotated[int | None, typer.Option(help="The die with its modifiers.")] = None,
    character: Annotated[str | None, typer.Option(metavar="NAME", help="Whose roll it was.")] = None,
    secret: Annotated[
        bool | None, typer.Option("--secret/--release", help="Hide it, or let it count.")
    ] = None,
    others: Annotated[
        list[str] | None,
        typer.Option("--set", metavar="FIELD=VALUE", help="Any other field, such as challenge=3,7."),
    ] = None,
    reason: Reason = None,
    yes: Yes = False,
    preview: Preview = False,
) -> None:
    """Give rolls a DC or other values. Each keeps its place, and what follows is ruled again."""
    correction = Correction(db, campaign, reason, yes, preview)
    history, targets = correction.history, correction.ids(rolls)
    present = history.row(history.campaign.rolls.find(targets[0])).fields or {}
    given = {"die": die, "total": total, "secret": secret}
    changes = assignments(others, present) | {k: v for k, v in given.items() if v is not None}
    changes |= {k: typed(v) for k, v in (("dc", dc), ("verdict", verdict)) if v is not None}
    if character is not None:
        changes["character"] = history.character(character, npcs=True)
    if meant_for_us := changes.keys() & {"type", "id", "targets", "preview", "reason"}:
        raise Problem(f"A roll has no field {min(meant_for_us)!r} to amend.")
    with _as_text():  # the fields are the user's own, so the game's struct has to be read from them
        command = relayed_command({"type": "amend", "targets": targets, **changes}, game_of(history.campaign))
    correction.make(command)


@app.command()
def undo(
    campaign: CampaignName,
    db: Db,
    entries: Entries = None,
    last_import: Annotated[
        bool, typer.Option("--last-import", help="Take back the latest import, whole.")
    ] = False,
    reason: Reason = None,
    yes: Yes = False,
    preview: Preview = False,
) -> None:
    """Take entries back, as if they had never been sent. With none named, it takes the latest."""
    correction = Correction(db, campaign, reason, yes, preview)
    table = correction.campaign
    if last_import:
        if entries:
            raise Problem("Give either entries or --last-import, not both.")
        if not table.imports.counting():
            raise Problem("There is no import to take back.")
        entries = [f"#{table.imports.counting()[-1]}"]
    targets = correction.ids(entries) if entries else to_undo(table.log)
    correction.make(Undo(targets=tuple(targets)))


@app.command()
def redo(
    campaign: CampaignName,
    db: Db,
    entries: Entries = None,
    reason: Reason = None,
    yes: Yes = False,
    preview: Preview = False,
) -> None:
    """Bring back entries that were undone. With none named, it takes back the latest undo."""
    correction = Correction(db, campaign, reason, yes, preview)
    positions = [correction.history.audience.find(entry).position for entry in entries] if entries else [None]
    undos = [undo for position in positions for undo in to_redo(correction.campaign.log, position)]
    correction.make(Undo(targets=tuple(undos)))


@app.command()
def contest(
    campaign: CampaignName,
    roll: Annotated[str, typer.Argument(help=HANDLE)],
    other: Annotated[str, typer.Argument(help="The roll on the other side.")],
    db: Db,
    reason: Reason = None,
    yes: Yes = False,
    preview: Preview = False,
) -> None:
    """Rule two rolls against each other."""
    correction = Correction(db, campaign, reason, yes, preview)
    one, other = correction.ids([roll, other])
    correction.make(refuse_second_link(correction.campaign, Contest(rolls=(one, other))))


@app.command()
def replay(
    campaign: CampaignName,
    target: Annotated[str, typer.Argument(help=f"A roll or a contest. {HANDLE}")],
    db: Db,
    with_roll: Annotated[
        str | None, typer.Option("--with", metavar="ROLL", help="A roll already made, to take its place.")
    ] = None,
    dice: Annotated[
        list[str] | None,
        typer.Option(
            metavar="FACES", help="New dice, once for each side: a d20 such as 16, or 16,19 with its total."
        ),
    ] = None,
    reason: Reason = None,
    yes: Yes = False,
    preview: Preview = False,
) -> None:
    """Have a roll or a contest made again, with new dice or with the next such rolls at the table."""
    correction = Correction(db, campaign, reason, yes, preview)
    old, *new = correction.ids([target] if with_roll is None else [target, with_roll])
    faces = tuple(_new_dice(dice_form(correction.campaign, old, whole_contest=False), dice)) if dice else None
    with _as_text():
        command = checked(lambda: Replay(target=old, with_roll=new[0] if new else None, dice=faces))
    correction.make(command)
    if not (new or dice or preview):
        say(f"Roll again within {WAIT // 60_000} minutes. Until then the old dice stand.")


def _new_dice(form: DiceForm, given: list[str]) -> list[dict[str, Any]]:
    if not form.sides:
        raise Problem("Only a roll or a contest that counts can get new dice.")
    if len(given) != len(form.sides):
        raise Problem(f"Give --dice once for {', then once for '.join(side.name for side in form.sides)}.")
    found: list[dict[str, Any]] = []
    for side, text in zip(form.sides, given, strict=True):
        faces = [typed(face.strip()) for face in text.split(",")]
        if not sum(not each.optional for each in side.inputs) <= len(faces) <= len(side.inputs):
            labels = (each.label + " (optional)" * each.optional for each in side.inputs)
            raise Problem(f"The --dice of {side.name} are, with commas: {', '.join(labels)}.")
        found.append({})
        for each, face in zip(side.inputs, faces, strict=False):
            name, _, index = each.name.partition(".")
            found[-1][name] = [*found[-1].get(name, ()), face] if index else face
    return found


@app.command()
def retire(
    campaign: CampaignName,
    character: Character,
    db: Db,
    back: Annotated[bool, typer.Option("--back", help="Bring them back into the party.")] = False,
    yes: Yes = False,
    preview: Preview = False,
) -> None:
    """Take a character out of the party from now on. They keep their history."""
    correction = Correction(db, campaign, None, yes, preview)
    correction.make(DescribeCharacter(character=correction.history.character(character), retired=not back))
