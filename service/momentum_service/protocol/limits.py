"""The bounds on what a client may send, each set well above real use."""

from typing import Annotated

from msgspec import Meta

MAX_FRAME = 4 * 2**20  # bytes
MAX_VALUES = 200_000  # in one frame: a million empty lists would take a second to decode
MAX_ID = 200
MAX_NAME = 200
MAX_TEXT = 2000
MAX_TARGETS = 500
MAX_NUMBER = 10_000
MAX_CARDS = 200  # in one frame
MAX_PARTY = 2000  # tracked characters: every reply and checkpoint grows with them
MAX_CONDITIONS = 100  # on one character at a time: every change to them copies them all

Id = Annotated[str, Meta(min_length=1, max_length=MAX_ID)]
Name = Annotated[str, Meta(min_length=1, max_length=MAX_NAME, pattern=r"\S")]
Text = Annotated[str, Meta(max_length=MAX_TEXT)]
Number = Annotated[int, Meta(ge=-MAX_NUMBER, le=MAX_NUMBER)]
Targets = Annotated[tuple[Id, ...], Meta(min_length=1, max_length=MAX_TARGETS)]
