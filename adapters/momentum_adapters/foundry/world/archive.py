"""A zipped world. Only its stores are unpacked, never its maps and music."""

from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from momentum_adapters.foundry.world.documents import Warn
from momentum_adapters.foundry.world.layout import CHAT_STORES, STORES, World, only_world, world_in
from momentum_adapters.foundry.world.leveldb import STORE_FILE
from momentum_adapters.zips import unpack


def unpack_world(path: Path, scratch: Path, warn: Warn) -> World | None:
    """None if the zip holds no Foundry chat."""
    unpack(path, scratch, _needed, warn, "unzip it yourself and give the world's folder")
    world = only_world([chat.parent for name in CHAT_STORES for chat in scratch.rglob(name)], path.name)
    return world or world_in(scratch)  # a zip of the files in `messages`, with no folder around them


def _needed(names: list[PurePosixPath]) -> Iterator[PurePosixPath]:
    for name in names:
        in_store = STORE_FILE.fullmatch(name.name) and name.parent.name in ("", *STORES)
        if "packs" not in name.parts and (in_store or name.name in ("world.json", *STORES)):
            yield name
