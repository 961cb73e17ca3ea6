"""The table in docs/limits.md states the limits that the code has."""

from pathlib import Path

import pytest

from momentum_adapters import limits as vtt
from momentum_adapters.roll20 import limits as roll20
from momentum_service.admin import uploads
from momentum_service.protocol import limits as frame
from momentum_service.server import limits as server
from momentum_service.store import registry

DOC = Path(__file__).parents[3] / "docs/limits.md"
ROWS = {
    "time to say": [server.HELLO_SECONDS],
    "size of `hello`": [server.HELLO_BYTES],
    "rate": [server.BURST, server.RATE, server.WEIGHT],
    "updates left": [server.BACKLOG],
    "time without": [server.READ_SECONDS],
    "connections": [server.SOCKETS],
    "on Windows": [server.WINDOWS_SOCKETS],
    "size |": [frame.MAX_FRAME, server.CLOSING_FRAME],
    "values": [frame.MAX_VALUES],
    "an id": [frame.MAX_ID],
    "a name": [frame.MAX_NAME],
    "a reason": [frame.MAX_TEXT],
    "targets": [frame.MAX_TARGETS],
    "cards": [frame.MAX_CARDS],
    "a total": [frame.MAX_NUMBER],
    "its name": [registry.MAX_NAME],
    "tracked": [frame.MAX_PARTY],
    "conditions": [frame.MAX_CONDITIONS],
    "its id": [vtt.MAX_ID],
    "a speaker's": [vtt.MAX_NAME],
    "a roll's": [vtt.MAX_LABEL],
    "a number": [vtt.MAX_NUMBER],
    "Foundry: rolls": [vtt.MAX_ROLLS],
    "Foundry: a card's": [vtt.MAX_MARKUP],
    "Roll20: text": [roll20.MAX_CONTENT],
    "Roll20: HTML": [roll20.MAX_ELEMENTS, roll20.MAX_WORDS, roll20.MAX_NESTING],
    "Roll20: inline": [roll20.MAX_INLINE],
    "Roll20: a formula": [roll20.MAX_DEPTH, roll20.MAX_FORMULA],
    "Roll20: d20": [roll20.MAX_TESTS],
    "one saved": [vtt.MAX_MESSAGE_BYTES],
    "a zipped": [vtt.MAX_UNPACKED_BYTES, vtt.MAX_UNPACKED_FILES],
    "a Roll20 archive": [roll20.MAX_ARCHIVE_BYTES],
    "a chat dropped": [uploads.MAX_BYTES, uploads.MAX_FILES],
    "unreadable": [vtt.MAX_PROBLEMS],
}


def spellings(limit):
    sizes = {10: "KB", 20: "MB", 30: "GB"}
    return [f"{limit:,}", *(f"{limit / 2**bits:g} {unit}" for bits, unit in sizes.items())]


@pytest.mark.parametrize("start", ROWS)
def test_a_row_states_its_limits(start):
    table = DOC.read_text(encoding="utf-8").splitlines()

    (row,) = (line.replace("±", "").replace(", ", " ") for line in table if line.startswith(f"| {start}"))

    for limit in ROWS[start]:
        assert any(f" {spelled} " in row for spelled in spellings(limit)), f"{limit} is not in {row}"
