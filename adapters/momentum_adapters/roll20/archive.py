"""Reads a saved chat archive: one page, or a folder of pages."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec

from momentum_adapters.limits import MAX_ID
from momentum_adapters.readings import (
    D20Test,
    Ignored,
    IronswornMove,
    Progress,
    SavedChat,
    Unreadable,
    unread_in,
)
from momentum_adapters.roll20 import reasons, sheets
from momentum_adapters.roll20.dom import from_dom
from momentum_adapters.roll20.feed import from_feed
from momentum_adapters.roll20.limits import MAX_ARCHIVE_BYTES, explained
from momentum_adapters.roll20.live import command_in
from momentum_adapters.roll20.message import Message
from momentum_adapters.roll20.order import in_order
from momentum_adapters.roll20.pages import Page, Saved
from momentum_adapters.roll20.senders import Senders, likely_monsters
from momentum_adapters.roll20.speakers import name_emote
from momentum_adapters.strangers import left_out

SUFFIXES = {".html", ".htm", ".xhtml", ".mhtml", ".mht", ".webarchive"}
_HOW_TO_SAVE = (
    "on the game's page in Roll20, open Content, then Chat Archive, choose Show on One Page, "
    "and save that page from your browser"
)


def is_archive(path: Path) -> bool:
    """Whether this is a saved web page, or a folder of them that is not a Foundry world."""
    if path.is_dir():
        is_world = any((path / name).exists() for name in ("world.json", "data/messages", "data/messages.db"))
        return not is_world and bool(_files_in(path))
    try:
        with path.open("rb") as file:
            start = file.read(4096)
    except OSError:
        return False
    text = start.decode(json.detect_encoding(start), "replace").lstrip()
    if text.startswith(("{", "[")):
        return False
    return path.suffix.lower() in SUFFIXES or text.startswith("<") or "data-messageid" in text


def read_archive(path: Path, progress: Progress | None = None) -> SavedChat:
    return read_pages(_files_in(path) if path.is_dir() else [path], path.name, progress)


def read_pages(files: list[Path], name: str, progress: Progress | None = None) -> SavedChat:
    """`name` stands for all of the files in an error."""
    chat, senders, rolls, announced = SavedChat(), Senders(), [], []
    saved = _saved_messages(files, name, senders, chat.warnings)
    for count, message in enumerate(_messages(saved, chat.unreadable), 1):
        readings = [message.ignored(reasons.COMMAND)] if command_in(message) else sheets.read(message)
        found = [reading for reading in readings if isinstance(reading, D20Test | IronswornMove)]
        sender = senders.note(message, [roll.speaker.id for roll in found if not roll.speaker.npc])
        rolls += [(roll, sender) for roll in found]
        chat.ignored.update(reading.reason for reading in readings if isinstance(reading, Ignored))
        if source := unread_in(readings):
            chat.unread[source] += 1
        cards = (each.announces for each in readings if isinstance(each, D20Test | Ignored))
        announced += [(card, sender) for card in cards if card]
        if progress and (count % 1000 == 0 or count == len(saved)):
            progress(count)
    senders.settle()
    chat.announced = [card for card, sender in announced if not senders.between_players(sender)]
    heard = [(senders.cast(roll, by), by) for roll, by in rolls if not senders.between_players(by)]
    chat.ignored.update([reasons.WHISPER] * (len(rolls) - len(heard)))
    monsters = set() if senders.found_gm else likely_monsters(heard)
    chat.rolls = left_out([roll for roll, _ in heard], monsters or set())
    if monsters is None and any(isinstance(roll, D20Test) for roll in chat.rolls):
        chat.warnings.append("The archive does not show who the GM is, so only NPC sheets count as NPCs.")
    if any("\ufffd" in roll.speaker.name for roll in chat.rolls):
        chat.warnings.append("Some names are garbled because the page was not saved as UTF-8.")
    return chat


def _files_in(folder: Path) -> list[Path]:
    return sorted(
        file
        for file in folder.iterdir()
        if file.suffix.lower() in SUFFIXES and file.is_file() and not file.name.startswith(".")
    )


def _saved_messages(files: list[Path], name: str, senders: Senders, warnings: list[str]) -> list[Saved]:
    if sum(file.stat().st_size for file in files) > MAX_ARCHIVE_BYTES:
        raise Unreadable(
            f"{name} is larger than the limit of {MAX_ARCHIVE_BYTES // 2**20} MB; "
            "save the archive page by page, and import a part of it at a time, oldest first."
        )
    pages = [Page(file.read_bytes()) for file in files]
    for file, page in zip(files, pages, strict=True):
        if page.saved_by_gm:
            senders.saved_by_gm(page.saver)
        if page.damaged:
            warnings.append(f"{file.name} is cut short or damaged: {_HOW_TO_SAVE}.")
        elif not page.fed and not page.drawn:
            warnings.append(f"{file.name} has no Roll20 chat in it and was left out.")
    if saved := in_order(pages):
        return saved
    problem = "is cut short or damaged" if any(page.damaged for page in pages) else "has no Roll20 chat in it"
    raise Unreadable(f"{name} {problem}: {_HOW_TO_SAVE}.")


def _messages(saved: list[Saved], unreadable: list[str]) -> Iterator[Message]:
    """Each with its speaker, whom the page names only above a run of their messages."""
    run_by = own_name = ""
    names: set[str] = set()
    for each in saved:
        try:
            with explained("message"):
                if isinstance(each.body, msgspec.Raw):
                    fields = msgspec.json.decode(each.body, type=dict[str, Any])
                    message = from_feed(fields | {"id": each.id})
                else:
                    message = from_dom(each.body.decode(errors="replace"), each.id, f"{run_by}:")
                    message.made_at = each.made_at or message.made_at
        except Unreadable as error:
            unreadable.append(f"Message {each.id[:MAX_ID]}: {error}")
            continue
        if message.own:  # a whisper shows its target in place of its sender
            message.who = own_name = message.who or own_name
        name_emote(message, names)
        if message.who and message.type != "emote":
            run_by = message.who
            names.add(message.name)
        yield message
