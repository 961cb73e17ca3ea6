"""What the benchmarks share: timing a process or a frame, and a row of the table. For Linux."""

import json
import os
import re
import subprocess
from contextlib import asynccontextmanager
from pathlib import Path
from time import perf_counter
from typing import NamedTuple

from websockets.asyncio.client import connect

from tests.support.service import MOMENTUM

HEADING = "| figure | ours | against | ratio | target |\n| --- | --- | --- | --- | --- |"
UNITS = {"ms": "{:,.2f} ms", "s": "{:,.2f} s", "/s": "{:,.0f} a second", "MB": "{:,.0f} MB"}


class Cost(NamedTuple):
    seconds: float
    processor: float  # seconds
    megabytes: float


def row(*cells):
    print(f"| {' | '.join(cells)} |", flush=True)


def judged(text, holds):
    return text if holds else f"**{text}**"


def report(figure, ours, against, base, target, unit="ms"):
    """Prints a row of Markdown, and returns whether the ratio is at most `target`. If not, it is bold."""
    ratio = ours / base
    holds = target is None or ratio <= target
    ours, base = (UNITS[unit].format(each * (1000 if unit == "ms" else 1)) for each in (ours, base))
    aim = "none" if target is None else f"{target:g} or less"
    row(figure, ours, f"{against}: {base}", judged(f"{ratio:.2f}", holds), aim)
    return holds


def cost(*command, status=0):
    """Runs a process to its end."""
    start = perf_counter()
    with subprocess.Popen(
        list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    ) as process:
        _, ended, used = os.wait4(process.pid, 0)
    assert os.waitstatus_to_exitcode(ended) == status, command
    return Cost(perf_counter() - start, used.ru_utime + used.ru_stime, used.ru_maxrss / 1024)


def momentum(*arguments, status=0):
    return cost(*MOMENTUM, *arguments, status=status)


def write_lines(path, items):
    """Line by line, since a child's peak memory starts at its parent's."""
    with path.open("w") as file:
        file.writelines(f"{json.dumps(item)}\n" for item in items)
    return path


def megabytes(services):
    statuses = (Path(f"/proc/{service.process.pid}/status").read_text() for service in services)
    return sum(int(re.search(r"VmHWM:\s+(\d+)", status)[1]) for status in statuses) / 1024


@asynccontextmanager
async def connected(address, token=None, **hello):
    async with connect(
        address, proxy=None, compression=None, max_size=None, open_timeout=60, ping_interval=None
    ) as socket:
        if token:
            await exchange(socket, json.dumps({"type": "hello", "protocol": 1, "token": token, **hello}))
        yield socket


async def reply(socket):
    """The next frame that is no update."""
    while (text := await socket.recv()).startswith('{"type":"update"'):
        pass
    assert '"refused"' not in text[:20] and '"ignored"' not in text[:20], text
    return text


async def exchange(socket, text):
    start = perf_counter()
    await socket.send(text)
    await reply(socket)
    return perf_counter() - start


async def timed(socket, frames):
    return [await exchange(socket, text) for text in [json.dumps(frame) for frame in frames]]
