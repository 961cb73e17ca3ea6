"""Many connected tables on each database: `python -m tests.benchmarks.tables [TABLES]`. For Linux.

A table is a campaign with an evening's entries, a GM's shim and a viewer. With two processes, they are on
different ones.
"""

import asyncio
import json
import os
import random
import resource
import sys
import tempfile
from contextlib import AsyncExitStack, ExitStack, closing
from dataclasses import replace
from pathlib import Path
from statistics import quantiles
from time import perf_counter

from momentum_service.store.store import Store
from tests.benchmarks import play
from tests.benchmarks.measure import connected, exchange, megabytes, timed
from tests.support.postgres import Cluster
from tests.support.service import Service
from tests.support.storage import record

ENTRIES = 100
PACE = 10  # seconds between one table's rolls, on average
ROLLS = 2  # by each table at that pace


def prepare(db, tables):
    with closing(Store.open(db)) as store:
        record(store, play.campaign(ENTRIES), "model")
        rows = list(store.stored("model"))
        for name in (names := [f"table {number}" for number in range(tables)]):
            store.recorder.insert_events([replace(row, originator_id=name) for row in rows])
        return [(store.issue_token(name, "gm"), store.issue_token(name, "viewer")) for name in names]


def cpu_seconds(services):
    stats = (Path(f"/proc/{service.process.pid}/stat").read_text().split() for service in services)
    return sum(int(stat[13]) + int(stat[14]) for stat in stats) / os.sysconf("SC_CLK_TCK")


def spread(seconds):
    cuts = quantiles(seconds, n=100)
    return f"{cuts[49] * 1000:.1f} ms median, {cuts[98] * 1000:.1f} ms 99th percentile"


async def evening(gm, viewer, dice):
    times, start = [], perf_counter()
    moments = sorted(dice.uniform(0, PACE * ROLLS) for _ in range(ROLLS))
    for moment, roll in zip(moments, play.rolls(ROLLS, "paced"), strict=True):
        await asyncio.sleep(start + moment - perf_counter())
        sent = perf_counter()
        answered = await exchange(gm, json.dumps(roll))
        assert json.loads(await viewer.recv())["id"] == roll["id"]
        times.append((answered, perf_counter() - sent))
    return times


async def rush(gm, viewer):
    await timed(gm, play.rolls(5, "rush"))
    assert [json.loads(await viewer.recv())["id"] for _ in range(5)] == [f"rush{n}" for n in range(5)]


async def measure(services, tokens):
    async with AsyncExitStack() as stack:

        async def sit_down(number, gm, viewer):
            here, there = (services[(number + side) % len(services)].address for side in (0, 1))
            gm = await stack.enter_async_context(connected(here, gm, relay=True))
            return gm, await stack.enter_async_context(connected(there, viewer))

        start = perf_counter()
        tables = await asyncio.gather(*(sit_down(number, *pair) for number, pair in enumerate(tokens)))
        print(f"  all connect at once  {perf_counter() - start:.1f} s")

        cpu, dice = cpu_seconds(services), random.Random(1)
        evenings = await asyncio.gather(*(evening(*table, dice) for table in tables))
        cost = (cpu_seconds(services) - cpu) / (len(tables) * ROLLS)
        answered, seen = zip(*(times for each in evenings for times in each), strict=True)
        print(f"  roll to reply        {spread(answered)}")
        print(f"  roll to viewer       {spread(seen)}")
        print(f"  services' processor  {cost * 1000:.1f} ms a roll, at {len(tables) / PACE:.0f} a second")

        start = perf_counter()
        await asyncio.gather(*(rush(*table) for table in tables))
        print(f"  all roll at once     {5 * len(tables) / (perf_counter() - start):.0f} rolls a second")
        print(f"  peak memory          {megabytes(services):.0f} MB", flush=True)


def main(tables):
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    with tempfile.TemporaryDirectory() as folder, Cluster() as cluster:
        for title, db, processes in (
            ("SQLite, one process", f"{folder}/momentum.db", 1),
            ("PostgreSQL, two processes", cluster.database(), 2),
        ):
            print(f"{tables:,} tables on {title}", flush=True)
            tokens = prepare(db, tables)
            with ExitStack() as stack:
                asyncio.run(measure([stack.enter_context(Service(db)) for _ in range(processes)], tokens))


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1000)
