"""A game in the stand-in Foundry: a browser for each person, and the real service."""

import html
import json
import re

import msgspec
from playwright.sync_api import expect

from momentum_service.store.store import Store
from tests.support.foundry_server import ASSISTANT, GAMEMASTER, FoundryServer
from tests.support.service import until

expect.set_options(timeout=30_000)
TITLES = {"ath": "Athletics Check", "ste": "Stealth Check", "prc": "Perception Check", "ins": "Insight Check"}
IRONSWORN_SHEET = {
    "momentum": {"value": 2, "resetValue": 2},
    "health": {"value": 5},
    "spirit": {"value": 5},
    "debility": {"wounded": False, "custom1": False, "custom1name": ""},
}


def d20(actor, what, die, total, dc=None, **more):
    """A dnd5e message. `what` is "attack" or a skill's id."""
    term = {"class": "Die", "number": 1, "faces": 20, "results": [{"result": die, "active": True}]}
    roll = {"class": "D20Roll", "options": {"target": dc}, "terms": [term], "total": total, "evaluated": True}
    purpose = {"type": "attack"} if what == "attack" else {"type": "skill", "skillId": what}
    return {
        "speaker": {"actor": actor, "alias": actor.title()},
        "flavor": TITLES.get(what, "Longsword - Attack Roll"),
        "rolls": [json.dumps(roll)],
        "flags": {"dnd5e": {"roll": purpose}},
        **more,
    }


def move_card(actor, move, action, stat, challenge, momentum, burned_to=None):
    """The content of a move's message in the Ironsworn system."""
    roll = {
        "rawActionDieValue": action,
        "rawChallengeDiceValues": challenge,
        "preRollOptions": {
            "moveDsId": f"move:classic/{move}",
            "actorId": actor,
            "stat": {"source": "iron", "value": stat},
            "momentum": momentum,
        },
        "postRollOptions": {} if burned_to is None else {"replacedOutcome": {"value": burned_to}},
    }
    title = move.rpartition("/")[2].replace("_", " ").title()
    dice = f"{action} + {stat} against {challenge[0]} and {challenge[1]}"
    data = html.escape(json.dumps(roll))
    return f'<article class="ironsworn-roll" data-ironswornroll="{data}"><b>{title}</b> {dice}</article>'


class Window:
    """One person's page of the stand-in Foundry, with the module in it."""

    def __init__(self, page, user):
        self.page, self.user = page, user
        self.panel = page.locator("#momentum-bridge")
        self.light = self.panel.locator(".mo-light")
        self.request = self.panel.locator(".mo-panel-requests .mo-request")
        self.note = self.panel.locator(".mo-panel-notes")
        self.toast = page.locator("#notifications li").last
        self.sent = []  # every frame that it sent to the service
        self._unanswered = 0
        page.on("websocket", self._follow)

    def _follow(self, socket):
        def sent(text):
            self.sent.append(json.loads(text))
            self._unanswered += 1

        def received(text):
            self._unanswered -= json.loads(text)["type"] != "update"

        if socket.url.endswith("/ws"):
            self._unanswered = 0
            socket.on("framesent", sent)
            socket.on("framereceived", received)

    def wait_for_rescan(self):
        """Waits until the page has sent the sheets that end a rescan, and every frame is answered."""
        self.wait_for(lambda: any(frame["type"] == "actor" for frame in self.sent) and not self._unanswered)

    def has_stored(self, count):
        """Waits until this many frames are in the browser's storage, which lags behind the light."""
        kept = """async () => {
            const { browserStorage } = await import("/modules/momentum-bridge/link/index.mjs");
            return (await browserStorage("momentum-bridge-barovia").load()).length;
        }"""
        until(lambda: self.page.evaluate(kept) == count)

    def wait_for(self, condition):
        """As `until`, but it keeps calling the page, since Playwright delivers events only then."""
        return until(lambda: self.page.evaluate("true") and condition())

    def reload(self):
        self.sent.clear()
        self.page.reload()
        expect(self.panel).to_be_visible()

    def pair(self, pairing):
        self.panel.get_by_label("Pairing string").fill(pairing)
        self.panel.get_by_role("button", name="Pair").click()

    def pair_in_settings(self, pairing):
        self.page.evaluate(
            "text => game.settings.set('momentum-bridge', `pairing-${game.world.id}`, text)", pairing
        )

    def is_connected(self):
        expect(self.panel.locator("header")).to_have_attribute("data-state", "connected")

    def post(self, message):
        """Creates a chat message as this user, and returns its id."""
        return self.page.evaluate(
            "async message => (await ChatMessage.create(message, {keepId: true})).id", message
        )

    def roll(self, *args, **fields):
        return self.post(d20(*args, **fields))

    def move(self, actor, *dice):
        meter = self.page.evaluate("id => game.actors.get(id).system.momentum.value", actor)
        speaker = {"actor": actor, "alias": actor.title()}
        return self.post({"speaker": speaker, "content": move_card(actor, *dice, meter)})

    def edit(self, message, changes):
        self.page.evaluate("([id, changes]) => game.messages.get(id).update(changes)", [message, changes])

    def edit_sheet(self, actor, changes):
        self.page.evaluate("([id, changes]) => game.actors.get(id).update(changes)", [actor, changes])

    def type(self, line):
        self.page.locator("#chat-message").fill(line)
        self.page.keyboard.press("Enter")

    def open_tab(self, tab):
        """Puts the sidebar on this tab. On any but "chat", a new card is a toast for five seconds."""
        self.page.evaluate("tab => ui.sidebar.changeTab(tab)", tab)

    def card(self, message, within="#chat-log"):
        """Our part of a message's card. A toast is within "#chat-notifications"."""
        return self.page.locator(f'{within} > [data-message-id="{message}"] .momentum-bridge-cards')

    def seat(self, character):
        return self.panel.locator(f'[data-character="{character}"]')

    def shows(self, **scores):
        """Waits until the panel has these scores, by character id."""
        for character, score in scores.items():
            expect(self.seat(character).locator(".mo-score")).to_have_text(str(score).replace("-", "−"))

    def press(self, where, *labels):
        """Presses buttons by their names, on a message's card or in any other place."""
        place = self.card(where) if isinstance(where, str) else where
        for label in labels:
            place.get_by_role("button", name=label, exact=isinstance(label, str)).first.click()

    def fill_in(self, where, label, value):
        """Enters a value in the field with this label, on a message's card or in any other place."""
        place = self.card(where) if isinstance(where, str) else where
        place.locator("input").and_(place.get_by_label(label)).fill(str(value))
        self.page.keyboard.press("Enter")


