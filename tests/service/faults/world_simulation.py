"""Ironsworn in one Foundry world, through outages, closed pages, other campaigns and restored backups.

    python -m tests.service.faults.world_simulation ROUNDS SEED...

After each round the sheets, the scores and a plain count must agree, and each move must be in the campaign
that the world was paired with when it was made, exactly once.
"""

import json
import random
import subprocess
import sys
import tempfile
from collections import Counter
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from momentum_service.store.store import Store
from tests.support.backups import copy_of, restore_copy
from tests.support.forked import ForkedService
from tests.support.foundry_game import move_card
from tests.support.service import until

CAMPAIGNS = ("ironlands", "forge")
CHARACTERS = ("mira", "tor")


class WorldSimulation:
    def __init__(self, db, seed):
        self.db, self.seed = db, seed
        self.dice = random.Random(seed)
        self.counts = Counter()
        self.due = dict.fromkeys(CHARACTERS, 2)
        self.moves = {campaign: [] for campaign in CAMPAIGNS}
        self.campaign = CAMPAIGNS[0]

    def run(self, rounds):
        """Returns how often each thing happened."""
        with closing(Store.open(self.db)) as store:
            self.tokens = {campaign: store.issue_token(campaign, "gm") for campaign in CAMPAIGNS}
        self.backup = copy_of(self.db)
        with ExitStack() as stack:
            self.service = stack.enter_context(ForkedService(self.db))
            command = ["node", Path(__file__).with_name("world.mjs"), str(self.seed)]
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
            self.node = stack.enter_context(subprocess.Popen(command, **pipes))
            stack.callback(self.node.kill)
            self._order("open")
            self._pair()
            self._check()
            for _ in range(rounds):
                self._round()
        return self.counts

    def _round(self):
        self._play()
        self.service.kill()
        self._play()
        for mishap in self.dice.sample([self._reload, self._switch, self._restore], self.dice.randrange(4)):
            mishap()
            self._play()
        self.service.start()
        self._play()
        self._check()
        if self.dice.random() < 0.3:
            self.backup = copy_of(self.db)

    def _reload(self):
        self.counts["closed pages"] += 1
        self._order("close")
        for character in CHARACTERS:
            for _ in range(self.dice.randrange(3)):
                if self.dice.random() < 0.3:
                    self._click(character)
                self._move(character)
        self._order("open")

    def _switch(self):
        self.counts["campaign switches"] += 1
        self.campaign = next(other for other in CAMPAIGNS if other != self.campaign)
        self._pair()
        for character in CHARACTERS:  # what the last campaign owed is no concern of this one
            self._click(character, is_owed=False)

    def _restore(self):
        self.counts["restored backups"] += 1
        restore_copy(self.backup, self.db)
        self.backup = copy_of(self.db)

    def _pair(self):
        self._order("pair", f"ws://127.0.0.1:{self.service.port}/ws#{self.tokens[self.campaign]}")

    def _play(self):
        for character in self.dice.choices(CHARACTERS, k=self.dice.randrange(5)):
            (self._click if self.due[character] > 6 or self.dice.random() < 0.2 else self._move)(character)

    def _move(self, character):
        """A strong Face Danger, which pays 1."""
        self.counts["moves"] += 1
        message = f"move{self.counts['moves']}"
        content = move_card(character, "adventure/face_danger", 6, 2, [1, 2], 999).replace("999", "METER")
        self._order("move", {"id": message, "actor": character, "content": content})
        self.moves[self.campaign].append(f"foundry:{message}")
        self.due[character] = min(10, self.due[character] + 1)

    def _click(self, character, is_owed=True, to=None):
        """A click down is a cost. A click up first pays off the rewards that the sheet is owed."""
        self.counts["clicks"] += 1
        value = self.dice.randint(-4, 3) if to is None else to
        clicked = self._order("click", {"actor": character, "value": value})
        before, after = clicked["before"][character], clicked["meters"][character]
        owed = self.due[character] - before if is_owed else 0
        self.due[character] = after + max(0, owed - max(0, after - before))

    def _order(self, order, detail=None):
        print(json.dumps([order, detail]), file=self.node.stdin)
        return json.loads(self.node.stdout.readline())

    def _check(self):
        settled = {"before": self.due, "meters": self.due, "idle": True}
        with suppress(AssertionError):  # the next line says more
            until(lambda: self._order("look") == settled)
        assert self._order("look")["meters"] == self.due, f"Seed {self.seed}, after {self.counts}"
        with closing(Store.open(self.db)) as store:
            campaign = store.existing(self.campaign)
        assert {each.id: each.momentum for each in campaign.party.characters()} == self.due
        moves = [entry.id for entry in campaign.log.entries if entry.event.command == "move"]
        assert moves == self.moves[self.campaign]


if __name__ == "__main__":
    rounds, *seeds = map(int, sys.argv[1:])
    total = Counter()
    with tempfile.TemporaryDirectory() as scratch:
        for seed in seeds:
            total += WorldSimulation(f"{scratch}/{seed}.db", seed).run(rounds)
            print(f"Seed {seed} holds. So far: {dict(sorted(total.items()))}", flush=True)
