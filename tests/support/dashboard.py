"""The dashboard in Chromium, and a service that has a home folder of its own."""

import itertools
import json
import re
import subprocess
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect

from tests.support.home import home_variables
from tests.support.service import MOMENTUM, until

expect.set_options(timeout=30_000)
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
SLOW_LINK = Path(__file__).with_name("slow_link.js")
_SAME_NODE, _FOLLOWING = 0, 4  # as `compareDocumentPosition` gives them
_ids = itertools.count(1)


def at_home(home, command=MOMENTUM, **more):
    """The command line that runs `command` with `home_variables`, and with `more` variables."""
    return ["env", *(f"{name}={value}" for name, value in (home_variables(home) | more).items()), *command]


@contextmanager
def demo(home, *options):
    """Runs `momentum demo`, and gives the link that signs in to it."""
    command = [*at_home(home, TMPDIR=home), "demo", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as running:
        try:
            yield next(line.strip() for line in running.stdout if "#token=" in line)
        finally:
            running.terminate()


class Game:
    """A new campaign on a service, played through a GM's socket. Open pages get its commands as updates."""

    def __init__(self, service, name=None):
        self.service, self.name = service, name or f"Campaign {next(_ids)}"
        self.client = service.client(self.name)

    def do(self, type, /, **fields):
        """Sends a command that must be accepted, and returns its entry's id."""
        reply = self.client.send(type=type, **{"id": f"e{next(_ids)}"} | fields)
        assert reply["type"] == "accepted", reply
        return reply["id"]

    def roll(self, character="Mira", die=10, total=None, kind="check", **fields):
        return self.do("roll", character=character, kind=kind, die=die, total=total or die, **fields)

    def ask(self, question, **fields):
        return self.client.send(type="query", id="q", ask=question, **fields)["result"]

    def scores(self):
        return {seat["name"]: seat["momentum"] for seat in self.ask("party")["seats"]}

    def log(self):
        """The latest page of the log's rows, oldest first."""
        return self.ask("log")["rows"][::-1]

    def rules(self):
        forms = self.ask("forms")
        return {rule["name"]: rule.get("value") for rule in forms["rules"] + forms["numbers"]}


class Dashboard:
    """One page of the dashboard, with its `console` errors, its `requests` and the frames it `received`."""

    def __init__(self, page):
        self.page, self.console, self.requests, self.received = page, [], [], []
        page.on("console", lambda said: said.type == "error" and self.console.append(said.text))
        page.on("request", lambda request: self.requests.append(request.url))
        page.on("websocket", self._listen)
        self.dialog = page.get_by_role("dialog")
        self.rows = page.locator("main .row")

    def _listen(self, socket):
        self.requests.append(socket.url)
        socket.on("framereceived", lambda frame: self.received.append(frame))

    def go(self, title):
        self.page.get_by_role("navigation").get_by_role("link", name=title).click()
        expect(self.page.get_by_role("heading", level=1)).to_have_text(title)

    def press(self, name, within=None):
        (within or self.page).get_by_role("button", name=name, exact=True).click()

    def unfold(self, *titles):
        """Opens the folded panels with these titles, unless they are open."""
        for title in titles:
            summary = self.page.locator("summary", has_text=title)
            if not summary.evaluate("summary => summary.parentElement.open"):
                summary.click()

    def field(self, label, within=None):
        return (within or self.page).get_by_label(label, exact=True)

    def seat(self, name):
        return self.page.locator(".mo-seat").filter(has=self.page.get_by_text(name, exact=True))

    def shows(self, name, score):
        """Waits until the character's meter has this score."""
        expect(self.seat(name).get_by_role("meter")).to_have_attribute("aria-valuenow", str(score))

    def says(self, text, within=None):
        """Waits until this text is visible."""
        expect((within or self.page).get_by_text(text).first).to_be_visible()

    def wait_for_replies(self):
        """Waits until every frame that the page has sent is answered. The page must have a slow link."""
        until(lambda: self.page.evaluate("caughtUp()"))

    def type(self, text):
        """Types, with a tab character as the Tab key."""
        for index, part in enumerate(text.split("\t")):
            if index:
                self.page.keyboard.press("Tab")
            self.page.keyboard.type(part)

    def tab_to(self, control):
        """Moves the focus to a control with the Tab key alone."""
        expect(control).to_be_attached()
        for _ in range(120):
            position = control.evaluate("control => control.compareDocumentPosition(document.activeElement)")
            if position == _SAME_NODE:
                return
            self.page.keyboard.press("Shift+Tab" if position & _FOLLOWING else "Tab")
        raise AssertionError(f"The keyboard cannot reach {control}.")

    def downloaded(self, name):
        """Presses a button, and returns the download that it starts."""
        with self.page.expect_download() as started:
            self.press(name)
        return started.value

    def chart(self):
        """Waits for the chart, and returns the traces that Plotly has drawn."""
        expect(self.page.locator(".chart .scatterlayer .trace").first).to_be_attached()
        return json.loads(self.page.locator(".chart").evaluate("chart => JSON.stringify(chart.data)"))

    def allow_connection_errors(self):
        """Forgets the console errors that Chromium logs for each attempt to reach a stopped service."""
        self.console[:] = [
            line for line in self.console if not re.search("^WebSocket connection to|net::ERR_CONN", line)
        ]
