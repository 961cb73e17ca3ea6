import asyncio
import json
from contextlib import closing
from types import SimpleNamespace

from momentum_service.ledger.pending_replays import WAIT
from momentum_service.ledger.requests import SHOWN_FOR
from momentum_service.server import channel
from momentum_service.store.store import Store
from momentum_service.views.table.updates import Screen
from tests.support.command_line import GRAPPLE, CommandLine
from tests.support.storage import record


class Listener(SimpleNamespace):
    __hash__ = object.__hash__


def listener(screen):
    heard = asyncio.Queue()
    return Listener(
        screen=screen, other_world=None, heard=heard, reply=heard.put_nowait, send_update=heard.put_nowait
    )


def test_the_gm_alone_is_told_when_a_wait_runs_out(db, monkeypatch):
    async def watch(store):
        table, gm, viewer = channel.Channel(store, "strahd"), listener(Screen.GM), listener(Screen.VIEWER)
        ends = store.existing("strahd").entries[-1].sent_at + WAIT
        monkeypatch.setattr(channel, "now", lambda: ends - 1)
        await table.enter(viewer)
        await table.enter(gm)
        monkeypatch.setattr(channel, "now", lambda: ends)
        return (
            await gm.heard.get(),
            json.loads(await asyncio.wait_for(gm.heard.get(), 60)),
            viewer.heard.qsize(),
        )

    with closing(Store.open(db)) as store:
        record(store, [*GRAPPLE, {"type": "replay", "id": "again", "target": "grab"}], "strahd")
        welcome, update, viewers_frames = asyncio.run(watch(store))

    assert [card.entry for card in welcome.party.waits] == ["again"]
    assert (update["stale"], "waits" in update["party"], viewers_frames) == (True, False, 1)


def test_a_request_leaves_the_gms_panel_after_its_ten_minutes(db, monkeypatch):
    async def watch(store):
        table, gm = channel.Channel(store, "strahd"), listener(Screen.GM)
        ends = store.existing("strahd").entries[-1].sent_at + SHOWN_FOR
        monkeypatch.setattr(channel, "now", lambda: ends - 1)
        await table.enter(gm)
        monkeypatch.setattr(channel, "now", lambda: ends)
        return await gm.heard.get(), json.loads(await asyncio.wait_for(gm.heard.get(), 60))

    ana = {"id": "ana", "name": "Ana", "owns": ["mira"]}
    asked = {"type": "press", "id": "ask", "who": ana, "command": {"type": "burn", "character": "mira"}}
    with closing(Store.open(db)) as store:
        record(store, [*GRAPPLE, asked], "strahd")
        welcome, update = asyncio.run(watch(store))

    assert (len(welcome.party.requests), "requests" in update["party"]) == (1, False)


def test_the_table_hears_of_corrections_from_the_command_line(db):
    cli = CommandLine(db)
    cli.apply(*GRAPPLE, {"type": "burn", "id": "leap", "character": "mira"})

    async def watch(store):
        table, relay = channel.Channel(store, "strahd"), listener(Screen.RELAY)
        await table.enter(relay)
        await relay.heard.get()
        for verb, *words in map(
            str.split, ["undo leap", "redo", "replay grab --dice 3", "replay grab", "undo"]
        ):
            cli(verb, "strahd", *words)
            await table.follow()
        return [json.loads(relay.heard.get_nowait()) for _ in range(relay.heard.qsize())]

    with closing(Store.open(db)) as store:
        updates = asyncio.run(watch(store))

    assert all(each["announce"] for each in updates)
    assert [notice["text"] for each in updates for notice in each.get("notices", ())] == [
        "Mira's burn is taken back.",
        "Mira's burn stands after all.",
        "Mira: roll again.",
        "Mira: no need to roll again.",
    ]
    cli("contest", "strahd", "grab", "resist")
    assert cli.refusal("contest", "strahd", "resist", "grab").endswith("are a contest already.")
