"""Buttons that every game uses."""

from typing import Any

from momentum_service.protocol.cards import Button


def correction(label: str, command: dict[str, Any], title: str = "") -> Button:
    """A correction shows what it will do before it does it."""
    return Button(label, "gm", command, title=title, confirm=True)


def undo(label: str, *entries: str, title: str = "") -> Button:
    return correction(label, {"type": "undo", "targets": list(entries)}, title)


def open_menu(label: str, menu: str, about: str, title: str = "", quiet: bool = False) -> Button:
    query = {"type": "query", "ask": "menu", "menu": menu, "about": about}
    return Button(label, "gm", menu=query, title=title, quiet=quiet)


def more(entry: str) -> Button:
    return open_menu("…", "roll", entry, "Undo, replay and other corrections", quiet=True)


def release(entry: str) -> Button:
    command = {"type": "amend", "targets": [entry], "secret": False}
    return Button("Release", "gm", command, title="Count this blind roll, and show its change")


def nudges(character: str, name: str) -> tuple[Button, Button]:
    adjust = {"type": "adjust", "character": character}
    return (
        Button("−", "gm", adjust | {"by": -1}, title=f"One less momentum for {name}", repeatable=True),
        Button("+", "gm", adjust | {"by": 1}, title=f"One more momentum for {name}", repeatable=True),
    )
