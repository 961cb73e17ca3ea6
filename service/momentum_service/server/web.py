"""Serves the dashboard and the Foundry module on the socket's port. They hold no data, so need no token."""

import asyncio
import gzip
import re
from base64 import b64encode
from functools import cache, lru_cache
from hashlib import sha256
from http import HTTPStatus
from pathlib import Path

from websockets.asyncio.server import ServerConnection
from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from momentum_service.admin import shims
from momentum_service.server.web_site import Site, header, plain_origin
from momentum_service.views.history.chart import plotly_js

MARK = "X-Momentum-Bridge"  # tells this service from another program on its port
# Windows would take these from its registry, where they are often wrong.
_TYPES = {
    ".html": "text/html",
    ".mjs": "text/javascript",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self' {plotly}; img-src 'self' data:; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_GUARDS = {
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
    "Connection": "close",
    MARK: "1",
}
_MODULE_MANIFEST, _MODULE_ZIP = "/foundry/module.json", f"/foundry/{shims.zip_name('foundry')}"
_STRANGE_NAME = "Momentum Bridge does not answer to that name. Behind a proxy, start it with --public-url."


async def process_request(site: Site, socket: ServerConnection, request: Request) -> Response | None:
    """None lets the websocket handshake go on: a VTT's page may be anywhere, and its token is the guard."""
    path = request.path.partition("?")[0]
    if path == "/ws" and not site.is_rebound(request):
        return None
    if not site.answers_to(request):
        return _sentence(HTTPStatus.FORBIDDEN, _STRANGE_NAME)
    # The connection is cut once its buffer is "drained", which for a slow phone has to mean empty.
    socket.transport.set_write_buffer_limits(0)
    if path in (_MODULE_MANIFEST, _MODULE_ZIP):
        return await asyncio.to_thread(_module, path, site.public_url or plain_origin(request))
    if path not in _files():
        return _sentence(HTTPStatus.NOT_FOUND, "There is no such page.")
    return await asyncio.to_thread(_file, _files()[path], request)


def _module(path: str, address: str) -> Response:
    """The zip's own manifest has the links too, since that is the one which Foundry reads for an update."""
    root = address.rstrip("/")
    links = {"manifest": root + _MODULE_MANIFEST, "download": root + _MODULE_ZIP}
    if path == _MODULE_ZIP:
        return _response(HTTPStatus.OK, "application/zip", shims.zipped("foundry", links), {})
    return _response(HTTPStatus.OK, "application/json", shims.files("foundry", links)["module.json"], {})


@cache
def _files() -> dict[str, Path]:
    """A path is only ever looked up here, so none can lead elsewhere."""
    root = shims.SOURCE
    found = (path for folder in ("dashboard", "link", "widgets") for path in (root / folder).rglob("*"))
    return {f"/{path.relative_to(root).as_posix()}": path for path in found if path.suffix in _TYPES} | {
        "/": root / "dashboard" / "index.html",
        "/overlay": root / "dashboard" / "overlay.html",
        "/plotly.min.js": plotly_js(),
    }


def _file(path: Path, request: Request) -> Response:
    stat = path.stat()
    version = f'w/"{stat.st_mtime_ns:x}-{stat.st_size:x}"'
    headers = {"ETag": f"W{version[1:]}", "Vary": "Accept-Encoding"}
    if header(request, "If-None-Match") == version:
        return _response(HTTPStatus.NOT_MODIFIED, _TYPES[path.suffix], b"", headers)
    if "gzip" in header(request, "Accept-Encoding"):
        body, headers["Content-Encoding"] = _packed(path, version), "gzip"
    else:
        body = path.read_bytes()
    return _response(HTTPStatus.OK, _TYPES[path.suffix], body, headers)


@cache
def _policy() -> str:
    """Plotly adds two <style> elements: an empty one for its rules, and one for maps. No other is allowed."""
    for_maps = re.findall(
        rb'createElement\("style"\);[^`]{0,200}textContent=`([^`]*)`', plotly_js().read_bytes()
    )
    hashes = (b64encode(sha256(style).digest()).decode() for style in (b"", *for_maps))
    return _POLICY.format(plotly=" ".join(f"'sha256-{each}'" for each in hashes))


@lru_cache
def _packed(path: Path, version: str) -> bytes:
    return gzip.compress(path.read_bytes(), 5)


def _sentence(status: HTTPStatus, text: str) -> Response:
    return _response(status, "text/plain", f"{text}\n".encode(), {})


def _response(status: HTTPStatus, kind: str, body: bytes, more: dict[str, str]) -> Response:
    charset = "" if kind.startswith("application/") else "; charset=utf-8"
    about = {"Content-Type": kind + charset, "Content-Length": str(len(body))}
    policy = {"Content-Security-Policy": _policy()}
    return Response(status.value, status.phrase, Headers(policy | _GUARDS | about | more), body)
