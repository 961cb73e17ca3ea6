"""Prints a table of figures, each against another of the same run. For Linux.

`python -m tests.benchmarks.speed --entries 10000 undos replies` runs some parts, at a smaller size.
"""

import argparse
import asyncio
import json
import subprocess
import sys
import tempfile
from contextlib import AsyncExitStack, ExitStack
from functools import cached_property, partial
from pathlib import Path
from statistics import median
from time import perf_counter

import msgspec

from momentum_service.protocol.limits import MAX_CONDITIONS
from tests.benchmarks import floor, play
from tests.benchmarks.measure import (
    HEADING,
    connected,
    cost,
    judged,
    megabytes,
    momentum,
    reply,
    report,
    row,
    timed,
    write_lines,
)
from tests.support.service import Service

ROUNDS, BLOCK = 20, 50  # service and floor take turns, so that a change in the machine's mood hits both
ATTEMPTS = 3  # at each job of a few seconds, again in turns
TABLES = 200
MEMORY = 250  # megabytes
IMPORTS = "import msgspec, typer, rich.console, rich.table, eventsourcing.application, eventsourcing.sqlite"
READ_AND_DECODE = """
import sqlite3, sys, msgspec
database = sqlite3.connect(sys.argv[1])
for (state,) in database.execute("SELECT state FROM stored_events WHERE originator_id = 'long'"):
    msgspec.json.decode(state)
"""


class Bench:
    """What the parts share. Each thing is made when a part first needs it."""

    def __init__(self, stack, entries):
        self.stack, self.entries = stack, entries
        self.folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        self.db = self.folder / "momentum.db"

    def scratch(self):
        return Path(tempfile.mkdtemp(dir=self.folder), "momentum.db")

    def apply(self, commands, name="applied", db=None, status=0):
        file = write_lines(self.folder / "commands.jsonl", commands)
        return momentum("apply", name, file, "--db", db or self.scratch(), status=status)

    @cached_property
    def start_up(self):
        """The processor time of an `apply` of one entry, which would hide growth."""
        return min(self.apply(play.plain(1)).processor for _ in range(ATTEMPTS))

    @cached_property
    def long(self):
        """The cost of making the long campaign."""
        return self.apply(play.mixed(self.entries), "long", self.db)

    @cached_property
    def chat(self):
        return write_lines(self.folder / "chat.jsonl", play.foundry_messages(self.entries))

    @cached_property
    def service(self):
        assert self.long
        self.apply(play.mixed(100), "short", self.db)
        return self.stack.enter_context(Service(str(self.db)))

    @cached_property
    def _echo_port(self):
        command = [sys.executable, floor.__file__, self.folder / "floor.db"]
        process = self.stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE))
        self.stack.callback(process.kill)
        return int(process.stdout.readline())

    def echo(self):
        return connected(f"ws://127.0.0.1:{self._echo_port}")

    def table(self, name, **hello):
        return connected(self.service.address, self.service.token(name), **hello)


async def mixed(bench):
    tenth = bench.entries // 10
    small = median(bench.apply(play.mixed(tenth)).processor for _ in range(ATTEMPTS)) - bench.start_up
    large = bench.long.processor - bench.start_up
    report(f"`apply` of mixed play, {bench.entries:,} entries", large, f"{tenth:,}", small, 12, "s")


async def doubling(figure, shape, bench):
    sizes = bench.entries // 10, bench.entries // 5
    runs = [[bench.apply(shape(size)).processor for size in sizes] for _ in range(2)]
    small, large = (min(times) - bench.start_up for times in zip(*runs, strict=True))
    report(f"{figure}, {sizes[1]:,} entries", large, f"{sizes[0]:,}", small, 2.4, "s")


async def conditions(bench):
    count = bench.entries // 10
    peak = bench.apply(play.conditions(count), status=int(count > MAX_CONDITIONS + 1)).megabytes
    figure = f"peak memory, {count:,} distinct conditions sent for one character"
    row(figure, judged(f"{peak:.0f} MB", peak <= MEMORY), "", "", "[the limit](limits.md) holds")


async def status(bench):
    bench.apply(play.mixed(100), "small", db := bench.scratch())
    runs = [
        (momentum("status", "small", "--db", db).processor, cost(sys.executable, "-c", IMPORTS).processor)
        for _ in range(3 * ATTEMPTS)
    ]
    ours, bare = map(median, zip(*runs, strict=True))
    report("`momentum status`, 100 entries", ours, "importing the libraries", bare, 2, "s")


async def writing(bench):
    insert, start = floor.durable_inserter(bench.scratch()), perf_counter()
    for roll in play.rolls(bench.entries):
        insert(msgspec.json.encode(roll))
    inserts, against = perf_counter() - start, "a durable insert each"
    applied = bench.apply(play.plain(bench.entries)).seconds
    report(f"`apply`, {bench.entries:,} rolls", applied, against, inserts, None, "s")
    imported = momentum("import", "imported", bench.chat, "--db", bench.scratch()).seconds
    report(f"`import`, {bench.entries:,} Foundry rolls", imported, against, inserts, None, "s")


