"""What the dashboard draws a form from. Kinds and limits come from the struct that will check the value."""

from functools import cache
from typing import Any, Literal

from msgspec import Struct, inspect
from msgspec.structs import replace

from momentum_service.views.text import words


class Choice(Struct, frozen=True):
    value: Any
    label: str


class Input(Struct, frozen=True, kw_only=True, omit_defaults=True):
    name: str  # a key of the command; "challenge.0" reaches into a list
    label: str
    kind: Literal["number", "text", "choice", "toggle", "list"]
    choices: tuple[Choice, ...] = ()
    min: int | None = None
    max: int | None = None
    optional: bool = False  # left empty, it is null
    like: str = ""  # left empty, it takes this input's value
    value: Any = None
    help: str = ""


class RollForm(Struct, frozen=True):
    title: str
    command: dict[str, Any]  # without the character
    inputs: tuple[Input, ...]
    thrown: tuple[str, ...] = ()  # the inputs that are dice, if the dashboard offers to throw them


class GameForms(Struct, frozen=True, kw_only=True):
    title: str
    first_rules: tuple[Input, ...] = ()  # the house rules that a new campaign asks about
    rolls: tuple[RollForm, ...]
    line: str = ""  # an example of a roll in one line, if the game reads those
    amend: tuple[Input, ...]
    new_dice: tuple[Input, ...] = ()  # for a replay; a roll is asked only for those that it has
    dcs: bool = False  # rolls may lack a DC, and be contests
    at_most: dict[str, str] = {}  # house rules that a form keeps at or below another
    field_labels: dict[str, str] = {}  # a roll's fields that the log names when they are cleared


_type_info = cache(inspect.type_info)  # every start builds the forms, which ask about the same few structs


def input_for(shape: type, name: str, label: str, **given: Any) -> Input:
    key, _, index = name.partition(".")
    struct = _type_info(shape)
    assert isinstance(struct, inspect.StructType)
    kind = next(field.type for field in struct.fields if field.name == key)
    if index and isinstance(kind, inspect.TupleType):
        kind = kind.item_types[int(index)]
    return replace(_described(Input(name=name, label=label, kind="text"), kind), **given)


def _described(found: Input, kind: inspect.Type) -> Input:
    match kind:
        case inspect.Metadata():
            help = (kind.extra_json_schema or {}).get("description", "")
            return _described(replace(found, help=help), kind.type)
        case inspect.UnionType():
            inner = next(each for each in kind.types if not isinstance(each, inspect.NoneType))
            return _described(replace(found, optional=kind.includes_none), inner)
        case inspect.IntType():
            return replace(found, kind="number", min=kind.ge, max=kind.le)
        case inspect.BoolType():
            return replace(found, kind="toggle")
        case inspect.LiteralType():
            choices = tuple(Choice(value, words(value).capitalize()) for value in kind.values)
            return replace(found, kind="choice", choices=choices)
        case inspect.CollectionType():
            return replace(found, kind="list", optional=True)
    return found
