"""Rows of the log on a terminal, and `name=value` from the command line."""

from collections.abc import Mapping
from datetime import date
from typing import Any

import msgspec
import typer

from momentum_service.cli.common import Problem, safe
from momentum_service.protocol.reading import quoted
from momentum_service.views.history.rows import Row
from momentum_service.views.text import moment

NOT_TEXT = "That command line is not valid UTF-8."
_WORDS = {"none": None, "null": None, "yes": True, "true": True, "no": False, "false": False}


def print_row(row: Row, longest: int, day: date | None = None) -> None:
    """Plain lines and no table, so that a long log starts at once and `grep` finds whole facts."""
    at = moment(row.at).astimezone()
    when = f"{at:%H:%M}" if at.date() == day else f"{at:%Y-%m-%d %H:%M}"
    sender = safe(f"[{row.sent_by}]")
    place = f"#{row.position}".rjust(len(str(longest)) + 1)
    what = " · ".join(filter(None, (row.headline, row.target, "NPC" * row.npc, "needs a DC" * row.needs_dc)))
    what = typer.style(safe(what), strikethrough=row.undone or None)
    lines = [f"{place}  {typer.style(when, dim=True)}  {what}  {typer.style(sender, dim=True)}"]
    below = [(f"then: {line}", "yellow") for line in row.then_lines]
    if row.now:
        below.append((f"now:  {row.now.line}" if below else row.now.line, ""))
    if row.notes:
        below.append((", ".join(row.notes), "yellow"))
    if row.reason:
        below.append((f"reason: {row.reason}", ""))
    if row.head:
        below.append((f"head: {row.head}", ""))
    indent = " " * len(f"{place}  {when}    ")
    lines += [indent + typer.style(safe(text), fg=colour or None) for text, colour in below]
    typer.echo("\n".join(lines))


def assignments(pairs: list[str] | None, present: Mapping[str, Any]) -> dict[str, Any]:
    """The values of `--set`, by name. `present` holds today's, which tell a list of one from a word."""
    found = {}
    for pair in pairs or ():
        name, equals, text = (part.strip() for part in pair.partition("="))
        if not equals:
            raise Problem(f"{quoted(pair)} needs a name and a value, as in name=15.")
        name = name.replace("-", "_")
        value = typed(text)
        if isinstance(present.get(name), tuple) and not isinstance(value, list):
            value = [typed(item.strip()) for item in text.split(",") if item.strip()] if value else []
        found[name] = value
    return found


def typed(text: str) -> Any:
    try:
        return msgspec.json.decode(text)
    except UnicodeError:
        raise Problem(NOT_TEXT) from None
    except (msgspec.DecodeError, RecursionError):
        return _WORDS.get(text.casefold(), text)
