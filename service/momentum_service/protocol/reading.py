"""Reads JSON into a struct, or refuses it in one plain sentence that names the field."""

import re
from collections.abc import Callable, Iterable, Mapping
from difflib import get_close_matches
from functools import cache, lru_cache, reduce
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from momentum_service.catalogue import say, say_count, to_say
from momentum_service.protocol.replies import Refusal

T = TypeVar("T")

QUOTES = '"“”„«»'
_PLACE = re.compile(r"(?P<what>.*?)(?: - at `(?:key` in `)?\$\.?(?P<path>[^`]*)`)?", re.DOTALL)
_FIELD = re.compile(r"Object (?P<fault>contains unknown|missing required) field `(?P<name>.*)`", re.DOTALL)
_TOO_LONG = re.compile(r"Expected `\w+` of length <= (\d+)")


def read(text: bytes | str, shape: type[T], noun: str = "field") -> T:
    try:
        return _decoder(shape).decode(text)  # type: ignore[arg-type, no-any-return]
    except msgspec.ValidationError as error:
        raise _refusal(str(error), shape, noun) from None
    except (msgspec.DecodeError, UnicodeError) as error:
        cause = str(error).removeprefix("JSON is malformed: ")
        raise Refusal("invalid", f"That is not valid JSON: {cause}.") from None
    except RecursionError:
        raise Refusal("too_large", "That JSON is nested too deeply.") from None


def convert(value: object, shape: type[T], noun: str = "field", labels: Mapping[str, str] = {}) -> T:
    """For what our own code built from a person's or a VTT's input: constructors check nothing.

    `labels` are the fields' names on screen.
    """
    try:
        return msgspec.convert(value, shape)
    except msgspec.ValidationError as error:
        raise _refusal(str(error), shape, noun, labels) from None


def checked(make: Callable[[], T]) -> T:
    """The struct that `make` builds from outside input. Refuses it wherever decoding would have."""
    try:
        made = make()
    except ValueError as error:  # from `__post_init__`
        raise Refusal("invalid", f"{error}.") from None
    return convert(msgspec.to_builtins(made), type(made))


def as_stored(value: object) -> Any:
    """The value as it will come back from disk, so that live state equals reloaded state."""
    return msgspec.json.decode(msgspec.json.encode(value))


@lru_cache(maxsize=4096)
def comparable(text: str) -> str:
    """A name or a label as it is matched: letter case and spacing make no difference."""
    return " ".join(text.casefold().split())


def quoted(text: str) -> str:
    return repr(text if len(text) <= 60 else f"{text[:60]}…")


def closest(word: str, choices: Iterable[str]) -> str | None:
    """The choice that an unknown word is likely a misspelling of, if any."""
    return next(iter(get_close_matches(word[:60].lower(), list(choices), n=1)), None)


def nearest(word: str, choices: Iterable[str]) -> str:
    """The end of an English sentence about an unknown word, for scripts and the command line."""
    return f"; did you mean {close!r}?" if (close := closest(word, choices)) else "."


@cache
def _decoder(shape: type) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(shape)


def _refusal(error: str, shape: type, noun: str, labels: Mapping[str, str] = {}) -> Refusal:
    place = _PLACE.fullmatch(error[:1000] + error[1000:][-1000:])  # it may quote megabytes
    assert place is not None
    what, path = place["what"], place["path"] or ""
    wanted = _type_at(inspect.type_info(shape), re.findall(r"\w+", path))
    key = re.split(r"\W", path)[0]
    label = labels.get(key)
    if about := _FIELD.fullmatch(what):
        name = quoted(f"{path}.{about['name']}".lstrip("."))
        if about["fault"] == "missing required":
            return Refusal("invalid", f"The {noun} {name} is missing.", say("Something has been left empty."))
        return Refusal("invalid", f"There is no {noun} {name}{nearest(about['name'], _fields(wanted))}")
    if limit := _TOO_LONG.match(what):
        shown = (
            say("“{label}” is longer than the limit of {limit}.", label=label, limit=limit[1])
            if label
            else say("That is longer than the limit of {limit}.", limit=limit[1])
        )
        return Refusal("too_large", f"The {noun} {path!r} is longer than the limit of {limit[1]}.", shown)
    if not what.startswith(("Expected", "Invalid", "Integer", "Number")):
        return Refusal("invalid", f"{what}.")
    subject = f"The {noun} {path!r}" if path else "A command"
    kind = _in_words(wanted)
    shown = (
        say("“{label}” must be {kind}.", label=label, kind=kind)
        if label
        else say("That must be {kind}.", kind=kind)
    )
    return Refusal("invalid", f"{subject} must be {kind}.", shown)


def _choices(kind: inspect.Type) -> tuple[inspect.Type, ...]:
    if isinstance(kind, inspect.Metadata):
        return _choices(kind.type)
    return kind.types if isinstance(kind, inspect.UnionType) else (kind,)


def _fields(kind: inspect.Type) -> dict[str, inspect.Type]:
    structs = (choice for choice in _choices(kind) if isinstance(choice, inspect.StructType))
    return {field.encode_name: field.type for struct in structs for field in struct.fields}


def _type_at(kind: inspect.Type, path: list[str]) -> inspect.Type:
    for part in path:
        inside = _fields(kind).get(part)
        for choice in _choices(kind):
            if isinstance(choice, inspect.CollectionType):
                inside = choice.item_type
            elif isinstance(choice, inspect.TupleType):
                inside = {str(index): item for index, item in enumerate(choice.item_types)}.get(part)
        kind = inside or inspect.AnyType()
    return kind


def _in_words(kind: inspect.Type) -> str:
    match kind:
        case inspect.Metadata():
            return _in_words(kind.type)
        case inspect.UnionType():
            kinds = (_in_words(each) for each in kind.types if not isinstance(each, inspect.NoneType))
            return reduce(lambda one, other: say("{one}, or {other}", one=one, other=other), kinds)
        case inspect.IntType(ge=int(low), le=int(high)):
            return say("a whole number from {low} to {high}", low=low, high=high)
        case inspect.LiteralType():
            return say("one of {values}", values=", ".join(map(str, kind.values)))
        case inspect.TupleType():
            return say_count("a list of {count} item", "a list of {count} items", len(kind.item_types))
        case inspect.CollectionType():
            return say("a list that is not empty") if kind.min_length else say("a list")
        case inspect.StrType():
            return say("text that is not empty") if kind.min_length else say("text")
    return say(_PLAIN.get(type(kind), to_say("a JSON object")))


_PLAIN: dict[type, str] = {
    inspect.IntType: to_say("a whole number"),
    inspect.BoolType: to_say("true or false"),
    inspect.AnyType: to_say("another value"),
}
