"""A query that reads the whole log holds up no roll, and sees none that comes meanwhile."""

import asyncio
import json
from contextlib import closing
from threading import Event

from momentum_service.server.channel import Channel
from momentum_service.server.client import Client
from momentum_service.store.store import Store
from momentum_service.views import queries
from momentum_service.views.table.updates import Screen
from tests.support.service import PATIENCE
from tests.support.table import plain

ROLL = {"type": "roll", "character": "mira", "kind": "check", "die": 18, "total": 18, "dc": 10}


class Listener(Client):
    def __init__(self):
        super().__init__(None, "", Screen.GM)
        self.heard = []

    def reply(self, frame):
        self.heard.append(plain(frame))

    def send_update(self, update):
        self.heard.append(json.loads(update))


def test_the_table_rolls_on_during_a_what_if(db, monkeypatch):
    begun, rolled, whatif = Event(), Event(), queries.whatif

    def held_up(*arguments):
        begun.set()
        assert rolled.wait(PATIENCE)
        return whatif(*arguments)

    async def play(channel):
        for client in (table, dashboard):
            await channel.enter(client)
        await channel.receive(table, json.dumps(ROLL | {"id": "first"}).encode())
        asking = asyncio.create_task(channel.receive(dashboard, b'{"type":"query","id":"q","ask":"whatif"}'))
        await asyncio.to_thread(begun.wait, PATIENCE)
        await channel.receive(table, json.dumps(ROLL | {"id": "second"}).encode())
        rolled.set()
        await asking

    monkeypatch.setattr(queries, "whatif", held_up)
    table, dashboard = Listener(), Listener()
    with closing(Store.open(db)) as store:
        store.create("strahd")
        asyncio.run(play(Channel(store, "strahd")))

    assert [frame["id"] for frame in dashboard.heard[1:]] == ["first", "second", "q"]
    assert table.heard[-1]["characters"][0]["momentum"] == 14
    [mira] = dashboard.heard[-1]["result"]["characters"]
    assert (mira["rolls"], mira["measures"][0]["played"]) == (1, 13)
