"""A connection from hello to close, and the listening socket."""

import asyncio
import logging
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial

from eventsourcing.persistence import PersistenceError
from websockets.asyncio.server import Server, ServerConnection, serve
from websockets.exceptions import ConnectionClosed

from momentum_service.app.errors import as_refusal
from momentum_service.app.frames import read_head
from momentum_service.catalogue import say
from momentum_service.protocol.reading import read
from momentum_service.protocol.replies import Refusal
from momentum_service.protocol.shim_frames import PROTOCOL, Hello
from momentum_service.server import limits, set_up, web
from momentum_service.server.client import Client, encode
from momentum_service.server.daily_backups import daily_backups
from momentum_service.server.event_loop import connection_class
from momentum_service.server.service import Service
from momentum_service.server.web_site import Site
from momentum_service.store.disk.log_file import logging_to_file
from momentum_service.store.errors import StoreError
from momentum_service.store.registry import TokenIssued
from momentum_service.store.store import Store
from momentum_service.views.table.updates import Screen

POLICY_VIOLATION = 1008


@asynccontextmanager
async def listening(store: Store, site: Site) -> AsyncIterator[Server]:
    """Serves for as long as the block lasts. Raises `OSError` if the address cannot be had."""
    # A cold load runs on a thread, and by default would keep each reply waiting 5 ms at every system call.
    sys.setswitchinterval(0.0005)
    quiet = logging.getLogger("momentum.sockets")
    quiet.setLevel(logging.CRITICAL)  # a port scan is no news, and its debug lines would hold tokens
    _allow_many_sockets()
    service = Service(store)
    site.listen = listen = partial(
        serve,
        partial(_serve_connection, service, site),
        process_request=partial(web.process_request, site),
        create_connection=connection_class(),
        compression=None,
        max_size=limits.CLOSING_FRAME,
        max_queue=4,
        ping_timeout=None,  # a pong waits behind a long rescan; TCP still notices an unanswered ping
        close_timeout=2,
        backlog=1024,
        logger=quiet,
    )
    with logging_to_file(site.db):
        async with listen(site.host, site.port) as server, daily_backups(store):
            watching = asyncio.create_task(service.watch())
            try:
                yield server
            finally:
                watching.cancel()


def _allow_many_sockets() -> None:
    """The usual 256 or 1,024 open files would stop short of a thousand tables."""
    if sys.platform != "win32":
        import resource

        now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = limits.SOCKETS if most == resource.RLIM_INFINITY else min(limits.SOCKETS, most)
        if 0 <= now < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))


async def _serve_connection(service: Service, site: Site, socket: ServerConnection) -> None:
    """Checks the `hello`, and serves its sender until the connection closes. A refusal closes it."""
    with suppress(ConnectionClosed, ConnectionError):
        try:
            hello, token = await _read_hello(service.store, socket)
            if token.role == "owner" and not (socket.request and site.is_own_page(socket.request)):
                raise Refusal(
                    "forbidden", say("That token is for the dashboard alone; use a pairing string.")
                )
            screen = Screen.VIEWER if token.role == "viewer" else Screen.RELAY if hello.relay else Screen.GM
            await _serve_client(
                service, site, Client(socket, token.hash, screen), token.campaign or hello.campaign
            )
        except (Refusal, PersistenceError, StoreError) as error:
            await socket.send(encode(as_refusal(error).reply(None)), text=True)
            await socket.close(POLICY_VIOLATION)


async def _read_hello(store: Store, socket: ServerConnection) -> tuple[Hello, TokenIssued]:
    """The first frame and its token's record. Refuses a token that does not open the campaign named."""
    try:
        text = await asyncio.wait_for(socket.recv(decode=False), limits.HELLO_SECONDS)
    except TimeoutError:
        raise Refusal("invalid", f"No 'hello' came within {limits.HELLO_SECONDS} seconds.") from None
    if len(text) > limits.HELLO_BYTES:
        raise Refusal("too_large", f"A 'hello' may not be larger than {limits.HELLO_BYTES // 1024} KB.")
    if read_head(text).type != "hello":
        raise Refusal("forbidden", "The first frame's 'type' must be 'hello', with a token.")
    hello = read(text, Hello)
    if hello.protocol != PROTOCOL:
        raise Refusal(
            "invalid", f"This service speaks 'protocol' {PROTOCOL}; update the service or the shim."
        )
    token = store.token(hello.token)
    if token is None:
        raise Refusal("forbidden", say("That token is unknown or revoked; copy a new pairing string."))
    if token.role != "owner" and hello.campaign not in (None, token.campaign):
        registry = store.registry()
        if hello.campaign in registry.find(token.campaign).former_names:
            registry.refuse_old_name(hello.campaign)
        raise Refusal("forbidden", say("That token opens another campaign."))
    return hello, token


async def _serve_client(service: Service, site: Site, client: Client, campaign: str | None) -> None:
    """Passes each frame to the campaign's channel, or with no campaign to Set-up."""
    service.clients.add(client)
    try:
        if not campaign:
            return await set_up.serve_owner(service, site, client)
        channel = service.channel(campaign)
        client.stream = channel.stream
        try:
            await channel.enter(client)
            while True:
                await channel.receive(client, text := await client.socket.recv(decode=False))
                await client.throttle(len(text))
        finally:
            channel.leave(client)
    finally:
        service.clients.discard(client)
