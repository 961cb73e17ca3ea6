"""The files that verbs read, write and must leave alone."""

import os
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from functools import partial
from pathlib import Path, PureWindowsPath
from types import SimpleNamespace

import psutil
import pytest

from momentum_service.admin import shims
from momentum_service.store.databases.sqlite_file import uri
from momentum_service.store.disk import files
from momentum_service.store.disk.data_folder import data_folder, default_database
from momentum_service.store.store import Store
from tests.benchmarks import play
from tests.service.faults.mishaps import limit_files
from tests.support.command_line import GRAPPLE, CommandLine
from tests.support.service import run_momentum
from tests.support.storage import adjust, record

READING = [
    ("status", "strahd"),
    ("log", "strahd"),
    ("why", "strahd", "Mira"),
    ("whatif", "strahd", "--set", "margin=3"),
    ("export", "strahd"),
    ("verify", "strahd"),
    ("campaigns",),
    ("tokens",),
    ("doctor", "--port", 0),
]
KILLED_WHILE_WRITING = """
import os, signal, sys
from momentum_service.cli import main
os.fsync = lambda _: os.kill(os.getpid(), signal.SIGKILL)
main()
"""


@pytest.fixture(autouse=True)
def usual_umask(home):
    before = os.umask(0o022)
    yield
    os.umask(before)


@pytest.fixture
def cli(db):
    cli = CommandLine(db)
    cli.apply(*GRAPPLE)
    return cli


@pytest.fixture
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("files")


def contents(folder):
    return {path.name: path.is_dir() or path.read_bytes() for path in folder.iterdir()}


def mode(path):
    return Path(path).stat().st_mode & 0o777


def killed(db, *args):
    done = subprocess.run([sys.executable, "-c", KILLED_WHILE_WRITING, *map(str, args), "--db", db])
    assert done.returncode == -signal.SIGKILL


def test_a_killed_export_leaves_the_last_one_and_nothing_else_for_good(cli, folder):
    cli("export", "strahd", "-o", target := folder / "strahd.jsonl")
    good = target.read_bytes()
    cli.apply(adjust("later"))

    killed(cli.db, "export", "strahd", "-o", target)
    assert target.read_bytes() == good

    cli("export", "strahd", "-o", target)
    assert list(folder.iterdir()) == [target] and b"later" in target.read_bytes()


def test_an_export_onto_a_full_disk_leaves_the_last_one(cli, db, folder):
    cli("export", "strahd", "-o", target := folder / "strahd.jsonl")
    before = contents(folder)
    cli.apply(*play.rolls(400))

    done = run_momentum(
        db, "export", "strahd", "-o", target, check=False, preexec_fn=partial(limit_files, 0, 50_000)
    )

    assert (done.returncode, contents(folder)) == (1, before)
    assert done.stderr.startswith(f"{target} cannot be used")


def test_what_a_killed_backup_left_goes_with_the_next_but_a_running_one_is_spared(cli, folder):
    killed(cli.db, "backup", folder / "killed.db")
    assert [name.startswith(files.UNFINISHED) for name in contents(folder)] == [True]

    with files.written_whole(folder / "running") as file:
        cli("backup", folder / "next.db")
        file.write_text("whole")

    assert sorted(contents(folder)) == ["next.db", "running"]


@pytest.mark.parametrize(
    "options", [("jsonl",), ("csv",), ("html",), ("csv", "--players"), ("html", "--players")]
)
def test_an_export_replaces_an_earlier_one_unasked_and_only_the_gms_is_private(cli, folder, options):
    for _ in range(2):
        cli("export", "strahd", "-o", folder / "export", "--format", *options)

    assert mode(folder / "export") == (0o644 if "--players" in options else 0o600)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("chat.html", "<!doctype html><title>Chat Log for Strahd</title>"),
        ("messages.jsonl", '{"_id":"a","content":"1d20"}\n'),
        ("loot.csv", "\ufeffsession,time,type,gold\n"),
    ],
)
def test_an_export_asks_before_it_replaces_another_file(cli, folder, name, text):
    (theirs := folder / name).write_text(text)
    export = ("export", "strahd", "-o", theirs)

    assert "--yes" in cli.refusal(*export)
    assert cli(*export, typed="n\n", check=False).returncode == 1
    assert theirs.read_text() == text

    for agreeing in (partial(cli, *export, typed="y\n"), partial(cli, *export, "--yes")):
        theirs.write_text(text)
        agreeing()
        assert "Mira" in theirs.read_text()


def test_an_export_goes_through_a_link_and_into_a_pipe(cli, momentum, folder):
    (folder / "link.csv").symlink_to("real.csv")

    cli("export", "strahd", "-o", folder / "link.csv")

    piped = momentum("export", "strahd", "-o", "/dev/stdout", "--format", "csv").stdout
    assert (folder / "link.csv").is_symlink() and piped.startswith((folder / "real.csv").read_text())


