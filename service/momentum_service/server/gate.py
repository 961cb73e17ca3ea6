"""The frames that are answered from what is known of their connection, and never reach a handler."""

from collections import deque
from collections.abc import Iterable

from msgspec.structs import replace

from momentum_service.app.frames import Head
from momentum_service.protocol.reading import read
from momentum_service.protocol.replies import OTHER_WORLD, Ignored, Noted, Refusal, Refused, Reply
from momentum_service.protocol.requests import Join
from momentum_service.server import co_gms
from momentum_service.server.client import Client
from momentum_service.views.updates import Screen


class Gate:
    """One for each channel. Nothing may be awaited between `early_reply` and `note`."""

    def __init__(self, clients: Iterable[Client]) -> None:
        self._clients = clients
        # Ids of reports that changed nothing. A late copy from a lost connection would pull a score back.
        self._unlogged_sheets: deque[str | None] = deque(maxlen=100)

    def early_reply(self, client: Client, head: Head, text: bytes) -> Reply | None:
        """None for a frame that is to be handled. Refuses a viewer's command."""
        if head.type == "ping":
            return Noted(id=head.reply_id)
        if client.other_world and not (head.type == "join" and read(text, Join).world):
            return replace(client.other_world, id=head.reply_id)
        if client.screen is Screen.VIEWER:
            raise Refusal("forbidden", "A viewer's link only watches.")
        if head.type == "actor" and head.reply_id in self._unlogged_sheets:
            return Ignored(id=head.reply_id, reason="nothing changed")
        if (shared := co_gms.shared_message(head)) and shared.is_for_another(client, self._clients):
            return Ignored(id=shared.entry, reason=co_gms.TAKEN)
        return None

    def note(self, client: Client, head: Head, reply: Reply) -> None:
        """Remembers what a handled frame says of its connection."""
        co_gms.remember(client, head)
        if isinstance(reply, Refused):
            if reply.code == OTHER_WORLD:
                client.other_world = reply
        elif head.type == "join":
            client.other_world = None
        elif head.type == "actor" and isinstance(reply, Ignored):
            self._unlogged_sheets.append(head.reply_id)
