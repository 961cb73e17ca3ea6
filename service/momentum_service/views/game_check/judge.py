"""Reads the frames that the probes bring, as live play would, and sums the check up."""

import json
from collections.abc import Sequence
from typing import Any

import msgspec

from momentum_adapters.check_mark import MARK
from momentum_adapters.readings import D20Test, IronswornMove, Reading, TypedCommand, Unreadable, unread_in
from momentum_service import __version__
from momentum_service.catalogue import say, say_count
from momentum_service.protocol.reading import convert
from momentum_service.protocol.shim_frames import Message, ReportActor
from momentum_service.views.game_check.frames import (
    AskCheck,
    CheckLine,
    CheckReport,
    Expected,
    GameChecked,
    Observation,
    Outcome,
)
from momentum_service.views.game_check.outcomes import line_of
from momentum_service.views.game_check.shapes import shape_of
from momentum_service.vtts import Vtt, vtt_named

MOST_SHAPES = 5  # in a report, which has to fit in an issue
_ORDER = ("fails", "untried", "works")


def judge(query: AskCheck) -> GameChecked:
    vtt, outcomes, misread = vtt_named(query.source), [], []
    for observation in query.observations:
        frames = [_unmarked(frame) for frame in observation.frames]
        wrong = [(frame, fault) for frame in frames if (fault := _fault(vtt, frame, observation))]
        saw = observation.saw or (wrong[0][1] if wrong else "read")
        outcomes.append(Outcome(observation.probe, saw, observation.names))
        misread += [frame for frame, _ in wrong if "message" in frame]
    report = CheckReport(
        source=vtt.name,
        versions={"service": __version__, **query.versions},
        modules=query.modules,
        outcomes=outcomes,
        misread=[shape_of(frame) for frame in misread[:MOST_SHAPES]],
    )
    lines = sorted(map(line_of, outcomes), key=lambda line: _ORDER.index(line.state))
    return GameChecked(summary_of(lines), lines, msgspec.json.encode(report).decode())


def summary_of(lines: Sequence[CheckLine]) -> str:
    states = [line.state for line in lines]
    if "fails" in states:
        return say_count("{count} thing does not work.", "{count} things do not work.", states.count("fails"))
    return say("Everything that could be tried works.") if "untried" in states else say("Everything works.")


def _unmarked(frame: dict[str, Any]) -> dict[str, Any]:
    """The readers would ignore it otherwise."""
    plain: dict[str, Any] = json.loads(json.dumps(frame).replace(MARK, "x" * len(MARK)))
    return plain


def _fault(vtt: Vtt, frame: dict[str, Any], observation: Observation) -> str | None:
    """The outcome that this frame gives its probe, or None if it is read as it should be."""
    expected = observation.expected
    try:
        if frame.get("type") == "actor":
            return None if _sheet_agrees(vtt, frame, expected or Expected()) else "misread"
        readings = vtt.read_message(convert(frame, Message))
    except Unreadable:
        return "misread"
    if expected is None:
        return "misread" if unread_in(readings) else None
    if len(readings) != 1 or not _agrees(reading := readings[0], expected):
        return "misread"
    return "public" if isinstance(reading, D20Test | IronswornMove) and reading.public else None


def _agrees(reading: Reading, expected: Expected) -> bool:
    match reading:
        case D20Test():
            is_kind = expected.kind == "d20" or (expected.kind == reading.kind and not reading.bare)
            adds_up = expected.total in (None, reading.total)
            return is_kind and adds_up and expected.bonus in (None, reading.total - reading.die)
        case IronswornMove():
            return expected.kind == "move" and expected.bonus == reading.bonus
        case TypedCommand():
            return expected.kind == "command" and reading.gm
    return False


def _sheet_agrees(vtt: Vtt, frame: dict[str, Any], expected: Expected) -> bool:
    report = convert({"id": "check", **frame}, ReportActor)
    if vtt.read_actor is None:
        return False
    sheet = vtt.read_actor(report.actor, report.system)
    stats = {
        "exhaustion": sheet.exhaustion,
        "momentum": sheet.meter,
        "health": sheet.health,
        "spirit": sheet.spirit,
    }
    return expected.stats.items() <= stats.items() and expected.condition in (None, *(sheet.conditions or ()))
