"""Where a world keeps its chat, whichever part of it we were given."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import msgspec

from momentum_adapters.foundry.values import dig, word
from momentum_adapters.foundry.world.documents import Stored, Warn
from momentum_adapters.foundry.world.json_files import read_json
from momentum_adapters.foundry.world.leveldb import STORE_FILE, is_leveldb, read_leveldb
from momentum_adapters.readings import Unreadable

WHICH_FOLDER = "give the world's folder, Data/worlds/NAME in Foundry's user data, or a zip of it"
CHAT_STORES = ("messages", "messages.db", "chat.db")  # newest first: an upgrade leaves the old one behind
STORES = (*CHAT_STORES, "actors", "actors.db", "users", "users.db", "scenes", "scenes.db")


class World(NamedTuple):
    messages: Path
    actors: Path | None = None
    users: Path | None = None
    system: str | None = None
    id: str | None = None
    actors_given: bool = False  # by name, so it is a mistake if there are none
    scenes: Path | None = None


def read_store(store: Path, collection: str, warn: Warn) -> Iterator[Stored]:
    return read_leveldb(store, collection, warn) if store.is_dir() else read_json(store, warn)


def world_in(folder: Path) -> World | None:
    """From a world's folder, its `data`, its `messages`, or a folder above that holds one world."""
    if chat := _store(folder / "data", *CHAT_STORES) or _store(folder, *CHAT_STORES):
        return _around(chat)
    if is_leveldb(folder):
        return _around(folder)
    below = ("*/data", "worlds/*/data", "Data/worlds/*/data")
    return only_world([data for pattern in below for data in folder.glob(pattern)], folder.name)


def only_world(data_folders: list[Path], given: str) -> World | None:
    chats = [chat for data in sorted(set(data_folders)) if (chat := _store(data, *CHAT_STORES))]
    if len(chats) > 1:
        names = ", ".join(chat.parent.parent.name for chat in chats[:10])
        raise Unreadable(f"{given} holds several worlds ({names}); give the folder of one.")
    return _around(chats[0]) if chats else None


def world_of(file: Path) -> World | None:
    """From one of a world's own files."""
    if file.name == "world.json":
        return world_in(file.parent)
    if file.name in CHAT_STORES:
        return _around(file)
    if STORE_FILE.fullmatch(file.name):
        return _around(file.parent)
    return None


def _around(chat: Path) -> World:
    data = chat.resolve().parent
    actors, users = _store(data, "actors", "actors.db"), _store(data, "users", "users.db")
    manifest = _manifest(data.parent / "world.json")
    system, world = word(dig(manifest, "system")), word(dig(manifest, "id")) or word(dig(manifest, "name"))
    return World(
        chat, actors, users, system or None, world or None, scenes=_store(data, "scenes", "scenes.db")
    )


def _store(data: Path, *names: str) -> Path | None:
    return next((path for name in names if (path := data / name).is_file() or is_leveldb(path)), None)


def _manifest(path: Path) -> object:
    try:
        return msgspec.json.decode(path.read_text("utf-8-sig"))
    except (OSError, ValueError, RecursionError):
        return None  # the messages can tell the system
