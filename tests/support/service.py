"""The real `momentum` command and service, in processes of their own."""

import json
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from websockets.sync.client import connect

import momentum_service.games  # noqa: F401 (registers them, for tests and benchmarks alike)
from momentum_service.store.store import Store

MOMENTUM = [sys.executable, "-m", "momentum_service"]
PATIENCE = 60  # seconds


def run_momentum(db, *args, input=None, check=True, **options):
    """Runs a command on `db` in a new Python, and returns it `checked`. `options` go to `subprocess.run`."""
    done = subprocess.run(
        [*MOMENTUM, *map(str, args), "--db", db],
        input=input,
        capture_output=True,
        encoding="utf-8",
        **options,
    )
    return checked(done, check)


def checked(done, check):
    """Returns a finished command. A traceback fails the test, and with `check` so does any code but 0."""
    assert "Traceback" not in done.stderr, done.stderr
    assert not check or done.returncode == 0, done.stdout + done.stderr
    return done


def json_lines(items):
    return "".join(json.dumps(item) + "\n" for item in items)


def read_lines(text):
    return [json.loads(line) for line in text.split("\n") if line]


def until(condition):
    """Calls `condition` until its value is true, and returns that. Fails the test after `PATIENCE`."""
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.02)
    return value


class Client:
    """A socket that has sent its hello. `welcome` is the answer, and `updates` collects each update read."""

    def __init__(self, address, token, **hello):
        self.socket = connect(address, proxy=None, max_size=None, max_queue=None).__enter__()
        self.updates = []
        self.welcome = self.send({"type": "hello", "protocol": 1, "token": token, **hello})

    def send(self, frame=None, /, **fields):
        """Sends a frame, or raw text, and returns its reply."""
        self.socket.send(
            frame if isinstance(frame, (str, bytes)) else json.dumps({**(frame or {}), **fields})
        )
        return self.reply()

    def reply(self):
        """Returns the next frame that is not an update."""
        while (frame := self.receive())["type"] == "update":
            self.updates.append(frame)
        return frame

    def receive(self):
        return json.loads(self.socket.recv(PATIENCE))

    def seen(self):
        """Returns every update that the service has sent to this client so far."""
        self.send(type="query", id="seen", ask="party")
        return self.updates

    def close(self):
        self.socket.close()


class Service:
    """Runs `momentum serve` for a `with` block, on a free port that it keeps through `kill` and `start`.

    A traceback in its output fails the test when the block ends.
    """

    def __init__(self, db, command=MOMENTUM):
        self.db, self.port, self._command = db, 0, command
        self._folder = tempfile.TemporaryDirectory()
        self._log = Path(self._folder.name, "output")
        self._log.touch()
        self._clients = []

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()
        for client in self._clients:
            client.close()
        self.last_output = self.output
        self._folder.cleanup()
        assert "Traceback" not in self.last_output, self.last_output

    def start(self):
        """Returns once the service listens."""
        before = len(self.output)
        arguments = ["serve", "--db", self.db, "--port", str(self.port), "--no-browser"]
        self.process = self._start_process(arguments)

        def address():
            assert self.process.poll() is None, self.output
            return re.search(r"127\.0\.0\.1:(\d+)/", self.output[before:])

        self.port = int(until(address)[1])

    def _start_process(self, arguments):
        with self._log.open("ab") as log:
            command = [*self._command, *arguments]
            return subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=log, stderr=log)

    def kill(self):
        """Ends the process as `kill -9` does, and waits until it is gone."""
        self.process.kill()
        self.process.wait()

    def restart(self):
        self.kill()
        self.start()

    @property
    def output(self):
        return self._log.read_text(encoding="utf-8", errors="replace")

    @property
    def address(self):
        return f"ws://127.0.0.1:{self.port}/ws"

    def token(self, campaign="strahd", role="gm"):
        """Issues a new token, and makes the campaign if there is none."""
        store = Store.open(self.db)
        try:
            return store.issue_token(campaign, role)
        finally:
            store.close()

    def pairing(self, campaign="strahd", role="gm"):
        return f"{self.address}#{self.token(campaign, role)}"

    def client(self, campaign="strahd", role="gm", token=None, **hello):
        """A `Client` that is closed with the service. With no `token`, it gets a new one."""
        self._clients.append(Client(self.address, token or self.token(campaign, role), **hello))
        return self._clients[-1]
