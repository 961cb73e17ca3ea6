"""Finds a service that is already running, and opens its page."""

import os
import sys
import threading
import webbrowser
from collections.abc import Callable
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException

import msgspec
from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

from momentum_service.protocol.shim_frames import PROTOCOL, Hello
from momentum_service.server.web import MARK
from momentum_service.server.web_site import Site
from momentum_service.store.registry import new_token

PATIENCE = 5  # seconds


def is_running(site: Site) -> bool:
    """Whether it is Momentum Bridge that has the port."""
    with suppress(OSError, HTTPException), closing(HTTPConnection(site.authority, timeout=PATIENCE)) as http:
        http.request("GET", "/")
        return http.getresponse().getheader(MARK) is not None
    return False


def knows_token(site: Site, token: str) -> bool:
    """Whether the running service knows a token, and so has the same database."""
    return _greet(site, token).get("type") == "welcome"


def why_unavailable(site: Site) -> str | None:
    """The running service's own words, if it cannot use its database."""
    answer = _greet(site, new_token())  # it has to look even an unknown token up
    return str(answer.get("message")) if answer.get("code") == "unavailable" else None


def _greet(site: Site, token: str) -> dict[str, object]:
    """The answer to a `hello`, or nothing."""
    failures = (OSError, WebSocketException, msgspec.DecodeError)
    with (
        suppress(*failures),
        connect(f"ws://{site.authority}/ws", proxy=None, open_timeout=PATIENCE) as socket,
    ):
        socket.send(msgspec.json.encode(Hello(type="hello", protocol=PROTOCOL, token=token)), text=True)
        return msgspec.json.decode(socket.recv(PATIENCE), type=dict[str, object])
    return {}


def has_browser() -> bool:
    """With no screen, `webbrowser` would take over the terminal with a browser that cannot run the page."""
    screens = ("BROWSER", "DISPLAY", "WAYLAND_DISPLAY")
    return sys.platform in ("win32", "darwin") or any(map(os.environ.get, screens))


def open_page(url: str, otherwise: Callable[[], object], wait: bool = False) -> None:
    """On a thread, because some browsers keep their caller waiting until they close."""
    if not has_browser():
        otherwise()
        return
    opening = threading.Thread(target=lambda: webbrowser.open(url) or otherwise(), daemon=True)
    opening.start()
    opening.join(PATIENCE if wait else 0)
