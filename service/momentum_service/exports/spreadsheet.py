"""The log as CSV, an entry a line."""

import csv
import io
from collections.abc import Iterable, Iterator

from momentum_service.protocol.events import Entry, Rolled
from momentum_service.views.history.listing import History
from momentum_service.views.history.rows import Row
from momentum_service.views.text import moment, safe, words

BOM = "\ufeff"  # without it, Excel reads UTF-8 as the local code page
_SHARED = ("session", "time", "type", "character", "what", "outcome", "before", "after", "why")
_GMS = (
    "against",
    "then_outcome",
    "then_before",
    "then_after",
    "undone",
    "notes",
    "reason",
    "sent_by",
    "id",
    "told",
)


def heading(history: History) -> str:
    return BOM + _line(_columns(history))


def lines(history: History, entries: Iterable[Entry]) -> Iterator[str]:
    columns = _columns(history)
    for entry in entries:
        cells = _cells(history.row(entry))
        yield _line(cells.get(column) for column in columns)


def _columns(history: History) -> tuple[str, ...]:
    if not history.audience.is_gm:
        return _SHARED
    rolls = (event for event in history.campaign.ruleset.events if issubclass(event, Rolled))
    dice = (name for roll in rolls for name in roll.dice)
    return tuple(dict.fromkeys(("position", *_SHARED, *dice, *_GMS)))


def _cells(row: Row) -> dict[str, object]:
    cells: dict[str, object] = {
        **(row.fields or {}),
        "position": row.position,
        "session": row.session,
        "time": f"{moment(row.at).astimezone():%Y-%m-%d %H:%M:%S}",
        "type": row.type,
        "character": row.name,
        "what": row.text,
        "against": row.target,
        "undone": "yes" * row.undone,
        "notes": ", ".join(row.notes),
        "sent_by": row.sent_by,
        "id": row.id,
        "told": "; ".join(f"{each.line} ({each.cause})" for each in row.told),
    }
    if now := row.now:
        cells |= {"outcome": now.outcome, "before": now.before, "after": now.after, "why": now.why}
    if then := row.then:
        cells |= {"then_outcome": then.outcome, "then_before": then.before, "then_after": then.after}
    return cells


def _line(cells: Iterable[object]) -> str:
    line = io.StringIO()
    csv.writer(line, quoting=csv.QUOTE_NONNUMERIC).writerow(map(_inert, cells))
    return line.getvalue()


def _inert(cell: object) -> int | str:
    """A spreadsheet runs text that starts like a formula, unless an apostrophe comes first."""
    if isinstance(cell, int):
        return cell
    text = " and ".join(map(words, cell)) if isinstance(cell, tuple) else safe(cell or "")
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
