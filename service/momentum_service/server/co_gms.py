"""Two GMs' browsers both hear a Roll20 game's chat, but not each other. Each frame is taken from one."""

import asyncio
from contextlib import suppress

from msgspec import Struct, field

from momentum_service.protocol.cards import Who
from momentum_service.protocol.limits import MAX_FRAME, Id
from momentum_service.protocol.reading import read
from momentum_service.protocol.replies import Ignored, Refusal
from momentum_service.server.channel import Channel
from momentum_service.server.client import Client
from momentum_service.views.updates import Screen

ANSWER = "answer:"  # starts the id of a press that answers a request
REMEMBERED = 200  # Roll20 replays about a hundred messages
TAKEN = "another GM's browser brings it"


class _Sender(Struct):
    name: str = ""
    id: str | None = None
    gm: bool = False

    def is_gm_of(self, client: Client) -> bool:
        """The drawn chat has no id for most senders."""
        gm = client.gm
        return gm is not None and (self.id == gm.id if self.id else self.name == f"{gm.name} (GM)")


class _Actor(Struct):
    sender: _Sender | None = None  # a Foundry actor has neither
    browser: str = ""


class _Message(Struct):
    id: Id | None = None


class _Frame(Struct):
    type: str = ""
    id: Id = ""
    who: Who | None = None
    preview: bool = False
    message: _Message = field(default_factory=_Message)
    actor: _Actor | None = None


class _Reply(Struct):
    code: str = ""


async def take(room: Channel, client: Client, text: bytes) -> None:
    """As `Channel.receive`, it sends exactly one reply."""
    frame = _glance(text) if client.screen is Screen.RELAY else None
    if frame is None or frame.preview:
        await room.receive(client, text)
    elif frame.actor and (sender := frame.actor.sender) and frame.message.id:
        entry, client.browser = f"roll20:{frame.message.id}", frame.actor.browser
        # Only a GM's own browser knows them for a GM.
        if not sender.gm and any(map(sender.is_gm_of, room.clients - {client})):
            client.reply(Ignored(id=entry, reason=TAKEN))
        else:
            await _take_once(room, client, text, entry)
    else:
        if frame.type == "join" and frame.who:
            client.gm = frame.who
        await room.receive(client, text)


def _glance(text: bytes) -> _Frame | None:
    with suppress(Refusal):  # the room will say what is wrong with it
        return read(text, _Frame) if len(text) <= MAX_FRAME else None
    return None


async def _take_once(room: Channel, client: Client, text: bytes, entry: str) -> None:
    """The first to bring a frame gets the reply to say and the dice to throw. All get a request."""
    for other in room.clients - {client}:
        if entry in other.brought and other.browser != client.browser:  # a lost connection may linger
            first = read(await asyncio.shield(other.brought[entry]), _Reply)
            if first.code != "unavailable":
                return client.reply(Ignored(id=entry, reason=TAKEN))
    client.brought[entry] = reply = asyncio.get_running_loop().create_future()
    if len(client.brought) > REMEMBERED:
        del client.brought[next(iter(client.brought))]
    try:
        await room.receive(client, text)
    finally:
        reply.set_result(client.last_reply)
