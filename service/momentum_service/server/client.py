"""One connection, as a channel sees it. Sending never waits, so a slow reader holds up nobody else."""

import asyncio
import time

import msgspec
from websockets.asyncio.server import ServerConnection, broadcast

from momentum_service.protocol.cards import Who
from momentum_service.protocol.replies import Refused
from momentum_service.server import limits
from momentum_service.views.table.updates import Screen

encode = msgspec.json.Encoder().encode


class Client:
    def __init__(self, socket: ServerConnection, token_hash: str, screen: Screen) -> None:
        self.socket = socket
        self.token_hash = token_hash
        self.screen = screen
        self.stream = ""  # of its campaign's log; none for Set-up
        self.gm: Who | None = None  # whose Roll20 page it is
        self.playing: frozenset[str] = frozenset()  # the characters whose players are in its VTT
        self.other_world: Refused | None = None  # the answer to all it sends, until its world is taken
        self.brought: dict[str, str] = {}  # the Roll20 entries that it sent first, each with its browser's id
        self._unread = 0
        self._allowance, self._counted_at = float(limits.BURST), time.monotonic()

    def reply(self, frame: object) -> None:
        broadcast((self.socket,), encode(frame), text=True)

    def send_update(self, update: bytes) -> None:
        """Sends an update, or drops a client that has left more than `BACKLOG` bytes of them unread."""
        self._unread = self._unread + len(update) if self.socket.transport.get_write_buffer_size() else 0
        if self._unread > limits.BACKLOG:
            self.drop()
        else:
            broadcast((self.socket,), update, text=True)

    def drop(self) -> None:
        """Cuts the connection, so that the client reconnects. A handshake would wait behind unread data."""
        self.socket.transport.abort()

    async def throttle(self, size: int = 0) -> None:
        """Waits between two frames, the last of `size` bytes, for the rate limit and for the client to read.

        Other tables always get a turn. A client that reads nothing for `READ_SECONDS` is dropped.
        """
        now = time.monotonic()
        self._allowance = min(limits.BURST, self._allowance + (now - self._counted_at) * limits.RATE)
        self._allowance -= 1 + size // limits.WEIGHT
        self._counted_at = now
        await asyncio.sleep(max(0, -self._allowance) / limits.RATE)
        transport = self.socket.transport
        while (unread := transport.get_write_buffer_size()) and not transport.is_closing():
            try:
                await asyncio.wait_for(self.socket.drain(), limits.READ_SECONDS)
                return
            except TimeoutError:
                if transport.get_write_buffer_size() >= unread:
                    self.drop()
