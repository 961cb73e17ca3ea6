"""People at a stand-in Roll20 table, in a Chromium that has the real extension."""

import re
from functools import partial
from itertools import count
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.support.service import until

STAND_IN = Path(__file__).parents[1] / "shim/roll20/stand-in"
ROLL20 = "https://app.roll20.net"
PATIENCE = 30_000
_GAMES = count(1)
_CARRY = """game => {
    const channel = new BroadcastChannel(game);
    channel.onmessage = ({ data }) => carry(data);
    window.arrive = (message) => {
        localStorage.setItem(`${game}/${message.id}`, JSON.stringify(message));
        channel.postMessage(message);
    };
}"""


def stand_in_file(url):
    path = urlsplit(url).path
    return STAND_IN / (path.removeprefix("/stand-in/") if path.startswith("/stand-in/") else "index.html")


def sheet_roll(template, name, character, bonus=0, always=False):
    """The chat line that a button of the 2014 sheet sends."""
    second = f"{{{{always=1}}}} {{{{r2=[[1d20+{bonus}]]}}}}" if always else "{{normal=1}}"
    called = "name" if template == "npc" else "charname"
    fields = {"rname": name, "r1": f"[[1d20+{bonus}]]", called: character}
    return f"&{{template:{template}}} {_braced(fields)} {second}"


def move(name, character, stat):
    """The chat line that a move's button on the Ironsworn sheet sends."""
    dice = {"action": f"[[d6+{stat}+(0)]]", "challenge1": "[[d10]]", "challenge2": "[[d10]]"}
    fields = {"header": name, "name": character, **dice, "stat": f"[[{stat}]]", "add": "[[0]]"}
    return f"&{{template:ironsworn_moves}} {_braced(fields)}"


def _braced(fields):
    return " ".join(f"{{{{{key}={value}}}}}" for key, value in fields.items())


def _click(button):
    # A click waits for two frames, and a tab in the background draws only one a second.
    button.page.bring_to_front()
    button.click()


def _button(within, label):
    return within.locator("button", has_text=re.compile(f"^{re.escape(label)}")).first


class User:
    """One person's tab of the stand-in Roll20."""

    def __init__(self, page):
        self.page = page
        self.panel = page.locator(".momentum-panel")
        self.requests = self.panel.locator(".mo-panel-requests .mo-request")

    def send(self, line, *faces):
        """Sends a line whose dice fall as given, and returns its message's id."""
        self.set_next_dice(*faces)
        return self.page.evaluate("line => standIn.send(line)", line)

    def set_next_dice(self, *faces):
        """The next dice that this tab throws will show these faces."""
        self.page.evaluate("faces => standIn.dice.push(...faces)", faces)

    def reload(self):
        self.page.reload()
        self.page.wait_for_selector("[data-joined]", state="attached")

    def message(self, message_id):
        return self.page.locator(f'[data-messageid="{message_id}"]')

    def press(self, message_id, *names):
        """Presses buttons on a roll's row, one after another."""
        for name in names:
            _click(_button(self.message(message_id), name))

    def press_in_panel(self, *names, seat=None):
        for name in names:
            _click(_button(self.seat(seat) if seat else self.panel, name))

    def has_row(self, message_id):
        expect(self.message(message_id).locator(".mo-card")).to_be_attached()

    def seat(self, name):
        return self.panel.locator(f'[data-character="{name.lower()}"]')

    def sees(self, **scores):
        """Waits until the panel has these scores, by character name."""
        for name, score in scores.items():
            expect(self.seat(name).locator(".mo-score")).to_have_text(str(score))

    def sees_light(self, state):
        expect(self.panel.locator(".mo-light")).to_have_attribute("data-state", state)

    def sees_line(self, text):
        """Waits until this user's chat has a line from Momentum that starts with this text."""
        expect(self.page.locator(".message", has_text=f"Momentum · {text}").last).to_be_visible()

    @property
    def received(self):
        """Every message that reached this user's browser, drawn or not."""
        return self.page.evaluate("standIn.received")

    @property
    def momentum_lines(self):
        """Momentum's lines in this user's chat, in order, without their prefix."""
        texts = self.page.locator(".message", has_text="Momentum ·").all_text_contents()
        return [text.partition("Momentum · ")[2].replace("\u200b", "") for text in texts]


