"""Two GMs' browsers both hear a Roll20 game's chat, but not each other. Each message is taken from one."""

from collections.abc import Iterable
from contextlib import suppress

from msgspec import MsgspecError, Struct
from msgspec.json import decode

from momentum_service.app.frames import Head
from momentum_service.protocol.cards import Who
from momentum_service.protocol.limits import Id
from momentum_service.server.client import Client
from momentum_service.vtts import VTTS

REMEMBERED = 200  # Roll20 replays about a hundred messages
TAKEN = "another GM's browser brings it"
_SOURCES = tuple(name for name, vtt in VTTS.items() if vtt.gms_all_forward)


class _Sender(Struct):
    name: str = ""
    id: str | None = None
    gm: bool = False

    def is_gm_of(self, client: Client) -> bool:
        """The drawn chat has no id for most senders."""
        gm = client.gm
        return gm is not None and (self.id == gm.id if self.id else self.name == f"{gm.name} (GM)")


class _Actor(Struct):
    sender: _Sender
    browser: str = ""


class _Message(Struct):
    id: Id


class SharedMessage(Struct):
    """A chat message that another GM's browser may bring too."""

    entry: str
    sender: _Sender
    browser: str

    def is_for_another(self, client: Client, clients: Iterable[Client]) -> bool:
        """Whether another client has brought it, or it is from that one's GM, whom only it knows for a GM."""
        return any(
            (not self.sender.gm and self.sender.is_gm_of(other))
            # The same browser's lost connection may linger.
            or other.brought.get(self.entry, self.browser) != self.browser
            for other in clients
            if other is not client
        )


def shared_message(head: Head) -> SharedMessage | None:
    """None for any other frame, a faulty one included: its handler says what is wrong."""
    if head.type == "message" and head.source in _SOURCES and not head.preview:
        with suppress(MsgspecError, ValueError, RecursionError):
            actor = decode(head.actor, type=_Actor)
            return SharedMessage(
                f"{head.source}:{decode(head.message, type=_Message).id}", actor.sender, actor.browser
            )
    return None


def remember(client: Client, head: Head, message: SharedMessage | None) -> None:
    """Notes what a frame that has been handled says of its browser: whose it is, or what it has brought."""
    if message:
        client.brought[message.entry] = message.browser
        if len(client.brought) > REMEMBERED:
            del client.brought[next(iter(client.brought))]
    elif head.type == "join":
        with suppress(MsgspecError, ValueError, RecursionError):
            client.gm = decode(head.who, type=Who)
