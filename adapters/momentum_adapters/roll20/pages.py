"""Cuts a saved page into its messages. A whole page is never parsed: its tree would be ten times its size."""

import binascii
import json
import plistlib
import re
from contextlib import suppress

import msgspec
from msgspec import Struct, field

from momentum_adapters import json_text
from momentum_adapters.roll20.feed import sent_at
from momentum_adapters.roll20.message import time_in

# Scripts hold templates that look like messages. Chat text cannot match, as the page escapes its "<".
_PART = re.compile(
    rb"""<script\b.*?(?:</script\s*>|\Z)
    | (?P<message><div\s[^<>]{0,500}?\bclass\s*=\s*["']?(?:[^<>"'=]{0,200}\s)?message[\s"'>])""",
    re.I | re.S | re.X,
)
_DIV = re.compile(rb"<(?P<closing>/?)div\b", re.I)
_MESSAGE_ID = re.compile(rb"""[^>]*\bdata-messageid\s*=\s*["']?([^\s"'>]{1,100})""", re.I)
_MSGDATA = re.compile(rb"""\bvar\s+msgdata\s*=\s*["']([^"']*)""")
_IS_GM = re.compile(rb"""\bis_gm["']?\s*(?:=|,\s*\{\s*value\s*:)\s*true""")
_SAVER = re.compile(rb"""\bcurrentPlayer["']?\s*(?:=|,\s*\{\s*value\s*:)\s*\{\s*id\s*:\s*["']([-\w]+)""")
_SINGLE_FILE = re.compile(rb"^Content-Transfer-Encoding: quoted-printable", re.M)


class Saved(Struct, gc=False):
    """One message, not yet read."""

    id: str
    time: int
    body: msgspec.Raw | bytes  # JSON from `msgdata`, or HTML
    made_at: int | None = None  # for HTML: its sender's time, mended to suit its place on the page


class _Stamp(Struct):
    priority: float | None = field(default=None, name=".priority")


class Page:
    def __init__(self, data: bytes) -> None:
        self.damaged = False
        if data.startswith(b"bplist"):  # Safari's "Web Archive"
            try:
                data = bytes(memoryview(plistlib.loads(data)["WebMainResource"]["WebResourceData"]))
            except (LookupError, RecursionError, TypeError, ValueError):
                data, self.damaged = b"", True
        if (encoding := json.detect_encoding(data)) not in ("utf-8", "utf-8-sig"):
            data = data.decode(encoding, "replace").encode()
        if _SINGLE_FILE.search(data, 0, 2000):  # a browser's "Webpage, Single File"
            data = binascii.a2b_qp(data)
        self.fed: list[Saved] = []  # by time
        self.drawn: list[Saved] = []  # in the page's order
        self.saved_by_gm = False
        self.saver: str | None = None  # the player id of whoever saved the page
        start = None
        for part in _PART.finditer(data):
            if start is not None:
                self._draw(data, start, part.start(), last=not part["message"])
            start = part.start() if part["message"] else None
            if start is None:
                self._read_script(data, *part.span())
        if start is not None:
            self._draw(data, start, len(data), last=True)

    def _draw(self, data: bytes, start: int, end: int, *, last: bool) -> None:
        if not (found := _MESSAGE_ID.match(data, start, end)):
            return  # one of Roll20's own notices
        if last and not (end := _end_of_div(data, start, end)):
            self.damaged = True  # half a total would be a wrong one
            return
        message_id = found[1].decode(errors="replace")
        self.drawn.append(Saved(message_id, time_in(message_id) or 0, data[start:end]))

    def _read_script(self, data: bytes, start: int, end: int) -> None:
        if not (found := _MSGDATA.search(data, start, end)):
            return
        self.saved_by_gm = bool(_IS_GM.search(data, start, end))
        saver = _SAVER.search(data, start, end)
        self.saver = saver[1].decode() if saver else None
        try:
            text = binascii.a2b_base64(memoryview(data)[slice(*found.span(1))])
            maps = msgspec.json.decode(
                json_text.mended(text or b"[]"), type=list[dict[str, msgspec.Raw] | None]
            )
        except (ValueError, RecursionError):
            self.damaged = True
            return
        self.fed += (_fed(*message) for messages in maps for message in (messages or {}).items())
        self.fed.sort(key=lambda saved: saved.time)


def _fed(message_id: str, body: msgspec.Raw) -> Saved:
    priority = None
    with suppress(ValueError):  # reading the message will say what is wrong with it
        priority = msgspec.json.decode(body, type=_Stamp).priority
    return Saved(message_id, sent_at(message_id, priority) or 0, body)


def _end_of_div(data: bytes, start: int, end: int) -> int:
    """Where the element at `start` closes, or 0 if it never does."""
    depth = 0
    for tag in _DIV.finditer(data, start, end):
        depth += -1 if tag["closing"] else 1
        if not depth:
            return tag.start()
    return 0