class Game:
    """A Foundry world. Gwen is the GM and Hal her assistant. Ana plays Mira, and Ben plays Tor."""

    def __init__(self, new_context, service, system="dnd5e", generation=13, sheet=None):
        self.service, self.server = service, FoundryServer(system, generation)
        self._new_context, self._browsers = new_context, {}
        self.server.add_user("Gwen", GAMEMASTER)
        self.server.add_user("Hal", ASSISTANT)
        for player, character in (("Ana", "mira"), ("Ben", "tor")):
            self.server.add_user(player, character=character)
            self.add_actor(character, owner=player.lower(), system=sheet or {})
        self.add_actor("ogre", "npc")
        self.pairing = service.pairing()

    def add_actor(self, id, type="character", owner=None, **more):
        actor = {"_id": id, "name": id.title(), "type": type, "ownership": {owner: 3} if owner else {}}
        self.server.create("Actor", actor | more, by="gwen")

    def join(self, user, paired=False):
        """Opens a page in the user's own browser. With `paired`, it pairs and waits for the rescan."""
        if user not in self._browsers:
            self._browsers[user] = self._new_context(viewport={"width": 1000, "height": 720})
        window = Window(self._browsers[user].new_page(), user)
        window.page.goto(f"http://127.0.0.1:{self.server.port}/game?user={user}")
        expect(window.panel).to_be_visible()
        if paired:
            window.pair(self.pairing)
            window.wait_for_rescan()
        return window

    def log(self, *types, campaign="strahd"):
        """The service's entries, of these types or of all."""
        store = Store.open(self.service.db)
        try:
            entries = json.loads(msgspec.json.encode(store.campaign(campaign).log.entries))
        finally:
            store.close()
        return [entry for entry in entries if not types or entry["event"]["type"] in types]

    def rolls(self, campaign="strahd"):
        """The ids of the messages whose rolls are in the log, in its order."""
        return [
            e["id"].removeprefix("foundry:")
            for e in self.log(campaign=campaign)
            if re.fullmatch(r"foundry:\w+", e["id"])
        ]

    def said(self):
        """The content of each chat message that the module has made, without the card around a burn."""
        ours = (m for m in self.server.all("ChatMessage") if m["speaker"].get("alias") == "Momentum")
        return [re.sub(r'<(div|p|span) class="mo[^>]*>|</(div|p|span)>', "", m["content"]) for m in ours]

    def sheet(self, actor):
        return self.server.documents["Actor", None, actor]["system"]
