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

log = logging.getLogger("momentum")
POLL_SECONDS = 0.05  # SQLite has no subscriptions, and PostgreSQL's do not outlive a restart
IDLE_SECONDS = 60  # with nobody connected, after which a campaign leaves memory
REVOKED = 4001  # a close code


class Service:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.channels: dict[str, Channel] = {}
        self.clients: set[Client] = set()  # the owner's too, who may be in no channel
        self._seen = store.last_write()
        self._behind: set[str] = set()
        self._tasks: set[asyncio.Task[None]] = set()

    def channel(self, name: str) -> Channel:
        """The campaign's channel, made on first use."""
        if name not in self.channels:
            self.channels[name] = Channel(self.store, name)
        return self.channels[name]

    async def watch(self) -> None:
        """Polls the database until it is cancelled: passes on new entries, and closes revoked tokens."""
        while True:
            await asyncio.sleep(POLL_SECONDS)
            with suppress(PersistenceError, StoreError):  # the next poll makes up for this one
                await self._poll()
            self._unload_idle()

    async def _poll(self) -> None:
        seen, versions = await asyncio.to_thread(self.store.written_since, self._seen)
        if STREAM in versions:
            tokens = self.store.registry().tokens
            for client in self.clients:
                if client.token_hash not in tokens:
                    self._in_background(client.socket.close(REVOKED, "This token was revoked."))
        self._seen = seen
        for name, version in versions.items():
            if name in self.channels and version > self.channels[name].told:
                self._behind.add(name)
        for name in self._behind:
            self._in_background(self._follow(name))
        self._behind = set()

    async def _follow(self, name: str) -> None:
        try:
            if channel := self.channels.get(name):
                await channel.follow()
        except PersistenceError:
            self._behind.add(name)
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
                del self.channels[channel.name]
                self.store.forget(channel.name)
