"""Each figure against its floor, in one run: `python -m tests.benchmarks.speed [ENTRIES]`. For Linux."""

import asyncio
import json
import re
import subprocess
import sys
import tempfile
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from statistics import median
from time import perf_counter

import msgspec
from websockets.asyncio.client import connect

from tests.benchmarks import floor, play
from tests.support.service import MOMENTUM, Service, json_lines

ROUNDS, BLOCK = 20, 50  # service and floor take turns, so that a change in the machine's mood hits both
ATTEMPTS = 5  # at each long job, again in turns with its floor
TABLES = 200
READ_AND_DECODE = """
import sqlite3, sys, msgspec
database = sqlite3.connect(sys.argv[1])
for (state,) in database.execute("SELECT state FROM stored_events WHERE originator_id = 'long'"):
    msgspec.json.decode(state)
"""


def report(figure, ours, base, target, unit="ms"):
    scale, ratio = {"ms": 1000, "s": 1, "/s": 1}[unit], ours / base
    verdict = ""
    if target:
        holds = ratio >= target if unit == "/s" else ratio <= target
        verdict = f"{'≥' if unit == '/s' else '≤'} {target:.2f}  {'holds' if holds else 'MISSED'}"
    print(
        f"{figure:<52}{ours * scale:>9.2f}{base * scale:>9.2f} {unit:<3}{ratio:>7.2f}  {verdict}", flush=True
    )


def megabytes(services):
    statuses = (Path(f"/proc/{service.process.pid}/status").read_text() for service in services)
    return sum(int(re.search(r"VmHWM:\s+(\d+)", status)[1]) for status in statuses) / 1024


@asynccontextmanager
async def connected(address, token=None, **hello):
    async with connect(address, proxy=None, compression=None, max_size=None, open_timeout=60) as socket:
        if token:
            await exchange(socket, json.dumps({"type": "hello", "protocol": 1, "token": token, **hello}))
        yield socket


async def exchange(socket, text):
    start = perf_counter()
    await socket.send(text)
    reply = await socket.recv()
    took = perf_counter() - start
    assert '"refused"' not in reply[:20] and '"ignored"' not in reply[:20], reply
    return took


async def timed(socket, frames):
    return [await exchange(socket, text) for text in [json.dumps(frame) for frame in frames]]


