"""The published schema, and the protocol page's examples."""

import json
import re
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

from momentum_service.cli.schema import protocol_schema
from momentum_service.views.table.updates import Screen
from tests.support.table import Table

DOCS = Path(__file__).parents[3] / "docs"
ROLL = {"type": "roll", "id": "r1", "character": "mira", "kind": "check", "die": 14, "total": 20}


def valid(side, frame):
    return Draft202012Validator(protocol_schema() | {"anyOf": [{"$ref": f"#/$defs/{side}"}]}).is_valid(frame)


def test_the_published_schema_is_the_services():
    published = json.loads((DOCS / "protocol.schema.json").read_text(encoding="utf-8"))
    assert published == json.loads(json.dumps(protocol_schema())), "make generated"


@pytest.mark.parametrize("slip", [{}, {"die": 21}, {"totl": 3}, {"kind": "damage"}])
def test_the_schema_and_the_service_agree(table, slip):
    reply = table.send(ROLL | slip)
    assert valid("d20-command", ROLL | slip) == (reply["type"] == "accepted") == (not slip)
    assert valid("reply", reply)


def test_the_protocol_pages_exchange_is_what_the_service_answers():
    page = (DOCS / "protocol.md").read_text(encoding="utf-8")
    exchange = re.findall(r"^> (.*)\n< (.*(?:\n  .*)*)", page, re.MULTILINE)
    table = Table(Screen.SCRIPT)
    assert len(exchange) == 3
    assert [table.send(json.loads(sent)) for sent, _ in exchange] == [json.loads(got) for _, got in exchange]
