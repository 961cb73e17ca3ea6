"""`schema`: the protocol as a JSON Schema, made from the structs that the service itself reads and sends."""

import json
from typing import Any

import msgspec
import typer

from momentum_service.app.frames import shapes
from momentum_service.app.game import GAMES
from momentum_service.exports.queries import AskExport, AskRecap, AskVerify
from momentum_service.protocol import replies
from momentum_service.protocol.commands import Command
from momentum_service.protocol.shim_frames import Hello
from momentum_service.views.queries import QUERIES

app = typer.Typer()


def protocol_schema() -> dict[str, Any]:
    sides: dict[str, list[type]] = {
        "hello": [Hello],
        **{f"{name}-command": list(shapes(game).values()) for name, game in GAMES.items()},
        "query": [*(handler.shape for handler in QUERIES.values()), AskVerify, AskExport, AskRecap],
        "reply": [replies.Welcome, *replies.Reply.__subclasses__(), replies.Update],
    }
    everything = list(dict.fromkeys(shape for side in sides.values() for shape in side))
    references, structs = msgspec.json.schema_components(everything)
    reference = dict(zip(everything, references, strict=True))
    for shape in everything:
        if issubclass(shape, Command):  # only a button's command goes without
            require_id(structs[reference[shape]["$ref"].rpartition("/")[2]])
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "A frame of the Momentum Bridge protocol",
        "anyOf": [{"$ref": f"#/$defs/{name}"} for name in sides],
        "$defs": {name: {"anyOf": [reference[shape] for shape in side]} for name, side in sides.items()}
        | structs,
    }


def require_id(command: dict[str, Any]) -> None:
    """Makes a command's schema say that a client has to give its `id`."""
    del command["properties"]["id"]["default"]
    command["required"].insert(1, "id")


@app.command()
def schema() -> None:
    """Print the protocol's JSON Schema."""
    typer.echo(json.dumps(protocol_schema(), indent=1))
