"""Every room of one process, kept up with what other processes write to the same database."""

import asyncio
import logging
import time
from collections.abc import Coroutine
from contextlib import suppress

from eventsourcing.persistence import PersistenceError

from momentum_service.server.channel import Channel
from momentum_service.server.client import Client
from momentum_service.server.commits import Commits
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
        self.rooms: dict[str, Channel] = {}
        self.clients: set[Client] = set()  # the owner's too, who may be in no room
        self._commits = Commits(store)
        self._seen = store.last_write()
        self._behind: set[str] = set()
        self._tasks: set[asyncio.Task[None]] = set()

    def room(self, name: str) -> Channel:
        if name not in self.rooms:
            self.rooms[name] = Channel(self.store, name, self._commits)
        return self.rooms[name]

    async def watch(self) -> None:
        while True:
            await asyncio.sleep(POLL_SECONDS)
            with suppress(PersistenceError, StoreError):  # the next look makes up for this one
                await self._look()
            self._let_go()

    async def _look(self) -> None:
        seen, versions = await asyncio.to_thread(self.store.written_since, self._seen)
        if STREAM in versions:
            tokens = self.store.registry().tokens
            for client in self.clients:
                if client.token_hash not in tokens:
                    self._start(client.socket.close(REVOKED, "This token was revoked."))
        self._seen = seen
        for name, version in versions.items():
            if name in self.rooms and version > self.rooms[name].told:
                self._behind.add(name)
        for name in self._behind:
            self._start(self._follow(name))
        self._behind = set()

    async def _follow(self, name: str) -> None:
        try:
            if room := self.rooms.get(name):
                await room.follow()
        except PersistenceError:
            self._behind.add(name)
        except StoreError as error:
            log.error("%s", error)

    def _start(self, work: Coroutine[object, object, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def _let_go(self) -> None:
        long_ago = time.monotonic() - IDLE_SECONDS
        for room in [room for room in self.rooms.values() if not room.clients and room.left_at < long_ago]:
            if not room.busy:
                del self.rooms[room.name]
                self.store.forget(room.name)
