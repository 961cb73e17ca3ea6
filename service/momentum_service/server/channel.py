"""One campaign and its connected clients. It runs one command at a time, and tells all in log order."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from msgspec.structs import replace

from momentum_service.app.errors import as_refusal
from momentum_service.app.frames import Head, read_head
from momentum_service.app.handle import handle
from momentum_service.app.permissions import characters_of
from momentum_service.app.unread import note_unread
from momentum_service.exports.queries import queries_of
from momentum_service.languages import speaking
from momentum_service.ledger import requests
from momentum_service.ledger.campaign import Campaign
from momentum_service.ledger.change import Change
from momentum_service.ledger.pending_replays import WAIT
from momentum_service.ledger.snapshot import snapshot
from momentum_service.protocol.cards import Notice
from momentum_service.protocol.events import ChatImported, Entry, EntryUndone, ReplayRequested
from momentum_service.protocol.reading import nearest, quoted, read
from momentum_service.protocol.replies import Answer, Refusal, Reply
from momentum_service.server.client import Client, encode
from momentum_service.server.gate import Gate, Outcome
from momentum_service.store.store import Store, now
from momentum_service.views.audience import Audience, Gm, Owner
from momentum_service.views.table.correction_notices import of_replay, of_undo
from momentum_service.views.table.presence import playing
from momentum_service.views.table.recent import recent_cards
from momentum_service.views.table.updates import Screen, lapse, seating, update, welcome
from momentum_service.views.table.waits import waits
from momentum_service.views.table.wordings import language_of, reworded, word_notices
from momentum_service.vtts import vtt_of

STRIDE = 20  # other processes' entries to fold before other tables get a turn


class Channel:
    def __init__(self, store: Store, name: str) -> None:
        self.store, self.name, self.stream = store, name, store.stream(name)
        self.clients: set[Client] = set()
        self.left_at = time.monotonic()
        self.sent_up_to = 0  # the position that every client has heard of
        self._lock = asyncio.Lock()
        self._slow_turn = asyncio.Lock()  # a slow query may need as much memory again as the campaign
        self._lapse: asyncio.TimerHandle | None = None
        self._playing: frozenset[str] = frozenset()  # as every client has heard it
        self._gate = Gate(self.clients)
        self._queries = queries_of(store, name)

    @property
    def busy(self) -> bool:
        return self._lock.locked()

    def rename(self, name: str) -> None:
        """Follows the campaign to a new name. Its clients stay, and learn it in their next `welcome`."""
        if name != self.name:
            self.name, self._queries = name, queries_of(self.store, name)

    async def enter(self, client: Client) -> None:
        """Sends the `welcome`. From then on the client gets every update."""
        async with self._lock:
            campaign = await self._follow()
            identity = self.store.identity(self.name)
            self.clients.add(client)
            with self._viewing(client, campaign):
                client.reply(
                    replace(welcome(self.name, campaign, client.screen, now()), campaign_id=identity)
                )
            self._watch_waits(campaign)

    def leave(self, client: Client) -> None:
        self.clients.discard(client)
        self.left_at = time.monotonic()
        self._follow_players()

    async def follow(self) -> None:
        """Passes on what other processes have written."""
        async with self._lock:
            await self._follow()

    async def receive(self, client: Client, text: bytes) -> None:
        """Sends the client exactly one reply, and the other clients any update."""
        head, change = Head(), None
        try:
            head = read_head(text)
            if head.type == "query" and not client.other_world:
                reply: Reply = await self._answer(client, text, head.ask)
            else:
                async with self._lock:
                    campaign = self.store.loaded(self.stream) or await self._follow()
                    run = partial(self._run, client, text, head, campaign)
                    with self._viewing(client, campaign):
                        reply, change = self._gate.answer(client, head, text, run)
        except Exception as error:
            with speaking(language_of(client.screen, self.store.loaded(self.stream))):
                reply = as_refusal(error).reply(head.reply_id)
        # Nothing has been awaited since the write, so every client gets the changes in log order.
        client.reply(reply)
        if change:
            self._broadcast(campaign, change, client, reply.notices)
        if head.type == "playing":
            self._follow_players()

    @contextmanager
    def _viewing(self, client: Client, campaign: Campaign) -> Iterator[None]:
        """Views made within the block are in the client's language, and know whose players are here."""
        with speaking(language_of(client.screen, campaign)), playing(self._playing):
            yield

    def _follow_players(self) -> None:
        """Sends a new panel to each client for whom a player's coming or going has moved a seat."""
        was, self._playing = self._playing, frozenset().union(*(each.playing for each in self.clients))
        campaign, moment = self.store.loaded(self.stream), now()
        if was == self._playing or not (campaign and campaign.version == self.sent_up_to):
            return
        for client in self.clients:
            with self._viewing(client, campaign):
                seen = seating(campaign, client.screen, moment)
                with playing(was):
                    is_news = seen != seating(campaign, client.screen, moment)
            if is_news and not client.other_world:
                client.send_update(encode(seen))

    def _run(self, client: Client, text: bytes, head: Head, campaign: Campaign) -> Outcome:
        """Handles a command, and stores its entries."""
        reply, change = self.store.write_to(
            self.stream,
            lambda draft: handle(draft, text, "GM", client.screen, head),
            lambda: self._catch_up(campaign),
        )
        return note_unread(self.store, self.name, reply), change

    async def _answer(self, client: Client, text: bytes, ask: object) -> Answer:
        if not isinstance(ask, str):
            raise Refusal("invalid", "The field 'ask' is missing, or is not text.")
        if (handler := self._queries.get(ask)) is None:
            raise Refusal("invalid", f"There is no 'ask' {quoted(ask)}{nearest(ask, self._queries)}")
        query = read(text, handler.shape)

        def answer(campaign: Campaign) -> Answer:
            if client.screen is Screen.VIEWER:
                audience = Audience(campaign)
            elif query.who is None or query.who.gm:
                audience = Gm(campaign, now())
            else:
                audience = Owner(campaign, characters_of(campaign, query.who))
            with self._viewing(client, campaign):
                return Answer(id=query.id, result=handler.ask(audience, query))

        if not handler.slow:
            async with self._lock:
                return answer(await self._follow())
        async with self._slow_turn:
            async with self._lock:
                campaign = await asyncio.to_thread(snapshot, await self._follow())
            return await asyncio.to_thread(answer, campaign)  # the table plays on meanwhile

    async def _follow(self) -> Campaign:
        """The campaign with every committed entry. Other tables play on while it loads or catches up."""
        campaign = self.store.loaded(self.stream) or await asyncio.to_thread(self.store.load, self.stream)
        if campaign.version != self.sent_up_to:
            for client in self.clients:  # they have missed something, so need a new welcome
                client.drop()
            self.sent_up_to = campaign.version
        while campaign.version < self._catch_up(campaign, STRIDE).version:
            await asyncio.sleep(0)
        return campaign

    def _catch_up(self, campaign: Campaign, limit: int | None = None) -> Campaign:
        """Folds in entries that other processes have committed, and tells the clients of each."""
        entries = self.store.newer(self.stream, campaign, limit)
        if any(entry.before for entry in entries):
            # Each would rule all that follows again, so they go in together, as one update.
            self._broadcast(campaign, campaign.extend(self.store.newer(self.stream, campaign, None)))
        else:
            for entry in entries:
                self._fold_in(campaign, entry, entries)
        return campaign

    def _fold_in(self, campaign: Campaign, entry: Entry, batch: list[Entry]) -> None:
        """A correction from the command line has the same words for the table as one made here."""
        is_undo = isinstance(entry.event, EntryUndone)
        waited = campaign.waits.rolls(entry.sent_at) if is_undo else []
        change, notices = campaign.append(entry), []
        if self.clients and not entry.part_of:
            if is_undo:
                notices = word_notices(campaign, change, partial(of_undo, campaign, change, waited))
            elif isinstance(entry.event, ReplayRequested) and all(e.follows != entry.id for e in batch):
                notices = word_notices(campaign, change, partial(of_replay, campaign, entry))
        self._broadcast(campaign, change, notices=tuple(notices))

    def _broadcast(
        self, campaign: Campaign, change: Change, but: Client | None = None, notices: tuple[Notice, ...] = ()
    ) -> None:
        """Updates every client but the change's maker. One relay announces it, unless its maker is one."""
        frames: dict[tuple[Screen, bool], bytes | None] = {}
        # Another process's VTT has told its own table, and an import is old play.
        made = campaign[change.first]
        is_news = bool(notices) or not (
            made.part_of or vtt_of(made.id) or isinstance(made.event, ChatImported)
        )
        is_unannounced = but.screen is not Screen.RELAY if but else is_news
        for client in self.clients:
            if client is but or client.other_world:
                continue
            announce = is_unannounced and client.screen is Screen.RELAY
            is_unannounced = is_unannounced and not announce
            if (client.screen, announce) not in frames:
                with self._viewing(client, campaign):
                    seen = update(campaign, change, client.screen, reworded(change, notices))
                frames[client.screen, announce] = encode(replace(seen, announce=announce)) if seen else None
            if frame := frames[client.screen, announce]:
                client.send_update(frame)
        self.sent_up_to = campaign.version
        self._watch_waits(campaign)

    def _watch_waits(self, campaign: Campaign) -> None:
        """A wait for dice or a request runs out with no entry, and the GM's screens must stop showing it."""
        if self._lapse:
            self._lapse.cancel()
        moment = now()
        ends = [campaign[wait.position].sent_at + WAIT for wait in waits(campaign, moment)]
        asked = (each for each in requests.recent(campaign, moment) if requests.is_waiting(campaign, each.id))
        ends += [request.sent_at + requests.SHOWN_FOR for request in asked]
        ends += [end for _, end in recent_cards(campaign, moment)]
        if ends:
            left = (min(ends) - moment) / 1000
            self._lapse = asyncio.get_running_loop().call_later(left, self._broadcast_lapse)

    def _broadcast_lapse(self) -> None:
        campaign = self.store.loaded(self.stream)
        if campaign and campaign.version == self.sent_up_to:
            self._watch_waits(campaign)
            for client in self.clients:
                if client.screen is not Screen.VIEWER and not client.other_world:
                    with self._viewing(client, campaign):
                        client.send_update(encode(lapse(campaign, now())))
