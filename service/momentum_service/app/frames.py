"""Reads a frame as one of the commands that a campaign's game takes."""

from functools import cache
from typing import Any, TypeVar

import msgspec

from momentum_adapters.json_text import mended
from momentum_service.app.game import GAMES, Game
from momentum_service.catalogue import say
from momentum_service.protocol.commands import SHARED, Command, Frame
from momentum_service.protocol.limits import MAX_FRAME, MAX_ID, MAX_VALUES
from momentum_service.protocol.reading import convert, nearest, quoted, read
from momentum_service.protocol.replies import Refusal
from momentum_service.protocol.shim_frames import SHIM_FRAMES, Join, Relayed, ReportActor

T = TypeVar("T")
_NULL = msgspec.Raw(b"null")


class Head(msgspec.Struct):
    """Enough of a frame to route it, and to address its refusal."""

    type: Any = None
    id: Any = None
    ask: Any = None
    preview: Any = None
    source: Any = None
    # Left undecoded, for the few frames in which two GMs' browsers have to be told apart.
    who: msgspec.Raw = _NULL
    actor: msgspec.Raw = _NULL
    message: msgspec.Raw = _NULL

    @property
    def reply_id(self) -> str | None:
        return self.id if isinstance(self.id, str) and len(self.id) <= MAX_ID else None


def read_head(text: bytes | str) -> Head:
    """Decodes only what routes a frame. Refuses one that is too large, or is no JSON object."""
    if len(text) > MAX_VALUES:
        _weigh(text.encode() if isinstance(text, str) else text)
    return _read(text, Head)


def _read(text: bytes | str, shape: type[T]) -> T:
    try:
        return read(text, shape)
    except Refusal:
        whole = mended(text)  # half an emoji in a name must not cost the roll
        if whole is text:
            raise
        return read(whole, shape)


def _weigh(text: bytes) -> None:
    if len(text) > MAX_FRAME:
        raise Refusal(
            "too_large",
            say("That frame is larger than the limit of {megabytes} MB.", megabytes=MAX_FRAME // 2**20),
        )
    if sum(map(text.count, b"[{,")) > MAX_VALUES:
        raise Refusal(
            "too_large",
            say("That frame holds more than the limit of {max_values:,} values.", max_values=MAX_VALUES),
        )


@cache
def shapes(game: Game) -> dict[str, type[Frame]]:
    """The frames that a game takes, by `type`. Its own command replaces a shared one with the same tag."""
    handled = (shape for shape in game.handlers if issubclass(shape, Frame))
    taken = (*SHIM_FRAMES, *SHARED, *game.ruleset.commands, *handled)
    return {str(shape.__struct_config__.tag): shape for shape in taken}


def read_frame(text: bytes | str, kind: object, game: Game) -> Frame:
    """Decodes a frame whose `type` is `kind`. Refuses an unknown one, and any wrong field, by name."""
    frame = _read(text, _shape(kind, game))
    if isinstance(frame, Command) and not frame.id:
        raise Refusal("invalid", "The field 'id' is missing.")
    return frame


def relayed_command(sent: Command | dict[str, Any], game: Game) -> Command:
    """A typed line's command or a pressed button's JSON, as the game's own struct and within its limits."""
    fields = msgspec.to_builtins(sent) if isinstance(sent, Command) else sent
    fields = {name: value for name, value in fields.items() if name not in ("id", "preview")}
    command = convert(fields, _shape(fields.get("type"), game))
    if not isinstance(command, Command) or isinstance(command, (Relayed, Join, ReportActor)):
        raise Refusal("invalid", f"The 'type' {fields['type']!r} is no button's command.")
    return command


def _shape(kind: object, game: Game) -> type[Frame]:
    if not isinstance(kind, str):
        raise Refusal("invalid", "The field 'type' is missing, or is not text.")
    if shape := shapes(game).get(kind):
        return shape
    for other in GAMES.values():
        if kind in shapes(other):
            raise Refusal(
                "invalid",
                f"The 'type' {kind!r} belongs to {other.name}, and this campaign plays {game.name}.",
            )
    raise Refusal("invalid", f"There is no 'type' {quoted(kind)}{nearest(kind, shapes(game))}")
