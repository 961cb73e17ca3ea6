"""Where this service runs, and which names and pages are its own."""

import asyncio
import socket
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from ipaddress import ip_address
from urllib.parse import urlsplit

from websockets.asyncio.server import Server
from websockets.http11 import Request

from momentum_service.admin.launchers import ServeOptions


@dataclass
class Site(ServeOptions):
    """The service's options, and what it holds while it runs."""

    demo: bool = False
    stopped: asyncio.Event = field(default_factory=asyncio.Event)
    listen: Callable[[str, int], Awaitable[Server]] | None = None  # on a further address, once it runs
    phones: dict[str, Server] = field(default_factory=dict)  # those further addresses

    @property
    def authority(self) -> str:
        """As a program on this machine dials it."""
        host = {"0.0.0.0": "127.0.0.1", "": "127.0.0.1", "::": "::1"}.get(self.host, self.host)
        return f"[{host}]:{self.port}" if ":" in host else f"{host}:{self.port}"

    @property
    def url(self) -> str:
        return f"http://{self.authority}/"

    def pairing(self, token: str) -> str:
        return f"ws{(self.public_url or self.url).removeprefix('http')}ws#{token}"

    def overlay(self, token: str) -> str:
        """The link that shows a viewer's token as an overlay for streams."""
        return f"{self.public_url or self.url}overlay#view={token}"

    def answers_to(self, request: Request) -> bool:
        """DNS rebinding needs a name that a stranger controls, so a bare address is always safe."""
        name = _host_name(header(request, "Host"))
        with suppress(ValueError):
            return bool(ip_address(name))
        machine = socket.gethostname().lower()
        public = urlsplit(self.public_url or "").hostname
        return bool(name) and name in ("localhost", machine, f"{machine}.local", self.host.lower(), public)

    def is_rebound(self, request: Request) -> bool:
        """A page that takes us for its own server, under a name that is not ours. TLS rules that out."""
        return not self.answers_to(request) and header(request, "Origin") == plain_origin(request)

    def is_own_page(self, request: Request) -> bool:
        """Browsers always say which page is dialling, so a request that names none is a program's."""
        origin, public = header(request, "Origin"), urlsplit(self.public_url or "")
        if "Origin" not in request.headers or origin == f"{public.scheme}://{public.netloc}".lower():
            return True
        return self.answers_to(request) and origin == plain_origin(request)


def header(request: Request, name: str) -> str:
    """One that is sent twice matches nothing."""
    return ",".join(request.headers.get_all(name)).lower()


def plain_origin(request: Request) -> str:
    """The address that was asked, if no proxy stands between."""
    return f"http://{header(request, 'Host')}"


def _host_name(host: str) -> str:
    with suppress(ValueError):
        parts = urlsplit(f"//{host}")
        if parts.netloc == host and "@" not in host and parts.port != 0:
            return parts.hostname or ""
    return ""
