"""The event loop that the service runs on, and how many connections that loop can hold."""

import asyncio
import sys

from websockets.asyncio.server import ServerConnection

from momentum_service.server import limits


def new_event_loop() -> asyncio.AbstractEventLoop:
    """A selector loop, which is the default everywhere but on Windows.

    Windows' default closes the listening socket for good if a connection is reset while it is being accepted
    (python/cpython#93821).
    """
    return asyncio.SelectorEventLoop()


def connection_class(platform: str = sys.platform) -> type[ServerConnection]:
    """On Windows, connections past the limit are dropped: over 512 sockets would end the loop."""
    if platform != "win32":
        return ServerConnection
    held: set[ServerConnection] = set()

    class LimitedConnection(ServerConnection):
        def connection_made(self, transport: asyncio.BaseTransport) -> None:
            super().connection_made(transport)
            if len(held) < limits.WINDOWS_SOCKETS:
                held.add(self)
            else:
                self.transport.abort()

        def connection_lost(self, exc: Exception | None) -> None:
            held.discard(self)
            super().connection_lost(exc)

    return LimitedConnection
