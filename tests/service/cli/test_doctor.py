import socket
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from momentum_service.admin import shims
from tests.support.command_line import GRAPPLE, CommandLine


@pytest.fixture
def cli(db, home):
    return CommandLine(db)


def to_fix(cli, port=0):
    done = cli("doctor", "--port", port, check=False)
    faults = [line for line in done.stdout.splitlines() if line.startswith("FIX")]
    assert (done.returncode, done.stderr) == (int(bool(faults)), "")
    return faults


def test_a_new_machine_has_nothing_to_fix_and_is_left_as_it_was(cli, tmp_path, home):
    assert to_fix(cli) == []
    assert [*tmp_path.iterdir(), *home.iterdir()] == []


def test_it_tells_its_own_service_from_another_program(cli, service):
    assert "is running at" in cli("doctor", "--port", service.port).stdout
    with socket.socket() as other:
        other.bind(("127.0.0.1", 0))
        (fault,) = to_fix(cli, other.getsockname()[1])
    assert "--port" in fault


def test_a_file_that_is_no_database(cli):
    Path(cli.db).write_text("Session notes\n" * 100)

    (fault,) = to_fix(cli)

    assert "cannot be opened" in fault


def test_its_advice_for_a_damaged_database_brings_the_campaign_back(cli, tmp_path):
    cli("token", "strahd")
    cli("backup", backup := tmp_path / "then.db")
    Path(cli.db).write_text("Session notes\n" * 100)
    (fault,) = to_fix(cli)
    assert "move it" in fault and "`momentum revert BACKUP`" in fault

    Path(cli.db).rename(tmp_path / "damaged")
    cli("revert", backup, "--yes")

    assert to_fix(cli) == []
    assert "strahd" in cli("campaigns").stdout


def test_a_changed_entry(cli):
    cli.apply(*GRAPPLE)
    assert to_fix(cli) == []
    with closing(sqlite3.connect(cli.db)) as database, database:
        database.execute("UPDATE stored_events SET state = CAST(replace(state, 'ogre', 'orge') AS BLOB)")

    (fault,) = to_fix(cli)

    assert "strahd: Entry 3" in fault


@pytest.mark.parametrize("shim", ["foundry", "roll20"])
def test_a_damaged_shim_and_the_command_that_mends_it(cli, home, shim):
    (home / "FoundryVTT/Data/modules").mkdir(parents=True)
    folder = shims.install(
        shim, shims.module_folder() if shim == "foundry" else shims.extension_folder("roll20")
    )
    assert to_fix(cli) == []
    (folder / "link/link.mjs").write_text("")

    (fault,) = to_fix(cli)

    assert f"`momentum shim {shim}`" in fault
