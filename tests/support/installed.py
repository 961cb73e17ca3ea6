"""An installed Momentum Bridge, in a home of its own, with a browser that only notes what it is given."""

import json
import os
import socket
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

from tests.support.service import Client, until

BROWSER = """import json, os, pathlib, sys
note = pathlib.Path(sys.argv[0]).with_name(f"{os.getpid()}.part")
note.write_text(json.dumps({"url": sys.argv[1], "libraries": os.environ.get("LD_LIBRARY_PATH", "")}))
note.rename(note.with_suffix(".opened"))
"""
FOLDERS = (
    "HOME",
    "USERPROFILE",
    "APPDATA",
    "WIN_PD_OVERRIDE_LOCAL_APPDATA",
    "WIN_PD_OVERRIDE_DESKTOPDIRECTORY",
)
KEPT = ("SYSTEM", "PATHEXT", "WINDIR", "COMSPEC", "TEMP", "TMP", "WINE")


class Installed:
    """One installation, run with no Python on the path.

    `command` is its `momentum`, and `windowed` is what a double click runs.
    """

    def __init__(self, home, command, windowed):
        self.home, self._command, self._windowed = home, command, windowed
        (home / "browser.py").write_text(BROWSER)
        self.environment = (
            {name: value for name, value in os.environ.items() if name.startswith(KEPT)}
            | dict.fromkeys(FOLDERS, str(home))
            | {"PATH": str(Path(os.environ["SYSTEMROOT"], "System32") if sys.platform == "win32" else home)}
            | {"BROWSER": f'"{Path(sys.executable).as_posix()}" "{(home / "browser.py").as_posix()}" %s'}
        )
        with socket.socket() as free:
            free.bind(("127.0.0.1", 0))
            self.port = free.getsockname()[1]
        self.address = f"ws://127.0.0.1:{self.port}/ws"
        self._started = []

    def run(self, *arguments, check=True):
        """Runs a verb and returns all its output. With `check`, any exit code but 0 fails the test."""
        done = subprocess.run(
            [*self._command, *map(str, arguments)],
            input="",
            capture_output=True,
            encoding="utf-8",
            env=self.environment,
            cwd=self.home,
        )
        assert "Traceback" not in done.stderr, done.stderr
        assert not check or done.returncode == 0, done.stdout + done.stderr
        return done.stdout + done.stderr

    def start(self, command):
        """Runs something that is to open the dashboard, and returns what the browser was given."""
        process = subprocess.Popen(command, env=self.environment, cwd=self.home)
        self._started.append(process)
        until(lambda: process.poll() or any(self.home.glob("*.opened")))
        assert not process.poll(), "It ended with an error."
        (note,) = self.home.glob("*.opened")
        opened = json.loads(note.read_text())
        note.unlink()
        assert opened["url"].startswith(f"http://127.0.0.1:{self.port}/#token="), opened
        self.owner_token = opened["url"].partition("#token=")[2]
        return opened

    def double_click(self):
        return self.start([*self._windowed, "--port", str(self.port)])

    def set_up(self, **request):
        """The result of one request from the dashboard's Set-up page."""
        with closing(Client(self.address, self.owner_token)) as owner:
            reply = owner.send(request, id="request")
        assert reply["type"] != "refused", reply
        return reply.get("result")

    def pair(self, campaign):
        """A GM's `Client` for the campaign, to be used in a `with` block."""
        pairing = self.set_up(type="make_token", campaign=campaign, role="gm")["pairing"]
        return closing(Client(*pairing.split("#")))

    def get(self, path):
        with build_opener(ProxyHandler({})).open(f"http://127.0.0.1:{self.port}{path}") as response:
            return response.read()

    def is_listening(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def stop(self):
        self.set_up(type="quit")
        until(lambda: not self.is_listening())

    def end(self):
        """Stops all that was started. A launcher's service is no child of ours, so it is asked to quit."""
        try:
            if self.is_listening():
                self.stop()
        finally:
            for process in self._started:
                process.kill()
                process.wait()