@pytest.mark.parametrize("writable", [True, False], ids=["writable", "read-only"])
@pytest.mark.parametrize("made_by", ["backup", "hand"])
def test_reading_a_copy_changes_nothing(cli, folder, monkeypatch, made_by, writable):
    copy = folder / "copy.db"
    cli("backup", copy) if made_by == "backup" else shutil.copy(cli.db, copy)
    if not writable:  # root ignores modes, so the folder's time shows whether anything was made in it
        monkeypatch.setattr(os, "access", lambda path, mode: mode != os.W_OK)
    before, touched = contents(folder), folder.stat().st_mtime_ns

    said = {
        verb[0]: CommandLine(str(copy))(
            *verb, check=writable or made_by == "backup" or verb[0] != "doctor"
        ).stdout
        for verb in READING
    }

    assert "Mira" in said["status"] and "strahd: " in said["doctor"]
    assert contents(folder) == before
    assert writable or folder.stat().st_mtime_ns == touched


def test_a_mistyped_database_is_named_and_not_made(folder):
    cli = CommandLine(str(folder / "typo/momentum.db"))

    for verb in [*READING, ("undo", "strahd"), ("revoke", "1234"), ("backup", folder)]:
        done = cli(*verb, check=False)
        assert verb == ("tokens",) or cli.db in done.stdout + done.stderr

    assert contents(folder) == {}


@pytest.mark.parametrize(
    ("verb", "cause"),
    [
        (("import", "strahd", "lost.json"), "lost.json"),
        (("import", "strahd", "notes.txt"), "notes.txt"),
        (("restore", "strahd", "notes.txt"), "Line 1"),
        (("revert", "notes.txt"), "not a whole backup"),
        (("apply", "a/b", "notes.txt"), "cannot name a campaign"),
        (("token", "a/b"), "cannot name a campaign"),
    ],
)
def test_a_verb_that_refuses_its_input_makes_no_database(tmp_path, monkeypatch, verb, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "notes.txt").write_text("Buy more dice.")

    assert cause in CommandLine("typo/momentum.db").refusal(*verb)
    assert [path.name for path in tmp_path.iterdir()] == ["notes.txt"]


def test_the_database_its_side_files_its_backups_and_new_folders_are_private(folder):
    with closing(Store.open(str(folder / "new/newer/momentum.db"))) as store:
        record(store, [adjust("a")])
        store.backups.save_daily()

        modes = sorted((path.is_dir(), mode(path)) for path in folder.rglob("*"))

    assert modes == [(False, 0o600)] * 4 + [(True, 0o700)] * 3


def test_what_is_already_in_the_data_folder_becomes_private_and_elsewhere_stays_as_chosen(cli):
    data_folder().mkdir(parents=True)
    ours = Path(shutil.copy(cli.db, default_database()))
    for database in (ours, Path(cli.db)):
        database.chmod(0o664)

    with closing(sqlite3.connect(ours)) as older_release:
        older_release.execute("SELECT 1 FROM stored_events").fetchall()
        for database in (ours, cli.db):
            CommandLine(str(database))("token", "strahd")

        assert [mode(f"{ours}{ending}") for ending in ("", "-wal", "-shm")] == [0o600] * 3
    assert (mode(data_folder()), mode(cli.db)) == (0o700, 0o664)


def test_a_network_drive_takes_and_gives_backups_but_holds_no_live_database(cli, folder, monkeypatch):
    mounts = [("/", "ext4"), (folder, "autofs"), (folder, "cifs"), (folder / "stick", "vfat")]
    listed = [SimpleNamespace(mountpoint=str(place), fstype=kind) for place, kind in mounts]
    monkeypatch.setattr(psutil, "disk_partitions", lambda all: listed)
    there = CommandLine(str(folder / "momentum.db"))

    assert "network drive" in there.refusal("token", "strahd")
    assert contents(folder) == {}
    cli("backup", there.db)
    assert there.scores() == cli.scores()
    assert "network drive" in there.refusal("serve")
    assert "network drive" in there("doctor", "--port", 0).stdout
    CommandLine(str(folder / "stick/momentum.db"))("token", "strahd")


@pytest.mark.parametrize(
    ("path", "on_network", "for_sqlite"),
    [
        (r"\\nas\share\my game.db", True, "file:////nas/share/my%20game.db?mode=ro"),
        (r"C:\Users\Zoë\#1.db", False, "file:///C:/Users/Zo%C3%AB/%231.db?mode=ro"),
    ],
)
def test_windows_paths(path, on_network, for_sqlite):
    assert files.is_on_network(PureWindowsPath(path)) == on_network
    assert uri(PureWindowsPath(path), "mode=ro") == for_sqlite


def test_the_microsoft_stores_python_keeps_data_where_other_programs_see_it(home, cli, monkeypatch):
    usual, prefix = default_database(), sys.base_prefix
    visible = home / "Momentum Bridge/momentum.db"
    monkeypatch.setattr(sys, "base_prefix", "/Program Files/WindowsApps/PythonSoftwareFoundation.Python.3.12")
    assert (default_database(), shims.extension_folder("roll20").parent) == (visible, visible.parent)

    usual.parent.mkdir(parents=True)
    earlier = CommandLine(str(shutil.copy(cli.db, usual)))
    assert default_database() == usual
    assert f'momentum backup "{visible}"' in earlier("doctor", "--port", 0, check=False).stdout

    earlier("backup", visible)
    assert default_database() == visible
    monkeypatch.setattr(sys, "base_prefix", prefix)
    assert default_database() == visible
