"""Buttons that every game uses."""

from collections.abc import Iterable
from copy import copy

from msgspec import UNSET
from msgspec.structs import force_setattr, replace

from momentum_service.catalogue import say
from momentum_service.protocol.cards import Button, Field, MenuQuery
from momentum_service.protocol.commands import Adjust, Amend, Command, Undo


def correction(label: str, command: Command, title: str = "") -> Button:
    """A GM's button that shows the command's effect and waits for a yes."""
    return Button(label, "gm", command, title=title, confirm=True)


def asking(
    label: str, command: Command, field: Field, title: str = "", confirm: bool = False, quiet: bool = False
) -> Button:
    """A GM's button that asks for one field of its command. The value that `command` has there is dropped."""
    unfinished = copy(command)
    force_setattr(unfinished, field.name, UNSET)  # its constructor would refuse it without that field
    return Button(label, "gm", unfinished, title=title, field=field, confirm=confirm, quiet=quiet)


def aimed_at(entry: str, buttons: Iterable[Button]) -> list[Button]:
    """Copies of the buttons, whose commands have this entry as their `target`."""
    aimed = []
    for button in buttons:
        command = button.command.__copy__()  # type: ignore[union-attr]  # `copy` costs several times more
        force_setattr(command, "target", entry)  # `replace` would refuse the command of an `asking` button
        aimed.append(replace(button, command=command))
    return aimed


def undo(label: str, *entries: str, title: str = "") -> Button:
    """A correction that takes these entries back."""
    return correction(label, Undo(targets=entries), title)


def open_menu(label: str, menu: str, about: str, title: str = "", quiet: bool = False) -> Button:
    """A GM's button that opens the named menu for an entry or a character."""
    return Button(label, "gm", menu=MenuQuery(menu, about), title=title, quiet=quiet)


def more(entry: str) -> Button:
    """The button that opens a roll's menu."""
    return open_menu("…", "roll", entry, say("Undo, replay and other corrections"), quiet=True)


def release(entry: str) -> Button:
    """The button that lets a held roll count."""
    command = Amend(targets=(entry,), secret=False)
    return Button(say("Release"), "gm", command, title=say("Count this blind roll, and show its change"))


def nudges(character: str, name: str) -> tuple[Button, Button]:
    """The buttons that lower and raise a score by one."""
    less, extra = (
        say("One less momentum for {name}", name=name),
        say("One more momentum for {name}", name=name),
    )
    return (
        Button("−", "gm", Adjust(character=character, by=-1), title=less, quiet=True, repeatable=True),
        Button("+", "gm", Adjust(character=character, by=1), title=extra, quiet=True, repeatable=True),
    )
