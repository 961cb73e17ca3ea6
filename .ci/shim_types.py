"""Prints `js-shim/service.d.ts`: the service's structs as TypeScript, by way of their JSON Schema."""

import json
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Union, get_type_hints

import msgspec
from msgspec import inspect

import momentum_service.games  # noqa: F401
from momentum_service.cli.schema import require_id
from momentum_service.exports.queries import queries_of
from momentum_service.protocol import replies, shim_frames
from momentum_service.protocol.commands import Command
from momentum_service.server.set_up import OPERATIONS
from momentum_service.server.set_up_replies import OwnerWelcome

JSON2TS = Path(__file__).parents[1] / "js-shim/node_modules/.bin/json2ts"
OPTIONS = ["--bannerComment=", "--no-additionalProperties", "--no-unknownAny", "--maxItems=-1"]
HEADING = "// Generated from the service's structs by `make generated`. Do not edit."


def listing(name: str, members: dict[str, Any]) -> type:
    return msgspec.defstruct(name, list(members.items()))


def schema() -> dict[str, Any]:
    """One object whose members reach every struct that a shim handles."""
    answers = {name: handler.result for name, handler in queries_of(None, "").items()}  # none is asked
    set_up = {name: get_type_hints(handler)["return"] for name, (_, handler) in OPERATIONS.items()}
    sent = replies.Welcome, replies.Update, *replies.Reply.__subclasses__()
    members = {
        "request": Union[shim_frames.SHIM_FRAMES],  # noqa: UP007
        "reply": Union[sent],  # noqa: UP007
        "ownerWelcome": OwnerWelcome,
        "answers": listing("Answers", answers),
        "setUpAnswers": listing("SetUpAnswers", set_up),
    }
    root = listing("Protocol", members)
    _, structs = msgspec.json.schema_components([root])
    for struct in structs_in(inspect.type_info(root), set()):
        as_sent(struct, structs[struct.cls.__name__])  # a KeyError means that two structs share this name
        if issubclass(struct.cls, Command):
            require_id(structs[struct.cls.__name__])
    structs["Report"]["title"] = "ImportReport"  # browsers have a `Report` of their own
    return structs.pop("Protocol") | {"$defs": structs}


def structs_in(node: object, seen: set[type]) -> Iterator[inspect.StructType]:
    if isinstance(node, inspect.StructType):
        if node.cls in seen:
            return
        seen.add(node.cls)
        yield node
    if isinstance(node, inspect.Type | inspect.Field):
        node = msgspec.structs.astuple(node)
    for part in node if isinstance(node, tuple) else ():
        yield from structs_in(part, seen)


def as_sent(struct: inspect.StructType, shape: dict[str, Any]) -> None:
    """A schema says what would be read. The service writes a default either always or never."""
    omits = struct.cls.__struct_config__.omit_defaults
    for field in struct.fields:
        member = shape["properties"][field.encode_name]
        has_default = (field.default, field.default_factory) != (msgspec.NODEFAULT, msgspec.NODEFAULT)
        if isinstance(field.type, inspect.AnyType):
            member["tsType"] = "any"
        elif omits and field.default is None:
            member["anyOf"].remove({"type": "null"})
        if has_default and not omits and not struct.forbid_unknown_fields:
            shape["required"].append(field.encode_name)


def for_json2ts(node: Any) -> Any:
    """It reads tuples in the older draft's words, and has to be told that a `dict` takes any key."""
    if isinstance(node, list):
        return list(map(for_json2ts, node))
    if not isinstance(node, dict):
        return node
    node = {key: for_json2ts(value) for key, value in node.items()}
    if "prefixItems" in node:
        node["items"] = node.pop("prefixItems")
    if node.get("type") == "object" and "properties" not in node:
        node.setdefault("additionalProperties", True)
    return node


if __name__ == "__main__":
    source = json.dumps(for_json2ts(schema())).encode()
    types = subprocess.run([JSON2TS, *OPTIONS], input=source, stdout=subprocess.PIPE, check=True).stdout
    sys.stdout.buffer.write(f"{HEADING}\nexport {{}};\ndeclare global {{\n".encode() + types + b"}\n")