async def cold_start(bench):
    service, token, starts, reads = bench.service, bench.service.token("long"), [], []
    for attempt in range(ATTEMPTS):
        service.kill()
        reads.append(cost(sys.executable, "-c", READ_AND_DECODE, service.db).seconds)
        start = perf_counter()
        service.start()
        async with connected(service.address, token) as socket:
            await timed(socket, play.rolls(1, f"cold{attempt}-"))
            starts.append(perf_counter() - start)
    figure = f"starting the process to first reply, {bench.entries:,} entries"
    report(figure, median(starts), "reading and decoding the rows", median(reads), None, "s")
    peak = megabytes([service])
    figure = f"peak memory, {bench.entries:,} entries"
    row(figure, judged(f"{peak:.0f} MB", peak <= MEMORY), "", "", f"{MEMORY} MB or less")
    async with connected(service.address, token) as socket:
        [first] = await timed(socket, [{"type": "undo", "id": "first", "targets": ["r0"]}])
    report(f"correcting the first of {bench.entries:,}", first, "a cold start", median(starts), 1, "s")


async def _replies(figure, socket, echo, frames, target):
    ours, bare = [], []
    for start in range(0, len(frames), BLOCK):
        ours += await timed(socket, frames[start : start + BLOCK])
        bare += await timed(echo, frames[start : start + BLOCK])
    report(figure, median(ours), "the echo", median(bare), target)
    return median(ours)


async def replies(bench):
    rolls = list(play.without_most_dcs(ROUNDS * BLOCK, "live"))
    messages = list(play.foundry_frames(len(rolls)))
    async with bench.echo() as echo:
        async with bench.table("short") as socket:
            await _replies("roll to reply, from 100 entries", socket, echo, rolls, 2)
        async with bench.table("module", relay=True) as socket:
            await timed(socket, [play.ESTIMATES_ON])
            await _replies("a Foundry message to reply, with players' cards", socket, echo, messages, None)
        async with bench.table("long") as socket:
            roll = await _replies(f"roll to reply, from {bench.entries:,} entries", socket, echo, rolls, None)
            # Well above, then well below, so that every correction moves the later scores.
            amendments = [
                {"type": "amend", "id": f"late{n}", "targets": [target["id"]], "dc": target["total"] + side}
                for n, (target, side) in enumerate((t, s) for t in rolls[-100:] for s in (-5, 5))
            ]
            late = median(await timed(socket, amendments))
            report("correcting one of the last 100", late, "a roll", roll, 3)


async def throughput(bench):
    async def rate(sockets, prefix):
        frames, start = list(play.without_most_dcs(10, prefix)), perf_counter()
        await asyncio.gather(*(timed(socket, frames) for socket in sockets))
        return len(sockets) * len(frames) / (perf_counter() - start)

    async with AsyncExitStack() as stack:
        ours = [await stack.enter_async_context(bench.table(f"table {n}")) for n in range(TABLES)]
        bare = [await stack.enter_async_context(bench.echo()) for _ in ours]
        await asyncio.gather(*(timed(socket, [play.ESTIMATES_ON]) for socket in ours))
        rates = [(await rate(ours, f"t{n}-"), await rate(bare, "t")) for n in range(5)]
    ours, bare = map(median, zip(*rates, strict=True))
    report(f"{TABLES} campaigns at once", ours, "the echo", bare, None, "/s")


async def _slowest_roll(figure, socket, job):
    """Rolls for as long as the job runs."""
    start, running, slowest = perf_counter(), asyncio.create_task(job), 0
    for roll in play.without_most_dcs(10**6, f"{figure} "):
        slowest = max(slowest, *await timed(socket, [roll]))
        if (await asyncio.wait([running], timeout=0.02))[0]:
            break
    await running
    report(figure, slowest, "the job", perf_counter() - start, 0.1)


async def _ask(socket, **fields):
    """Asks for every part of the answer."""
    while True:
        await socket.send(json.dumps({"type": "query", "id": "q", **fields}))
        if not (cursor := msgspec.json.decode(await reply(socket))["result"].get("cursor")):
            return
        fields["cursor"] = cursor


async def queries(bench):
    asked = {
        "a what-if": {"ask": "whatif", "set": {"margin": 3}},
        "a chart": {"ask": "chart"},
        "a verify": {"ask": "verify"},
        "a review": {"ask": "review"},
        "an export": {"ask": "export", "format": "csv"},
    }
    for name, query in asked.items():
        async with bench.table("long") as socket, bench.table("long") as dashboard:
            await _slowest_roll(
                f"a table's slowest roll during {name} of its own", socket, _ask(dashboard, **query)
            )


async def neighbours(bench):
    async def cold_load():
        async with connected(bench.service.address, token):
            pass

    token, chat = bench.service.token("long"), bench.chat
    bench.service.restart()
    async with bench.table("short") as socket:
        await _slowest_roll("another table's slowest roll during a cold load", socket, cold_load())
        importing = asyncio.to_thread(momentum, "import", "more", chat, "--db", bench.db)
        await _slowest_roll("another table's slowest roll during an import", socket, importing)


PARTS = {
    "replies": replies,
    "cold-start": cold_start,
    "throughput": throughput,
    "queries": queries,
    "neighbours": neighbours,
    "mixed": mixed,
    "contests": partial(
        doubling, "rule changes and ended sessions among contests", play.rules_among_contests
    ),
    "untracking": partial(doubling, "untracking 2% of speakers", play.untracking),
    "undos": partial(doubling, "an undo of an undo, repeated", play.undos_of_undos),
    "replays": partial(doubling, "replays in one long session", play.replays),
    "conditions": conditions,
    "writing": writing,
    "status": status,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; by default, all")
    parser.add_argument("--entries", type=int, default=100_000, help="the length of the long campaign")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - PARTS.keys():
        parser.error(f"there is no part {min(unknown)!r}; choose from {', '.join(PARTS)}")
    print(HEADING)
    with ExitStack() as stack:
        bench = Bench(stack, arguments.entries)
        for name in arguments.parts or PARTS:
            asyncio.run(PARTS[name](bench))


if __name__ == "__main__":
    main()
