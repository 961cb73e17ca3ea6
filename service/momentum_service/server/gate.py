"""The frames that are answered from what is known of their connection, and never reach a handler."""

from collections import deque
from collections.abc import Callable, Iterable

from msgspec.structs import replace

from momentum_service.app.frames import Head
from momentum_service.catalogue import say
from momentum_service.ledger.change import Change
from momentum_service.protocol.reading import read
from momentum_service.protocol.replies import OTHER_WORLD, Ignored, Noted, Refusal, Refused, Reply
from momentum_service.protocol.shim_frames import Join, Playing
from momentum_service.server import co_gms
from momentum_service.server.client import Client
from momentum_service.views.table.updates import Screen

Outcome = tuple[Reply, Change | None]


class Gate:
    """One for each channel."""

    def __init__(self, clients: Iterable[Client]) -> None:
        self._clients = clients
        # Ids of reports that changed nothing. A late copy from a lost connection would pull a score back.
        self._unlogged_sheets: deque[str | None] = deque(maxlen=100)

    def answer(self, client: Client, head: Head, text: bytes, handle: Callable[[], Outcome]) -> Outcome:
        """The gate's own reply, or else the outcome of `handle`. Refuses a viewer's command."""
        if head.type == "ping":
            return Noted(id=head.reply_id), None
        if client.other_world and not (head.type == "join" and read(text, Join).world):
            return replace(client.other_world, id=head.reply_id), None
        if client.screen is Screen.VIEWER:
            raise Refusal("forbidden", say("A viewer's link only watches."))
        if head.type == "playing":
            client.playing = frozenset(read(text, Playing).characters)
            return Noted(id=head.reply_id), None
        if head.type == "actor" and head.reply_id in self._unlogged_sheets:
            return Ignored(id=head.reply_id, reason="nothing changed"), None
        if (shared := co_gms.shared_message(head)) and shared.is_for_another(client, self._clients):
            return Ignored(id=shared.entry, reason=co_gms.TAKEN), None
        reply, change = handle()
        co_gms.remember(client, head, shared)
        self._remember(client, head, reply)
        return reply, change

    def _remember(self, client: Client, head: Head, reply: Reply) -> None:
        if isinstance(reply, Refused):
            if reply.code == OTHER_WORLD:
                client.other_world = reply
        elif head.type == "join":
            client.other_world = None
        elif head.type == "actor" and isinstance(reply, Ignored):
            self._unlogged_sheets.append(head.reply_id)
