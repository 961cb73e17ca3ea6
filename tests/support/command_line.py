"""The `momentum` command in this process, which is quicker than starting one for each of many calls."""

import io
import sys
from contextlib import redirect_stderr, redirect_stdout
from subprocess import CompletedProcess
from unittest.mock import patch

from momentum_service.cli import main
from tests.support.service import json_lines, read_lines

GRAPPLE = [
    {"type": "character", "id": "c", "character": "mira", "name": "Mira"},
    {"type": "roll", "id": "grab", "character": "mira", "kind": "check", "die": 14, "total": 19},
    {
        "type": "roll",
        "id": "resist",
        "character": "ogre",
        "kind": "check",
        "die": 9,
        "total": 13,
        "npc": True,
    },
    {"type": "roll", "id": "hit", "character": "mira", "kind": "attack", "die": 20, "total": 25, "dc": 15},
]


class Keyboard(io.TextIOWrapper):
    """Standard input that claims to be a terminal."""

    def isatty(self):
        return True


class CommandLine:
    """Runs verbs on one database: `cli("status", "strahd")` returns a `CompletedProcess`.

    Standard input is a pipe that holds `input`, or a terminal at which `typed` was typed. With `check`, any
    exit code but 0 fails the test.
    """

    def __init__(self, db):
        self.db = db

    def __call__(self, *args, input="", typed=None, check=True):
        source = io.BytesIO((input if typed is None else typed).encode())
        stdin = (io.TextIOWrapper if typed is None else Keyboard)(io.BufferedReader(source), "utf-8")
        out, err = (io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True) for _ in range(2))
        argv, code = ["momentum", *map(str, args), "--db", self.db], 0
        with patch.multiple(sys, argv=argv, stdin=stdin), redirect_stdout(out), redirect_stderr(err):
            try:
                main()
            except SystemExit as stop:
                code = stop.code
        done = CompletedProcess(argv, code, out.buffer.getvalue().decode(), err.buffer.getvalue().decode())
        assert not check or code == 0, done.stdout + done.stderr
        return done

    def apply(self, *commands, campaign="strahd"):
        """Applies commands that must all be accepted, and returns their replies."""
        return read_lines(self("apply", campaign, "-", input=json_lines(commands)).stdout)

    def log(self, *filters, campaign="strahd"):
        return read_lines(self("log", campaign, "--json", *filters).stdout)

    def status(self, *options, campaign="strahd"):
        return read_lines(self("status", campaign, "--json", *options).stdout)[0]

    def scores(self, *options, campaign="strahd"):
        return {c["id"]: c["momentum"] for c in self.status(*options, campaign=campaign)["characters"]}

    def refusal(self, *args, **options):
        """Runs a verb that must exit with 1 and one line of error, and returns that line."""
        done = self(*args, check=False, **options)
        assert (done.returncode, done.stderr.count("\n")) == (1, 1), done.stdout + done.stderr
        return done.stderr.strip()
