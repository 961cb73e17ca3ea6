"""Two services on one database, three GM windows on a bad network, and `kill -9` in the middle of play.

    python -m tests.service.faults.simulation sqlite|postgresql KILLS SEED...

The seed picks the play and the faults. Where a kill lands is left to the scheduler.
"""

import json
import queue
import random
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from contextlib import ExitStack, closing, contextmanager, nullcontext
from pathlib import Path

from momentum_service.store.store import Store
from tests.benchmarks import play
from tests.service.faults.mishaps import limit_files, locked
from tests.service.faults.witness import Witness
from tests.support.forked import ForkedService
from tests.support.postgres import Cluster
from tests.support.service import PATIENCE

CAMPAIGN = "strahd"
WINDOWS = 3


def commands(dice):
    messages = play.foundry_messages(10**9)
    for number, roll in enumerate(play.rolls(10**9, seed=dice.random())):
        yield roll
        earlier = [f"r{max(0, number - dice.randrange(10))}"]
        yield dice.choice(
            [
                {"type": "message", "source": "foundry", "message": next(messages)},
                {"type": "amend", "id": f"a{number}", "targets": earlier, "dc": dice.randint(5, 25)},
                {"type": "undo", "id": f"u{number}", "targets": earlier},
                {"type": "burn", "id": f"b{number}", "character": roll["character"]},
                {"type": "adjust", "id": f"j{number}", "character": roll["character"], "by": 1},
            ]
        )


class Simulation:
    def __init__(self, db, seed, cluster=None):
        self.db, self.seed, self.cluster = db, seed, cluster
        self.dice = random.Random(seed)
        self.commands = commands(random.Random(seed))
        self.witness = Witness(db, CAMPAIGN)
        self.news = queue.SimpleQueue()

    def run(self, kills):
        """Returns how often each thing happened."""
        with self._running():
            for _ in range(kills):
                self._listen(until=lambda: self.witness.waiting.total() < 20)
                self._round(self.dice.choice(self.services))
            self._listen(until=lambda: not self.witness.waiting)
        self.witness.check_all()
        return self.witness.counts

    @contextmanager
    def _running(self):
        with closing(Store.open(self.db)) as store:
            token = store.issue_token(CAMPAIGN, "gm")
        with ExitStack() as stack:
            self.services = [stack.enter_context(ForkedService(self.db)) for _ in range(2)]
            pairings = [f"ws://127.0.0.1:{self.services[n % 2].port}/ws#{token}" for n in range(WINDOWS)]
            command = ["node", Path(__file__).with_name("windows.mjs"), str(self.seed), *pairings]
            self.node = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0)
            stack.callback(self.node.wait)
            stack.callback(self.node.kill)
            threading.Thread(target=self._relay_news, daemon=True).start()
            yield
            for service in self.services:
                assert token not in service.output, service.output

    def _relay_news(self):
        with open(self.node.stdout.fileno(), "rb", closefd=False) as lines:
            for line in lines:
                self.news.put(line)

    def _round(self, victim):
        with self._mishap(victim):
            self._play()
            self._listen_to(self.dice.randrange(30))
            if self.dice.random() < 0.5:  # or else it has to recover by itself first
                self._kill(victim)
                return
        self._play()
        self._listen_to(self.dice.randrange(60))
        self._kill(victim)

    def _kill(self, victim):
        time.sleep(self.dice.random() / 500)
        victim.kill()
        self.witness.counts["kills"] += 1
        while not self.news.empty():
            self.witness.hear(json.loads(self.news.get()))
        self.witness.counts["kills with frames unanswered"] += any(
            self.services[window % 2] is victim for window, _ in self.witness.waiting
        )
        self.witness.check_disk()
        victim.start()

    def _mishap(self, victim):
        worst = "database crashes" if self.cluster else "full disks"
        (mishap,) = self.dice.choices([None, "locks", worst], [10, 3, 1 if self.cluster else 4])
        if not mishap:
            return nullcontext()
        self.witness.counts[mishap] += 1
        if mishap == "locks":
            return locked(self.db)
        return self._crash() if self.cluster else self._full_disk(victim)

    @contextmanager
    def _crash(self):
        self._play()
        self.cluster.stop("immediate")
        self.cluster.start()
        yield

    @contextmanager
    def _full_disk(self, victim):
        # Anywhere in the write-ahead log or just past its end, so that some commits are torn in half.
        process, log = victim.process, Path(f"{self.db}-wal")
        # `randrange` draws more often for some sizes, and would shift the seeded faults that follow.
        limit_files(process.pid, 1 + int(self.dice.random() * (log.stat().st_size + 50_000)))
        yield
        if process.poll() is None:
            limit_files(process.pid)

    def _play(self):
        for _ in range(self.dice.randint(3, 15)):
            frame = next(self.commands)
            id = frame.get("id") or f"foundry:{frame['message']['_id']}"
            for window in self.dice.sample(range(WINDOWS), self.dice.choice([1, 1, 2])):
                self.witness.sent(window, id, frame["type"])
                self._order(window=window, frame=frame)
        if self.dice.random() < 0.1:
            self.witness.counts["page reloads"] += 1
            self._order(window=self.dice.randrange(WINDOWS), reload=True)

    def _order(self, **order):
        self.node.stdin.write(json.dumps(order).encode() + b"\n")

    def _listen(self, until):
        deadline = time.monotonic() + PATIENCE
        while not until():
            assert time.monotonic() < deadline, f"Never answered: {list(self.witness.waiting)}"
            self._listen_to(1)

    def _listen_to(self, lines):
        """Returns early if all goes quiet."""
        for _ in range(lines):
            try:
                self.witness.hear(json.loads(self.news.get(timeout=0.1)))
            except queue.Empty:
                return


if __name__ == "__main__":
    kind, kills, *seeds = sys.argv[1:]
    total = Counter()
    with tempfile.TemporaryDirectory() as scratch, Cluster() if kind == "postgresql" else nullcontext() as pg:
        for seed in seeds:
            db = pg.database() if pg else f"{scratch}/{seed}.db"
            total += Simulation(db, int(seed), pg).run(int(kills))
            print(f"Seed {seed} holds. So far: {dict(sorted(total.items()))}", flush=True)
