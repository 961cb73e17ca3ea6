"""The list of verbs: its help, and what each verb leaves unloaded."""

import pkgutil
import re
import subprocess
import sys
from importlib import import_module

import pytest
from typer.main import get_group

from momentum_service import __version__, cli
from momentum_service.cli.verbs import JOBS, MODULES
from tests.support.command_line import CommandLine
from tests.support.service import Service

FOR_IMPORTS = {"cramjam", "google_crc32c", "momentum_adapters.saved"}
FOR_SERVING = {"asyncio", "ifaddr", "jinja2", "plotly", "segno", "websockets"}
FOR_WRITING = {"filelock", "momentum_adapters.foundry", "momentum_adapters.roll20"}
TRACED = [sys.executable, "-v", "-m", "momentum_service"]


def imported(trace):
    return set(re.findall(r"^import '([\w.]+)'", trace, re.M))


def test_every_verb_is_listed_with_its_module():
    modules = {
        found.name: import_module(f"{cli.__name__}.{found.name}")
        for found in pkgutil.iter_modules(cli.__path__)
    }
    apps = {name: module.app for name, module in modules.items() if hasattr(module, "app")}
    assert {verb: name for name, app in apps.items() for verb in get_group(app).commands} == MODULES


def test_help_is_grouped_by_job_in_whole_sentences(db):
    shown = CommandLine(db)("--help", "status").stdout
    sections = dict(re.findall(r"^(\S.*):\n((?:  .*\n)+)", shown, re.M))
    assert list(sections) == ["Options", *JOBS]
    rows = dict(re.findall(r"^  ([a-z]+)  +(.*(?:\n   .*)*)", shown, re.M))
    assert list(rows) == [verb for verb in MODULES if verb != "launch"]
    assert [text for text in rows.values() if not re.search(r"[^.]\.$", text)] == []


def test_the_version_is_shown(db):
    assert CommandLine(db)("--version", "status").stdout == f"Momentum Bridge {__version__}\n"


def test_a_mistyped_verb_gets_the_nearest(db):
    assert "Did you mean 'status'?" in CommandLine(db)("statsu", check=False).stderr


@pytest.mark.parametrize("verb", [["status", "strahd"], ["apply", "strahd", "-"]], ids=["status", "apply"])
def test_a_verb_loads_neither_the_server_nor_the_importers(db, verb):
    CommandLine(db)("token", "strahd")
    done = subprocess.run([*TRACED, *verb, "--db", db], input="", capture_output=True, text=True, check=True)
    assert "msgspec" in imported(done.stderr)
    unneeded = FOR_IMPORTS | FOR_SERVING | (FOR_WRITING if verb[0] == "status" else set())
    assert imported(done.stderr) & unneeded == set()


def test_the_service_loads_no_importer_until_a_chat_is_dropped(db):
    with Service(db, TRACED) as service:
        service.client()
        assert "websockets" in imported(service.output)
        assert imported(service.output) & FOR_IMPORTS == set()
