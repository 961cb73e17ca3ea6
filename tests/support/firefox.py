"""The system's Firefox, driven over WebDriver BiDi, since Playwright drives only its own build."""

import base64
import json
import mimetypes
import shutil
import subprocess
from contextlib import contextmanager
from itertools import count

import pytest
from websockets.sync.client import connect

from tests.support.roll20_table import ROLL20, stand_in_file
from tests.support.service import PATIENCE, until

NO_OUTSIDE_HOSTS = {"network.dns.disabled": True, "network.proxy.type": 0}


@contextmanager
def launch_firefox(profile, preferences):
    """A Firefox in which Roll20's address leads to the stand-in."""
    found = shutil.which("firefox-esr") or shutil.which("firefox")
    if not found:
        pytest.fail("These tests need Firefox on the PATH.")
    profile.mkdir()
    wanted = (NO_OUTSIDE_HOSTS | preferences).items()
    (profile / "user.js").write_text("".join(f'user_pref("{k}", {json.dumps(v)});\n' for k, v in wanted))
    # System access lets a test open the extension's popup.
    flags = ["--headless", "--no-remote", "--remote-debugging-port", "0", "--remote-allow-system-access"]
    process = subprocess.Popen([found, *flags, "--profile", profile], stderr=subprocess.DEVNULL)
    try:
        note = profile / "WebDriverBiDiServer.json"
        port = json.loads(until(lambda: note.exists() and note.read_text()))["ws_port"]
        with connect(f"ws://127.0.0.1:{port}/session", proxy=None, max_size=None) as socket:
            yield Firefox(socket)
    finally:
        process.terminate()
        process.wait()


class Firefox:
    def __init__(self, socket):
        self._socket, self._ids = socket, count(1)
        self.call("session.new", capabilities={})
        self.call("session.subscribe", events=["network.beforeRequestSent"])
        roll20 = {"type": "pattern", "hostname": ROLL20.removeprefix("https://")}
        self.call("network.addIntercept", phases=["beforeRequestSent"], urlPatterns=[roll20])

    def install(self, folder):
        self.call("webExtension.install", extensionData={"type": "path", "path": str(folder)})

    def open(self, url):
        """A new tab, as a function that gives the value of a JavaScript expression there."""
        context = self.call("browsingContext.create", type="tab")["context"]
        self.call("browsingContext.navigate", context=context, url=url, wait="complete")

        def evaluate(expression):
            done = self.call(
                "script.evaluate", expression=expression, target={"context": context}, awaitPromise=True
            )
            assert done["type"] == "success", done["exceptionDetails"]["text"]
            return done["result"].get("value")

        evaluate.context = context
        return evaluate

    def call(self, method, /, **params):
        """Sends a command, and serves the stand-in until its result comes."""
        sent = self._send(method, params)
        while (message := json.loads(self._socket.recv(PATIENCE))).get("id") != sent:
            if message.get("params", {}).get("isBlocked"):
                self._serve(message["params"]["request"])
        assert message["type"] == "success", message
        return message["result"]

    def _send(self, method, params):
        self._socket.send(json.dumps({"id": (number := next(self._ids)), "method": method, "params": params}))
        return number

    def _serve(self, request):
        file = stand_in_file(request["url"])
        headers = {
            "Content-Type": mimetypes.guess_type(file)[0],
            "Content-Security-Policy": "default-src 'self'",
        }
        response = {
            "request": request["request"],
            "statusCode": 200,
            "headers": [{"name": k, "value": {"type": "string", "value": v}} for k, v in headers.items()],
            "body": {"type": "base64", "value": base64.b64encode(file.read_bytes()).decode()},
        }
        self._send("network.provideResponse", response)