async def run(*arguments):
    start = perf_counter()
    process = await asyncio.create_subprocess_exec(
        *MOMENTUM, *map(str, arguments), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    assert await process.wait() == 0, arguments
    return perf_counter() - start


async def writing(folder, entries):
    db, commands, chat = folder / "momentum.db", folder / "commands.jsonl", folder / "chat.jsonl"
    commands.write_text(json_lines(play.rolls(entries)))
    chat.write_text(json_lines(play.foundry_messages(entries)))
    applied, inserts, imported = [], [], []
    for attempt in range(ATTEMPTS):
        applied.append(await run("apply", "applied", commands, "--db", folder / f"applied{attempt}.db"))
        insert, start = floor.durable_inserter(folder / f"inserts{attempt}.db"), perf_counter()
        for line in commands.read_text().splitlines():
            insert(line)
        inserts.append(perf_counter() - start)
        imported.append(await run("import", "imported", chat, "--db", folder / f"imported{attempt}.db"))
    report(f"apply, {entries:,} rolls", median(applied), median(inserts), 0.5, "s")
    report(f"import, {entries:,} rolls", median(imported), median(inserts), 0.5, "s")
    for name, count in (("short", 100), ("long", entries)):
        commands.write_text(json_lines(play.campaign(count)))
        await run("apply", name, commands, "--db", db)


async def cold_start(service, entries):
    token, starts, reads = service.token("long"), [], []
    for attempt in range(ATTEMPTS):
        service.kill()
        start = perf_counter()
        subprocess.run([sys.executable, "-c", READ_AND_DECODE, service.db], check=True)
        reads.append(perf_counter() - start)
        start = perf_counter()
        service.start()
        async with connected(service.address, token) as socket:
            await timed(socket, play.rolls(1, f"cold{attempt}-"))
            starts.append(perf_counter() - start)
    report(f"cold start to first reply, {entries:,} entries", median(starts), median(reads), 5, "s")
    peak = megabytes([service])
    print(f"{'peak memory':<52}{peak:>9.0f}{'':>9} MB{'':>10}≤ 250   {'holds' if peak <= 250 else 'MISSED'}")
    return median(starts)


async def replies(figure, socket, echo, frames, target):
    ours, bare = [], []
    for start in range(0, len(frames), BLOCK):
        ours += await timed(socket, frames[start : start + BLOCK])
        bare += await timed(echo, frames[start : start + BLOCK])
    report(figure, median(ours), median(bare), target)
    return median(ours)


async def latency(service, floor_address, entries, cold):
    rolls = list(play.rolls(ROUNDS * BLOCK, "live"))
    messages = [
        {"type": "message", "source": "foundry", "message": m} for m in play.foundry_messages(len(rolls))
    ]
    async with connected(floor_address) as echo:
        async with connected(service.address, service.token("short")) as socket:
            await replies("roll to reply, from 100 entries", socket, echo, rolls, 1.5)
        async with connected(service.address, service.token("module"), relay=True) as socket:
            await replies("Foundry message to reply, with players' cards", socket, echo, messages, None)
        async with connected(service.address, service.token("long")) as socket:
            roll = await replies(f"roll to reply, from {entries:,} entries", socket, echo, rolls, 1.5)
            # Well above, then well below, so that every correction moves the later scores.
            amendments = [
                {"type": "amend", "id": f"late{n}", "targets": [target["id"]], "dc": target["total"] + side}
                for n, (target, side) in enumerate((t, s) for t in rolls[-100:] for s in (-5, 5))
            ]
            late = []
            for n in range(0, len(amendments), 2):
                late += await timed(socket, amendments[n : n + 2])
            report("correcting one of the last 100, over a roll", median(late), roll, 3)
            first = await timed(socket, [{"type": "undo", "id": "first", "targets": ["r0"]}])
            report("correcting the first, over a cold start", first[0], cold, 1)


async def estimating(service, floor_address, folder, entries):
    commands, rules = folder / "commands.jsonl", {"type": "rules", "id": "on", "set": {"estimate_dcs": True}}
    rolls = list(play.without_most_dcs(ROUNDS * BLOCK, "live"))
    for count in (100, entries):
        commands.write_text(json_lines([rules, *play.without_most_dcs(count)]))
        await run("apply", f"estimated {count}", commands, "--db", service.db)
        token = service.token(f"estimated {count}")
        async with connected(floor_address) as echo, connected(service.address, token) as socket:
            await replies(f"roll to reply with estimates, from {count:,} entries", socket, echo, rolls, None)


async def throughput(service, floor_address):
    async def rate(sockets, prefix):
        frames, start = list(play.rolls(10, prefix)), perf_counter()
        await asyncio.gather(*(timed(socket, frames) for socket in sockets))
        return len(sockets) * len(frames) / (perf_counter() - start)

    async with AsyncExitStack() as stack:
        tokens = [service.token(f"table {n}") for n in range(TABLES)]
        ours = [await stack.enter_async_context(connected(service.address, token)) for token in tokens]
        bare = [await stack.enter_async_context(connected(floor_address)) for _ in tokens]
        rates = [(await rate(ours, f"t{n}-"), await rate(bare, "t")) for n in range(5)]
    report(f"{TABLES} campaigns at once, replies", *map(median, zip(*rates, strict=True)), 2 / 3, "/s")


async def neighbours(service, folder):
    service.restart()
    db, token = service.db, service.token("long")

    async def cold_load():
        async with connected(service.address, token):
            pass

    async def dashboard_export():
        async with connected(service.address, token) as socket:
            query = {"type": "query", "id": "export", "ask": "export", "format": "csv"}
            while True:
                await socket.send(json.dumps(query))
                query["cursor"] = msgspec.json.decode(await socket.recv())["result"]["cursor"]
                if query["cursor"] is None:
                    return

    jobs = {
        "a cold load": cold_load,
        "an import": lambda: run("import", "more", folder / "chat.jsonl", "--db", db),
        "an export from the dashboard": dashboard_export,
    }
    async with connected(service.address, service.token("short")) as socket:
        for number, (name, job) in enumerate(jobs.items()):
            start, running, slowest = perf_counter(), asyncio.create_task(job()), 0
            for roll in play.rolls(10**6, f"during{number}-"):
                slowest = max(slowest, *await timed(socket, [roll]))
                if (await asyncio.wait([running], timeout=0.005))[0]:
                    break
            await running
            report(f"slowest reply during {name}", slowest, perf_counter() - start, 0.1)


async def main(folder, entries):
    print(f"{'figure':<52}{'ours':>9}{'floor':>9}{'ratio':>11}  target")
    await writing(folder, entries)
    command = [sys.executable, floor.__file__, folder / "floor.db"]
    with (
        Service(str(folder / "momentum.db")) as service,
        subprocess.Popen(command, stdout=subprocess.PIPE) as echo,
    ):
        try:
            floor_address = f"ws://127.0.0.1:{int(echo.stdout.readline())}"
            cold = await cold_start(service, entries)
            await latency(service, floor_address, entries, cold)
            await throughput(service, floor_address)
            await neighbours(service, folder)
            await estimating(service, floor_address, folder, entries)
        finally:
            echo.kill()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(main(Path(scratch), int(sys.argv[1]) if sys.argv[1:] else 100_000))