class Profile:
    """A browser in which Roll20's address leads to the stand-in."""

    def __init__(self, context):
        self.context, self.errors = context, []
        context.on("weberror", lambda failure: self.errors.append(failure.error.stack))
        context.route(f"{ROLL20}/**", self._serve)
        worker = next(iter(context.service_workers), None) or context.wait_for_event("serviceworker")
        self.origin = worker.url.removesuffix("/worker/main.mjs")

    def close_pages(self):
        """Closes a game's pages. An uncaught error in any of them fails the test."""
        for page in self.context.pages[1:]:
            page.close()
        errors, self.errors = self.errors, []
        assert not errors

    @staticmethod
    def _serve(route):
        # Our scripts and styles must not lean on a lax page.
        route.fulfill(
            path=stand_in_file(route.request.url), headers={"Content-Security-Policy": "default-src 'self'"}
        )


class Roll20:
    """One game, in one browser."""

    def __init__(self, profile, source, game=None):
        self.context, self.origin, self.source = profile.context, profile.origin, source
        self.game = game or next(_GAMES)
        # Without the feed, a line that starts with ! is never seen.
        self.command = "!momentum" if source == "feed" else "/w gm !momentum"

    def join(self, user):
        page = self.context.new_page()
        page.goto(f"{ROLL20}/editor/?user={user}&game={self.game}&source={self.source}")
        page.wait_for_selector("[data-joined]", state="attached")
        return User(page)

    def also_in(self, profile):
        """Returns this game in another browser. A page in each relays the chat, as Roll20's server would."""
        other = Roll20(profile, self.source, self.game)
        ends = [self.context.new_page(), other.context.new_page()]
        for here, there in (ends, ends[::-1]):
            here.expose_function("carry", partial(there.evaluate, "message => arrive(message)"))
            here.goto(f"{ROLL20}/stand-in/roll20.css")
            here.evaluate(_CARRY, str(self.game))
        return other

    def popup(self, user):
        """The popup as it opens over this user's tab."""
        page = self.context.new_page()
        user.page.bring_to_front()
        page.goto(f"{self.origin}/popup/popup.html")
        return page

    def pair(self, gm, pairing, state="connected"):
        with self.popup(gm) as popup:
            popup.get_by_label("Pairing string").fill(pairing)
            _click(popup.get_by_role("button", name="Pair", exact=True))
            gm.sees_light(state)

    def stop_worker(self, user):
        """Stops the extension's service worker, as Chrome does when it is idle."""
        session = self.context.new_cdp_session(user.page)
        session.send("ServiceWorker.enable")
        states = []
        session.on("ServiceWorker.workerVersionUpdated", lambda event: states.extend(event["versions"]))
        session.send("ServiceWorker.stopAllWorkers")
        # Playwright delivers events only during a call.
        until(lambda: user.page.title() and any(each["runningStatus"] == "stopped" for each in states))
        session.detach()

    def outbox(self, gm):
        """The frames that the extension has stored for this game and the service has not answered."""
        read = "async game => (await import('/link/index.mjs')).browserStorage(`game:${game}`).load()"
        with self.popup(gm) as popup:
            return [kept["frame"] for kept in popup.evaluate(read, self.game)]

    def reload_extension(self):
        """Presses the extension's reload arrow on chrome://extensions."""
        with self.context.new_page() as page:
            page.goto("chrome://extensions")
            page.locator("#devMode").click()
            page.locator("#dev-reload-button").click()
