"""Stored play keeps its rulings, whatever later releases do to the rules.

editions/1.db was written by the first release: seeded random play in each game, with corrections and with
moves that paid nothing then. 1.json is what that release made of it.
2.db and 2.json are the same of 0.2.0, for imports: with exhaustion kept, cleared, and stopped part-way.
Never change any of them to make these pass.
"""

import json
import shutil
from pathlib import Path

import pytest

from momentum_service.protocol.events import EDITION
from tests.support.command_line import CommandLine

FOLDER = Path(__file__).with_name("editions")
THEN = json.loads((FOLDER / "1.json").read_text())
IMPORTS = json.loads((FOLDER / "2.json").read_text())
LATER = {"type": "character", "id": "later", "character": "newcomer", "name": "Newcomer"}


@pytest.fixture
def cli(tmp_path):
    return CommandLine(shutil.copy(FOLDER / "1.db", f"{tmp_path}/momentum.db"))


def holds(now, then):
    """Every value of then is there now. A later release may add fields."""
    if isinstance(then, dict):
        return isinstance(now, dict) and all(holds(now.get(name), value) for name, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


@pytest.mark.parametrize(
    ("edition", "campaign"), [*((1, each) for each in THEN), *((2, each) for each in IMPORTS)]
)
def test_every_ruling_and_score_is_as_it_was_before_and_after_the_next_write(tmp_path, edition, campaign):
    cli = CommandLine(shutil.copy(FOLDER / f"{edition}.db", f"{tmp_path}/momentum.db"))
    was = (THEN if edition == 1 else IMPORTS)[campaign]
    for _ in ("before", "after"):
        for entry, rulings in zip(cli.log(campaign=campaign), was["rulings"], strict=False):
            assert holds([entry["then"], entry["now"]], rulings), entry
        for position, characters in was["characters"].items():
            assert holds(cli.status("--at", position, campaign=campaign)["characters"], characters)
        cli.apply(LATER, campaign=campaign)
    assert holds(cli.status(campaign=campaign)["characters"][:-1], characters)
    assert len(cli.log(campaign=campaign)) == len(was["rulings"]) + 1


def test_a_stored_campaign_moves_to_the_current_edition_at_its_next_write_and_its_log_shows_where(cli):
    length = len(THEN["d20"]["rulings"])
    assert [entry["edition"] for entry in cli.log(campaign="d20")] == [1] * length
    assert "edition" not in cli("log", "d20").stdout

    cli.apply(LATER, campaign="d20")

    assert [entry["edition"] for entry in cli.log(campaign="d20")] == [1] * length + [EDITION]
    assert f"edition {EDITION} of the rules applies from here" in cli("log", "d20", "--last", 1).stdout
    assert cli("verify", "d20").returncode == 0


def test_a_new_campaign_starts_in_the_current_edition_with_no_extra_entry(cli):
    cli.apply(LATER, campaign="new")

    assert [(entry["position"], entry["edition"]) for entry in cli.log(campaign="new")] == [(1, EDITION)]
    assert "edition" not in cli("log", "new").stdout
