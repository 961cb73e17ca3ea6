"""One campaign and its connected clients. It takes one frame at a time, and tells everyone in log order."""

import asyncio
import logging
import time

from eventsourcing.persistence import PersistenceError
from msgspec.structs import replace

from momentum_service.app.frames import Head, read_head
from momentum_service.app.handle import answer
from momentum_service.ledger.campaign import Campaign
from momentum_service.ledger.change import Change
from momentum_service.protocol.cards import Notice
from momentum_service.protocol.replies import Noted, Refusal
from momentum_service.server import queries
from momentum_service.server.client import Client, encode
from momentum_service.server.commits import Commits
from momentum_service.store.errors import Behind, StoreError
from momentum_service.store.store import Store
from momentum_service.views.updates import Screen, update, welcome

log = logging.getLogger("momentum")
STRIDE = 20  # other processes' entries to fold before other tables get a turn


def unavailable(error: Exception) -> Refusal:
    cause = str(error).partition("\n")[0].rstrip(".")
    return Refusal("unavailable", f"The log cannot be reached just now: {cause}. Send it again.")


class Channel:
    def __init__(self, store: Store, name: str, commits: Commits) -> None:
        self.store, self.name, self._commits = store, name, commits
        self.clients: set[Client] = set()
        self.left_at = time.monotonic()
        self._turn = asyncio.Lock()
        self.told = 0  # the position that every client has heard of

    @property
    def busy(self) -> bool:
        return self._turn.locked()

    async def enter(self, client: Client) -> None:
        async with self._turn:
            campaign = await self._catch_up()
            identity = self.store.identity(self.name)
            self.clients.add(client)
            client.reply(replace(welcome(self.name, campaign, client.screen), campaign_id=identity))

    def leave(self, client: Client) -> None:
        self.clients.discard(client)
        self.left_at = time.monotonic()

    async def follow(self) -> None:
        """Passes on what other processes have written."""
        async with self._turn:
            await self._catch_up()

    async def take(self, client: Client, text: bytes) -> None:
        """Sends exactly one reply."""
        head = Head()
        async with self._turn:
            try:
                head = read_head(text)
                await self._take(client, text, head)
            except Refusal as refusal:
                client.reply(refusal.reply(head.reply_id))
            except (PersistenceError, StoreError) as error:
                client.reply(unavailable(error).reply(head.reply_id))
            except Exception:
                # Not `unavailable`: a link would send it for ever, and hold up the rolls behind it.
                log.exception("A frame for %r could not be handled.", self.name)
                fault = Refusal(
                    "invalid", "Momentum Bridge could not handle that; the service's log says why."
                )
                client.reply(fault.reply(head.reply_id))

    async def _take(self, client: Client, text: bytes, head: Head) -> None:
        viewer = client.screen is Screen.VIEWER
        if head.type == "ping":
            return client.reply(Noted(id=head.reply_id))
        if head.type == "query":
            campaign = await self._catch_up()
            return client.reply(
                await queries.ask(self.store, self.name, campaign, text, head.ask, not viewer)
            )
        if viewer:
            raise Refusal("forbidden", "A viewer's link only watches.")
        campaign = self.store.loaded(self.name) or await self._catch_up()
        while True:
            draft, (reply, change) = self.store.draft(
                self.name, campaign, lambda draft: answer(draft, text, "GM", client.screen, head)
            )
            text_of_reply = encode(reply)  # now, while the processor's caches are warm
            try:
                await self._commits.commit(self.name, draft)
            except Behind:
                campaign = await self._catch_up()
            else:
                client.send(text_of_reply)
                return self._tell(campaign, change, client, reply.notices) if change else None

    async def _catch_up(self) -> Campaign:
        campaign = self.store.loaded(self.name)
        if campaign is None:
            campaign = await asyncio.to_thread(self.store.campaign, self.name)
        if campaign.version != self.told:
            for client in self.clients:  # they have missed something, so need a new welcome
                client.drop()
            self.told = campaign.version
        while entries := self.store.newer(self.name, campaign, STRIDE):
            for entry in entries:
                self._tell(campaign, campaign.append(entry))
            await asyncio.sleep(0)
        return campaign

    def _tell(
        self, campaign: Campaign, change: Change, but: Client | None = None, notices: tuple[Notice, ...] = ()
    ) -> None:
        frames: dict[Screen, bytes | None] = {}
        relays = (client for client in self.clients if client.screen is Screen.RELAY)
        herald = next(relays, None) if but and but.screen is not Screen.RELAY else None
        for client in self.clients:
            if client is herald:
                if seen := update(campaign, change, client.screen, notices):
                    client.tell(encode(replace(seen, announce=True)))
            elif client is not but:
                if client.screen not in frames:
                    seen = update(campaign, change, client.screen, notices)
                    frames[client.screen] = encode(seen) if seen else None
                if frame := frames[client.screen]:
                    client.tell(frame)
        self.told = campaign.version
