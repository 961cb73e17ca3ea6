"""What the service needs on Windows, as far as it shows on any system."""

import asyncio
from contextlib import closing

import pytest
from websockets.asyncio.client import connect
from websockets.asyncio.server import serve
from websockets.exceptions import InvalidHandshake

from momentum_service.cli.serve import run, site_of
from momentum_service.server import limits
from momentum_service.server.event_loop import connection_class
from momentum_service.store.store import Store


def test_the_service_does_not_run_on_the_systems_default_loop(db, monkeypatch):
    monkeypatch.setattr(asyncio.events, "new_event_loop", lambda: pytest.fail("On Windows it is a proactor."))
    site, loops = site_of(db, "127.0.0.1", 0, None), []

    with closing(Store.open(db)) as store:
        run(store, site, lambda: (loops.append(asyncio.get_running_loop()), site.stopped.set()))

    assert isinstance(loops[0], asyncio.SelectorEventLoop)


@pytest.mark.parametrize(("platform", "held"), [("win32", 3), ("linux", 5), ("darwin", 5)])
def test_only_windows_drops_connections_past_its_limit_and_takes_more_once_there_is_room(
    platform, held, monkeypatch
):
    monkeypatch.setattr(limits, "WINDOWS_SOCKETS", 3)

    async def fill(port):
        clients = [connect(f"ws://127.0.0.1:{port}", proxy=None) for _ in range(5)]
        results = await asyncio.gather(*clients, return_exceptions=True)
        opened = [each for each in results if not isinstance(each, InvalidHandshake | OSError)]
        await asyncio.gather(*(each.close() for each in opened))
        return len(opened)

    async def fill_twice():
        limited = connection_class(platform)
        async with serve(
            lambda each: each.wait_closed(), "127.0.0.1", 0, create_connection=limited
        ) as server:
            port = server.sockets[0].getsockname()[1]
            return [await fill(port), await fill(port)]

    assert asyncio.run(fill_twice()) == [held, held]
