"""Saved worlds. Their stores are written by LevelDB's own library, as Foundry's are."""

import json
import sys
from importlib import import_module

plyvel = import_module("plyvel_next" if (3, 12) <= sys.version_info < (3, 15) else "plyvel")


def open_store(folder, **options):
    folder.mkdir(parents=True, exist_ok=True)
    return plyvel.DB(str(folder), create_if_missing=True, bloom_filter_bits=10, **options)


def put(store, documents, collection="messages"):
    for document in documents:
        store.put(f"!{collection}!{document['_id']}".encode(), json.dumps(document).encode())


def write_store(folder, documents, compact=False, **options):
    """Documents stay in the `.log` file unless the store is compacted."""
    with open_store(folder, **options) as store:
        put(store, documents, folder.name)
        if compact:
            store.compact_range()
    return folder


def write_lines(file, documents):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text("".join(json.dumps(each, ensure_ascii=False) + "\n" for each in documents), "utf-8")
    return file


def write_world(folder, nedb=False, system="dnd5e", **stores):
    for name, documents in stores.items():
        if nedb:
            write_lines(folder / "data" / f"{name}.db", documents)
        else:
            write_store(folder / "data" / name, documents)
    (folder / "world.json").write_text(json.dumps({"id": folder.name, "system": system}))
    return folder


def ids(chat):
    return [roll.id.removeprefix("foundry:") for roll in chat.rolls]
