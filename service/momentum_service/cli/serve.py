"""`serve`, and the links to what it serves: `link` and `overlay`."""

import asyncio
import errno
import os
import signal
import sys
from collections.abc import Callable
from contextlib import AsyncExitStack, suppress
from functools import partial
from typing import Annotated
from urllib.parse import urlsplit

import typer

from momentum_service.admin import tokens
from momentum_service.cli import running
from momentum_service.cli.common import Problem, open_store, say
from momentum_service.cli.options import CampaignName, Db
from momentum_service.server import phones
from momentum_service.server.connection import listening
from momentum_service.server.event_loop import new_event_loop
from momentum_service.server.web_site import Site
from momentum_service.store.databases.address import file_of
from momentum_service.store.registry import token_hash
from momentum_service.store.store import Store

app = typer.Typer()
FIRST_CAMPAIGN = "my-campaign"
HOST, PORT = "127.0.0.1", 8765

Host = Annotated[str, typer.Option(help="The address to listen on.")]
Port = Annotated[int, typer.Option(min=0, max=65535, help="The port to listen on.")]
PublicUrl = Annotated[
    str | None,
    typer.Option(envvar="MOMENTUM_PUBLIC_URL", metavar="URL", help="Its address behind a TLS proxy."),
]
Browser = Annotated[
    bool | None, typer.Option(help="Open the dashboard, signed in.", show_default="when run from a terminal")
]


@app.command()
def serve(
    db: Db, host: Host = HOST, port: Port = PORT, public_url: PublicUrl = None, browser: Browser = None
) -> None:
    """Run the service and the dashboard. If it is running already, just open the page."""
    start(site_of(db, host, port, public_url), Store.open(db), by_a_person() if browser is None else browser)


def start(site: Site, store: Store, browser: bool, terminal: bool = True) -> None:
    """With no `terminal` to print a pairing string in, the first campaign is left to the dashboard."""

    def greet() -> None:
        say(f"Momentum Bridge is running at {site.url}")
        if terminal and not (browser and running.has_browser()) and not store.registry().listings:
            _first_campaign(store, site)
        if browser:
            sign_in(store, site)
        else:
            say("For a link that signs you in to its dashboard, run: momentum link")

    try:
        run(store, site, greet)
    except Unusable:
        if not (site.port and running.is_running(site)):
            raise
        if not browser:
            raise Problem(
                f"Port {site.port} is in use: Momentum Bridge is already running at {site.url}"
            ) from None
        _open_running(store, site)


@app.command()
def link(db: Db, host: Host = HOST, port: Port = PORT, public_url: PublicUrl = None) -> None:
    """Print a link that signs you in to the dashboard, for a machine with no browser."""
    site, store = site_of(db, host, port, public_url), Store.open(db)
    say(_sign_in_link(store, site))


@app.command()
def overlay(
    campaign: CampaignName, db: Db, host: Host = HOST, port: Port = PORT, public_url: PublicUrl = None
) -> None:
    """Print a new viewer link that shows the party's meters alone, for OBS."""
    site = site_of(db, host, port, public_url)
    store = open_store(db, "write")
    say(site.overlay(tokens.issue(store, campaign, "viewer", overlay=True)))


class Unusable(Problem):
    """The address cannot be listened on."""


def by_a_person() -> bool:
    return bool(sys.stdin and sys.stdin.isatty() and sys.stdout and sys.stdout.isatty())


def site_of(db: str, host: str, port: int, public_url: str | None) -> Site:
    """With the database's whole path, which a launcher can use from any folder."""
    if public_url:
        try:
            parts = urlsplit(public_url)
            usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        except ValueError:
            usable = False
        if not usable or parts.query or parts.fragment:
            raise Problem("--public-url must be an address such as https://momentum.example.org/.")
        public_url = parts.geturl().rstrip("/") + "/"
    path = file_of(db)
    return Site(str(path.absolute()) if path else db, host, port, public_url or None)


def run(store: Store, site: Site, greet: Callable[[], None]) -> None:
    """Serves until it is interrupted, or stopped from the dashboard."""
    with suppress(KeyboardInterrupt), asyncio.Runner(loop_factory=new_event_loop) as runner:
        runner.run(_run(store, site, greet))


async def _run(store: Store, site: Site, greet: Callable[[], None]) -> None:
    async with AsyncExitStack() as stack:
        try:
            server = await stack.enter_async_context(listening(store, site))
        except (OSError, UnicodeError) as error:
            raise Unusable(_why_not(site, error)) from None
        site.port = next(iter(server.sockets)).getsockname()[1]
        with suppress(NotImplementedError):  # on Windows
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, site.stopped.set)
        stack.callback(phones.close, site)
        await phones.resume(site)
        greet()
        await site.stopped.wait()


def _why_not(site: Site, error: Exception) -> str:
    number = getattr(error, "errno", None) or 0
    if number == errno.EADDRINUSE:
        return f"Port {site.port} is in use; choose another with --port."
    cause = os.strerror(number) if number in errno.errorcode else "it is no address of this computer"
    return f"The address {site.host}:{site.port} cannot be used: {cause}."


def _first_campaign(store: Store, site: Site) -> None:
    say(
        f"Made the campaign {FIRST_CAMPAIGN!r}. Its pairing string, shown only this once:",
        f"  {site.pairing(store.issue_token(FIRST_CAMPAIGN, 'gm'))}",
        "Next: run `momentum shim foundry` or `momentum shim roll20`, and paste it there.",
    )


def _open_running(store: Store, site: Site) -> None:
    if cause := running.why_unavailable(site):
        raise Problem(
            f"Momentum Bridge is already running, and takes no rolls. It says: {cause} To stop it, press "
            "Stop Momentum Bridge on a dashboard that is still open, or log out of this computer."
        )
    token = store.issue_token("", "owner")
    if not running.knows_token(site, token):
        store.revoke_token(token_hash(token))
        raise Problem(f"Port {site.port} is in use by a Momentum Bridge with another database; try --port.")
    say(f"Momentum Bridge is already running at {site.url}")
    sign_in(store, site, token)


def sign_in(store: Store, site: Site, token: str = "", browser: bool = True) -> None:
    """Opens the page or prints its link. With a `token` the service is another's, and we are about to end."""
    url = _sign_in_link(store, site, token)
    tell = partial(say, "Open this link to sign in to its dashboard:", f"  {url}")
    if browser:
        running.open_page(url, tell, wait=bool(token))
    else:
        tell()


def _sign_in_link(store: Store, site: Site, token: str = "") -> str:
    """With this owner's token, or a new one. The oldest sign-ins are revoked."""
    token = token or store.issue_token("", "owner")
    tokens.revoke_old_sign_ins(store)
    return f"{site.public_url or site.url}#token={token}"
