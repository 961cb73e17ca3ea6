"""The fields that Foundry itself gives a chat message, from 2020 on."""

from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct, field

from momentum_adapters.foundry.values import Json, id_of
from momentum_adapters.limits import MAX_ID, MAX_ROLLS
from momentum_adapters.readings import Unreadable

Time = Annotated[float, Meta(ge=0, le=10**14)]  # milliseconds since 1970


class Voice(Struct, frozen=True):
    """Macros put whole documents where an id belongs, and old worlds have kept them."""

    actor: str | Json | None = None
    token: str | Json | None = None
    alias: str | None = None


class Stats(Struct, frozen=True, rename="camel"):
    system_id: str | None = None
    created_time: Time | None = None
    modified_time: Time | None = None


class Message(Struct):
    id: Annotated[str, Meta(max_length=MAX_ID, pattern=r"\A[\w.-]+\Z")] = field(name="_id")
    type: str | int | None = None
    system: Json | None = None
    author: str | None = None
    user: str | Json | None = None  # the author, before v12
    speaker: Voice | None = None
    flavor: str | None = None
    content: str | float | None = None
    rolls: Annotated[list[str | Json | None], Meta(max_length=MAX_ROLLS)] | None = None
    roll: str | Json | None = None  # up to v9
    blind: bool | None = None
    whisper: list[Any] | None = None  # the ids of the users who may read it; empty for everyone
    flags: Json | None = None
    timestamp: Time | None = None
    stats: Stats | None = field(name="_stats", default=None)

    @property
    def html(self) -> str:
        return self.content if isinstance(self.content, str) else ""

    @property
    def author_id(self) -> str:
        return id_of(self.author or self.user)

    @property
    def made_at(self) -> int | None:
        """The server's clock where there is one: `timestamp` is the roller's, and midi-qol moves it."""
        time = (self.stats and self.stats.created_time) or self.timestamp
        return int(time) if time else None

    @property
    def version(self) -> int | None:
        time = self.stats and self.stats.modified_time
        return int(time) if time else None

    def entry_id(self, index: int = 0) -> str:
        return f"foundry:{self.id}:{index + 1}" if index else f"foundry:{self.id}"


def parse_message(document: Any) -> Message:
    if isinstance(document, dict) and isinstance(document.get("speaker"), list):
        document = document | {"speaker": None}  # a module's slip, which Foundry shows as the author's
    try:
        return msgspec.convert(document, Message)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise Unreadable(f"This is not a Foundry chat message: {error}.") from None
