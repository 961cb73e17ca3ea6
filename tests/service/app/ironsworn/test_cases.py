"""Messages after which other tools went wrong, live and on import."""

import json
from pathlib import Path

import pytest

from tests.support.ironsworn import has
from tests.support.service import json_lines, read_lines

CASES = read_lines(Path(__file__).with_name("cases.jsonl").read_text(encoding="utf-8"))


def check_log(momentum, case):
    moves = [row for row in read_lines(momentum("log", "saga", "--json").stdout) if row["type"] == "move"]
    for move, expected in zip(moves, case["expect"], strict=True):
        has(move["now"], **expected["now"])
        has(move, **{name: value for name, value in expected.items() if name != "now"})


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_forwarded_twice(momentum, case):
    head = {"type": "message", "source": case["source"], "system": case.get("system")}
    momentum("apply", "saga", "-", input=json_lines(head | {"message": m} for m in case["messages"] * 2))
    check_log(momentum, case)


def test_a_saved_foundry_chat_has_its_meter_and_its_burn(momentum, tmp_path):
    case = next(case for case in CASES if "burn" in case["name"])
    saved = tmp_path / "messages.db"
    saved.write_text(json_lines(case["messages"]), encoding="utf-8")
    for _ in range(2):
        momentum("import", "saga", saved)
    check_log(momentum, case)
    assert json.loads(momentum("status", "saga", "--json").stdout)["position"] == 5
