"""A campaign in this process, with no disk and a clock that the test moves."""

import itertools
import json

import msgspec

from momentum_service.app.handle import handle
from momentum_service.app.imports.run import Import
from momentum_service.ledger.campaign import Campaign
from momentum_service.store.draft import Draft
from momentum_service.views.audience import Gm, Players
from momentum_service.views.queries import QUERIES
from momentum_service.views.table.updates import Screen, update


def plain(struct):
    """A struct as the dicts and lists that a client would decode."""
    return json.loads(msgspec.json.encode(struct))


class Table:
    def __init__(self, screen=Screen.RELAY):
        self.campaign = Campaign()
        self.screen = screen
        self.now = 1_750_000_000_000
        self.viewer_saw = []  # every update that a viewer would have been sent
        self._ids = itertools.count(1)

    def send(self, frame=None, /, **fields):
        """Sends any frame, with an id if it needs one, and returns the reply."""
        frame = {**(frame or {}), **fields}
        if frame.get("type") != "message" and "id" not in frame:
            frame["id"] = f"e{next(self._ids)}"
        reply, change = handle(Draft(self.campaign, self.now), json.dumps(frame), "GM", self.screen)
        if change and (seen := update(self.campaign, change, Screen.VIEWER, reply.notices)):
            self.viewer_saw.append(plain(seen))
        return plain(reply)

    def import_chat(self, chat, advance=lambda done: None, party=None, **rules):
        """`advance` is called after each commit."""
        job = Import(chat, "chat.jsonl", rules, "GM", party=party)
        return job.run(lambda work: work(Draft(self.campaign, self.now)), advance)

    def do(self, type, /, **fields):
        """Sends a command that must be accepted, and returns the reply."""
        reply = self.send(type=type, **fields)
        assert reply["type"] == "accepted", reply
        return reply

    def roll(self, die=10, total=None, character="mira", kind="check", **fields):
        total = die if total is None else total
        return self.do("roll", character=character, kind=kind, die=die, total=total, **fields)

    def ask(self, name, /, gm=True, **fields):
        """Returns a query's result, as the GM or as a player gets it."""
        query = msgspec.convert({"type": "query", "id": "q", **fields}, QUERIES[name].shape)
        return plain(QUERIES[name].ask(Gm(self.campaign, self.now) if gm else Players(self.campaign), query))

    def card(self, entry, gm=True):
        return next(
            card for card in self.ask("cards", gm, entries=[entry])["cards"] if card["entry"] == entry
        )

    def row(self, entry):
        """An entry's row in the GM's log."""
        return self.ask("log", entry=entry)["rows"][0]

    def wait(self, seconds):
        """Moves the clock on, without sleeping."""
        self.now += seconds * 1000

    def character(self, character="mira"):
        return plain(self.campaign.party.character(character))

    def momentum(self, character="mira"):
        return self.character(character)["momentum"]

    def ruling(self, entry):
        return plain(self.campaign.rulings.at(self.campaign.log.positions[entry]))
