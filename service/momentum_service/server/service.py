"""Every channel of one process, kept up with what other processes write to the same database."""

import asyncio
import logging
import time
from collections.abc import Coroutine
from contextlib import suppress

from eventsourcing.persistence import PersistenceError

from momentum_service.server.channel import Channel
from momentum_service.server.client import Client
from momentum_service.store.errors import StoreError
from momentum_service.store.registry import STREAM
from momentum_service.store.store import Store
from momentum_service.views.table.updates import Screen

log = logging.getLogger("momentum")
POLL_SECONDS = 0.05  # SQLite has no subscriptions, and PostgreSQL's do not outlive a restart
IDLE_SECONDS = 60  # with nobody connected, after which a campaign leaves memory
REVOKED, GONE = 4001, 4002  # close codes


class Service:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.channels: dict[str, Channel] = {}  # by stream
        self.clients: set[Client] = set()  # the owner's too, who may be in no channel
        self._seen = store.last_write()
        self._behind: set[str] = set()
        self._tasks: set[asyncio.Task[None]] = set()

    def channel(self, name: str) -> Channel:
        """The campaign's channel, made on first use. Refuses a name that is no campaign's now."""
        stream = self.store.registry().find(name).stream
        channel = self.channels[stream] = self.channels.get(stream) or Channel(self.store, name)
        self._rename(channel, name)
        return channel

    def _rename(self, channel: Channel, name: str) -> None:
        """Viewers reconnect, since only a `welcome` tells them the name. They have nothing to lose by it."""
        if name != channel.name:
            channel.rename(name)
            for client in channel.clients:
                if client.screen is Screen.VIEWER:
                    client.drop()

    async def watch(self) -> None:
        """Polls the database until it is cancelled: passes on new entries, and follows the registry."""
        while True:
            await asyncio.sleep(POLL_SECONDS)
            with suppress(PersistenceError, StoreError):  # the next poll makes up for this one
                await self._poll()
            self._unload_idle()

    async def _poll(self) -> None:
        seen, versions = await asyncio.to_thread(self.store.written_since, self._seen)
        if STREAM in versions:
            self._follow_registry()
        self._seen = seen
        for stream, version in versions.items():
            if stream in self.channels and version > self.channels[stream].sent_up_to:
                self._behind.add(stream)
        for stream in self._behind:
            self._in_background(self._follow(stream))
        self._behind = set()

    def _follow_registry(self) -> None:
        """Renames channels, and closes each connection whose token or whose campaign's log is gone."""
        registry = self.store.registry()
        names = {each.stream: name for name, each in registry.campaigns.items()}
        for stream in self.channels.keys() & names:
            self._rename(self.channels[stream], names[stream])
        for client in self.clients:
            if client.token_hash not in registry.tokens:
                self._in_background(client.socket.close(REVOKED, "This token was revoked."))
            elif client.stream and client.stream not in names:
                self._in_background(client.socket.close(GONE, "This campaign was deleted or restored."))

    async def _follow(self, stream: str) -> None:
        try:
            if channel := self.channels.get(stream):
                await channel.follow()
        except PersistenceError:
            self._behind.add(stream)
        except StoreError as error:
            log.error("%s", error)

    def _in_background(self, work: Coroutine[object, object, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def _unload_idle(self) -> None:
        long_ago = time.monotonic() - IDLE_SECONDS
        for channel in [
            channel
            for channel in self.channels.values()
            if not channel.clients and channel.left_at < long_ago
        ]:
            if not channel.busy:
                del self.channels[channel.stream]
                self.store.forget(channel.stream)
