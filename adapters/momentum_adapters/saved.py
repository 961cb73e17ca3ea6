"""A saved chat of either VTT, told apart by what it holds."""

import heapq
import re
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections import Counter
from collections.abc import Sequence
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

from momentum_adapters import roll20
from momentum_adapters.foundry.values import Json
from momentum_adapters.foundry.world.archive import unpack_world
from momentum_adapters.foundry.world.chat import read_chat
from momentum_adapters.foundry.world.json_files import opening
from momentum_adapters.foundry.world.layout import WHICH_FOLDER, World, world_in, world_of
from momentum_adapters.foundry.world.lookup import find_message
from momentum_adapters.readings import Progress, SavedChat, Unreadable
from momentum_adapters.zips import is_zip, outermost, unpack

_TEXT_EXPORT = re.compile(rb"\[\d[^\]\n]*\d:\d\d[^\]\n]*\] ")  # "[12/31/2025, 8:15:00 PM] Mira"


def read_saved(path: Path, actors: Path | None = None, progress: Progress | None = None) -> SavedChat:
    """Read a Foundry world or a Roll20 archive, changing nothing. Raises `Unreadable` if it is neither."""
    try:
        for given in filter(None, (path, actors)):
            if not given.exists():
                raise Unreadable(f"There is no file or folder at {given}.")
        with TemporaryDirectory(prefix="momentum-") as scratch:
            warnings: list[str] = []
            world = _foundry_world(path, Path(scratch), warnings)
            if world is not None:
                if actors:
                    world = world._replace(actors=actors, actors_given=True)
                chat = read_chat(world, progress)
                chat.warnings[:0] = warnings
                return chat
        if is_zip(path):
            return _zipped_pages(path, progress)
        if roll20.is_archive(path):
            return roll20.read_archive(path, progress)
        raise Unreadable(_what_is_wrong(path))
    except OSError as error:
        name = Path(error.filename or path).name
        raise Unreadable(f"{name} cannot be read: {error.strerror or error}.") from None


def read_several(paths: Sequence[Path], actors: Path | None = None) -> SavedChat:
    """Read files or folders as one chat. Pages of a Roll20 archive must be alone in their folder."""
    if len(paths) > 1 and all(path.is_file() and roll20.is_archive(path) for path in paths):
        return read_saved(paths[0].parent)
    chats = [read_saved(path, actors) for path in paths]
    whole = SavedChat(
        rolls=list(heapq.merge(*(chat.rolls for chat in chats), key=lambda roll: roll.made_at or 0)),
        announced=list(heapq.merge(*(chat.announced for chat in chats), key=lambda card: card.made_at or 0)),
        ignored=sum((chat.ignored for chat in chats), Counter[str]()),
        unread=sum((chat.unread for chat in chats), Counter[str]()),
        unreadable=[problem for chat in chats for problem in chat.unreadable],
        warnings=list(dict.fromkeys(warning for chat in chats for warning in chat.warnings)),
    )
    for field in ("world", "system"):
        found = list(dict.fromkeys(filter(None, (getattr(chat, field) for chat in chats))))
        setattr(whole, field, next(iter(found), None))
        if len(found) > 1:
            whole.warnings.append(f"These chats are from more than one {field}: {', '.join(found)}.")
    return whole


def find_saved(path: Path, message_id: str | None) -> Json:
    """One message of a Foundry world, as `find_message` gives it. Raises `Unreadable` if there is none."""
    if not path.exists():
        raise Unreadable(f"There is no file or folder at {path}.")
    with TemporaryDirectory(prefix="momentum-") as scratch:
        world = _foundry_world(path, Path(scratch), [])
        if world is None:
            raise Unreadable(f"{path.name} is neither one message nor a Foundry world.")
        if found := find_message(world, message_id):
            return found
    if message_id:
        raise Unreadable(f"{path.name} has no message with the id {message_id}.")
    raise Unreadable(f"No message in {path.name} holds a d20 that cannot be read; name one with --id.")


def _foundry_world(path: Path, scratch: Path, warnings: list[str]) -> World | None:
    if path.is_dir():
        return world_in(path)
    if not path.is_file():
        raise Unreadable(f"{path} is not a file or a folder; save the chat to a file first.")
    if world := world_of(path):
        return world
    if is_zip(path):
        return unpack_world(path, scratch, warnings.append)
    start = opening(path)
    if _TEXT_EXPORT.match(start):
        raise Unreadable(f"{path.name} is Foundry's text export, which has no dice in it; {WHICH_FOLDER}.")
    # A file whose first line is damaged is still JSON Lines.
    if start.startswith((b"{", b"[")) or (not start.startswith(b"<") and re.search(rb'\n\{.*"_id"', start)):
        return World(path)
    return None


def _zipped_pages(path: Path, progress: Progress | None) -> SavedChat:
    """The pages that a browser keeps in a folder beside a saved one are its frames, and are left out."""

    def pages(names: list[PurePosixPath]) -> list[PurePosixPath]:
        return outermost([name for name in names if name.suffix.lower() in roll20.SUFFIXES])

    with TemporaryDirectory(prefix="momentum-") as scratch:
        warnings: list[str] = []
        unpack(path, Path(scratch), pages, warnings.append, "unzip it yourself and give the saved page")
        files = sorted(file for file in Path(scratch).rglob("*") if file.is_file())
        if not files:
            raise Unreadable(
                f"{path.name} holds no Foundry chat and no saved Roll20 page; for Foundry, {WHICH_FOLDER}."
            )
        chat = roll20.read_pages(files, path.name, progress)
    chat.warnings[:0] = warnings
    return chat


def _what_is_wrong(path: Path) -> str:
    if path.is_dir():
        return f"{path.absolute().name} holds no Foundry or Roll20 chat; for Foundry, {WHICH_FOLDER}."
    start = opening(path)
    if not start:
        return f"{path.name} is empty."
    if start.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
        return f"{path.name} is in UTF-16; save it as UTF-8."
    return f"{path.name} is neither Foundry's chat nor a saved Roll20 chat page; for Foundry, {WHICH_FOLDER}."
