"""`explain`: how one chat message is read and why, or what a report of "Check this game" says."""

import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

import msgspec
import typer
from msgspec import Struct
from msgspec.structs import asdict

from momentum_adapters import json_text
from momentum_adapters.limits import MAX_MESSAGE_BYTES
from momentum_adapters.readings import (
    D20Test,
    Ignored,
    IronswornMove,
    Reading,
    RollReading,
    TypedCommand,
    Unreadable,
    unread_in,
)
from momentum_adapters.saved import find_saved
from momentum_service.cli.common import Problem, print_json, say
from momentum_service.cli.options import UnusedDb
from momentum_service.protocol.reading import convert
from momentum_service.protocol.shim_frames import Message
from momentum_service.views.game_check.frames import CheckReport
from momentum_service.views.game_check.outcomes import line_of
from momentum_service.vtts import VTTS, vtt_named, vtt_of

app = typer.Typer()


class Case(Struct, omit_defaults=True):
    """A message and what its reader is told beside it: the fields of a `message` frame."""

    source: str
    message: dict[str, Any]
    system: str | None = None
    actor: dict[str, Any] | None = None
    actors: dict[str, dict[str, Any]] | None = None


@app.command()
def explain(
    file: Annotated[
        str,
        typer.Argument(
            help="A message as JSON or HTML, a check's report, or a saved world; - is standard input."
        ),
    ],
    message_id: Annotated[
        str | None,
        typer.Option("--id", help="The message in a world. Without it, the first whose d20 cannot be read."),
    ] = None,
    system: Annotated[
        str | None, typer.Option(help="The VTT's game system, if the message does not say.")
    ] = None,
    as_case: Annotated[
        bool, typer.Option("--case", help="Print the message as JSON, to send with a report.")
    ] = False,
    db: UnusedDb = "",
) -> None:
    """Say how a chat message is read and why, or what a check's report says."""
    case = (None if message_id else _lone_message(file)) or _saved_message(file, message_id)
    if isinstance(case, CheckReport):
        _explain_report(case, as_case)
        return
    case.system = system or case.system
    if as_case:
        print_json(case)
    else:
        _explain_message(case)


def _explain_report(report: CheckReport, as_cases: bool) -> None:
    cases = convert(report.misread, list[Case])
    if as_cases:
        print_json(cases)
        return
    say(f"A check of a {vtt_named(report.source).title} game.")
    for heading, versions in (("Versions", report.versions), ("Modules", report.modules)):
        if versions:
            say(f"{heading}: {', '.join(f'{name} {version}' for name, version in versions.items())}")
    for outcome in report.outcomes:
        line = line_of(outcome)
        say(f"{line.title} ({line.state}: {', '.join([outcome.saw, *outcome.names])}). {line.text}")
    for case in cases:
        say("")
        try:
            _explain_message(case)
        except Unreadable as error:
            say(f"A message that cannot be read: {error}")


def _explain_message(case: Case) -> None:
    vtt = vtt_named(case.source)
    readings = vtt.read_message(Message(**asdict(case)))
    say(f"A {vtt.title} message{f', in the system {case.system}' if case.system else ''}.")
    for reading in readings:
        first, *details = _describe(reading)
        say("", f"{reading.id}: {first}", *(f"  {detail}" for detail in details))


def _lone_message(file: str) -> Case | CheckReport | None:
    """None if the file is something larger, such as a world."""
    if file != "-" and not Path(file).is_file():
        return None
    with sys.stdin.buffer if file == "-" else Path(file).open("rb") as source:
        text = source.read(MAX_MESSAGE_BYTES).decode("utf-8-sig", "replace").strip()
    text = text.removeprefix("```json").strip("`")  # as an issue holds a report
    for vtt in VTTS.values():
        if vtt.from_html and text.startswith("<"):
            return Case(vtt.name, vtt.from_html(text))
    with suppress(ValueError, RecursionError):
        fields = json_text.decode(text, dict)
        if "outcomes" in fields:
            return convert(fields, CheckReport)
        if "source" in fields and "message" in fields:
            return msgspec.convert(fields, Case)
        for vtt in VTTS.values():
            if vtt.id_field in fields:
                return Case(vtt.name, fields)
        ids = " or ".join(f"{vtt.title}'s `{vtt.id_field}`" for vtt in VTTS.values())
        raise Problem(f"That is no chat message, since it does not have {ids}.")
    return None


def _saved_message(file: str, message_id: str | None) -> Case:
    if file == "-":
        raise Problem("Standard input must hold one message, as a JSON object or as HTML.")
    bare_id = message_id and message_id.split(":")[1 if vtt_of(message_id) else 0]
    return msgspec.convert(find_saved(Path(file), bare_id), Case)


def _describe(reading: Reading) -> Iterator[str]:
    match reading:
        case Ignored():
            yield f"{'not counted' if reading.unread else 'ignored'} ({reading.reason})."
        case TypedCommand():
            yield f"the command '!momentum {reading.text}', typed by {reading.player_name}."
        case D20Test():
            yield from _describe_test(reading)
        case IronswornMove():
            yield from _describe_move(reading)
    if isinstance(reading, RollReading):
        yield from _describe_roller(reading)
    if source := unread_in([reading]):
        yield f"It holds a d20 from {source} that cannot be read."
        yield "To report it, run this again with --case, and send what that prints."
    if isinstance(reading, (D20Test, Ignored)) and (announced := reading.announces):
        yield f"The card announces DC {announced.dc} for {announced.save} saves."


def _describe_test(test: D20Test) -> Iterator[str]:
    yield f"{'an' if test.kind == 'attack' else 'a'} {test.kind}{_label(test)} by {test.speaker.name}."
    yield f"The kept die is {test.die}, and the total is {test.total}."
    if test.other:
        yield f"A second die, {test.other.die} for a total of {test.other.total}, was thrown and not used."
    if test.contest:
        yield f"The message sets it against {test.contest}, so it is a contest."
    elif test.dc is not None:
        yield f"The message gives {'AC' if test.kind == 'attack' else 'DC'} {test.dc}."
    elif test.verdict:
        yield f"It gives no number, but says that it {'hit' if test.verdict == 'above' else 'missed'}."
    else:
        yield "The message gives no DC."
    if test.bare:
        yield "Nothing says what it is for, so it is bare: the house rule bare_rolls decides if it counts."
    if test.replaces_total is not None:
        yield f"It is marked as a re-roll, so it replaces their roll with a total of {test.replaces_total}."
    elif test.replaces_latest:
        yield "It is marked as a re-roll, so it replaces their latest roll with the same label."


def _describe_move(move: IronswornMove) -> Iterator[str]:
    yield f"an Ironsworn roll{_label(move)} by {move.speaker.name}."
    action = f"action die is {move.action_die}, with a bonus of {move.bonus or 0}"
    yield f"The {action if move.progress is None else f'progress score is {move.progress}'}."
    yield f"The challenge dice are {move.challenge[0]} and {move.challenge[1]}."
    if move.burned:
        yield "The card shows that momentum was burned."


def _describe_roller(roll: RollReading) -> Iterator[str]:
    if roll.speaker.npc:
        yield f"{roll.speaker.name} is no player's character, so it moves no score unless you track them."
    if roll.secret:
        yield "Its player may not see the result, so it is held until you release it."
    elif not roll.public:
        yield "It was not made in front of everyone."


def _label(roll: RollReading) -> str:
    return f" ({roll.label})" if roll.label else ""
