"""Compares this tree with an earlier commit: `python -m tests.benchmarks.earlier COMMIT`. For Linux.

The two take turns, each with a database of its own making. Times are the processor's, so that the disk
and other programs count for little. Both run on the libraries that are installed now.
"""

import argparse
import asyncio
import compileall
import shutil
import subprocess
import sys
import tempfile
from collections import defaultdict
from contextlib import AsyncExitStack
from pathlib import Path
from statistics import median
from typing import NamedTuple

import psutil

from tests.benchmarks import play
from tests.benchmarks.measure import HEADING, connected, cost, megabytes, report, timed, write_lines
from tests.support.service import MOMENTUM, Service

ROOT = Path(__file__).parents[2]
PACKAGES = {
    "momentum_service": "service/momentum_service",
    "momentum_adapters": "adapters/momentum_adapters",
    "momentum_shim": "js-shim",
}
MOST = 1.15  # times the earlier commit's figure
ROLLS, BLOCK = 500, 25


class Build:
    """One tree's command, with a campaign of mixed play that it stored itself."""

    def __init__(self, tree, folder, commands):
        folder.mkdir()
        for name, source in PACKAGES.items():
            (folder / name).symlink_to(tree / source)
        for name in ("momentum_service", "momentum_adapters"):
            compileall.compile_dir(tree / PACKAGES[name], quiet=1)
        self.command = ["env", f"PYTHONPATH={folder}", *MOMENTUM]
        self.home = folder / "home"
        db = self.home / "momentum.db"
        self.home.mkdir()
        cost(*self.command, "apply", "long", commands, "--db", db)
        self.tokens = {
            name: subprocess.check_output([*self.command, "token", name, "--db", db], text=True).strip()
            for name in ("long", "module")
        }
        self.figures = defaultdict(list)  # by name and unit

    async def start(self, stack, entries):
        """Starts a service on a copy of its database. Returns it with a GM's socket and a relay's."""
        home = shutil.copytree(
            self.home, stack.enter_context(tempfile.TemporaryDirectory()), dirs_exist_ok=True
        )
        service = stack.enter_context(Service(f"{home}/momentum.db", self.command))
        gm = await stack.enter_async_context(connected(service.address, self.tokens["long"]))
        await timed(gm, play.rolls(1, "cold"))
        self.figures[f"a cold start, {entries:,} entries", "s"].append(_processor(service))
        self.figures[f"peak memory, {entries:,} entries", "MB"].append(megabytes([service]))
        relay = await stack.enter_async_context(connected(service.address, self.tokens["module"], relay=True))
        await timed(relay, [play.JOIN, play.ESTIMATES_ON, *play.foundry_frames(BLOCK)])
        return Running(self, service, {"gm": gm, "relay": relay})

    def import_chat(self, chat, entries):
        with tempfile.TemporaryDirectory() as scratch:
            spent = cost(*self.command, "import", "chat", chat, "--db", Path(scratch, "momentum.db"))
        self.figures[f"`import`, {entries:,} Foundry rolls", "s"].append(spent.processor)


class Running(NamedTuple):
    build: Build
    service: Service
    sockets: dict


def _processor(service):
    times = psutil.Process(service.process.pid).cpu_times()
    return times.user + times.system


async def _in_turns(figure, running, socket, frames):
    """Notes each service's processor time for one of these frames."""
    before = [_processor(each.service) for each in running]
    for start in range(0, len(frames), BLOCK):
        for each in running:
            await timed(each.sockets[socket], frames[start : start + BLOCK])
    for each, spent in zip(running, before, strict=True):
        each.build.figures[figure, "ms"].append((_processor(each.service) - spent) / len(frames))


async def _round(builds, chat, entries):
    async with AsyncExitStack() as stack:
        running = [await build.start(stack, entries) for build in builds]
        await _in_turns("a roll", running, "gm", list(play.without_most_dcs(ROLLS, "live")))
        messages = list(play.foundry_frames(BLOCK + ROLLS))[BLOCK:]
        await _in_turns("a Foundry message, with players' cards", running, "relay", messages)
    for build in builds:
        build.import_chat(chat, entries)


def _checked_out(commit, folder):
    archive = subprocess.check_output(["git", "archive", commit, *PACKAGES.values()], cwd=ROOT)
    folder.mkdir()
    subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
    return folder


def compare(commit, entries, rounds):
    """Prints the median of each figure, and returns whether all are within `MOST`."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        commands = write_lines(folder / "commands.jsonl", play.mixed(entries))
        chat = write_lines(folder / "chat.jsonl", play.foundry_messages(entries))
        ours = Build(ROOT, folder / "ours", commands)
        theirs = Build(_checked_out(commit, folder / "tree"), folder / "theirs", commands)
        for number in range(rounds):
            asyncio.run(_round((theirs, ours) if number % 2 else (ours, theirs), chat, entries))
    print(HEADING)
    held = [
        report(figure, median(runs), commit, median(theirs.figures[figure, unit]), MOST, unit)
        for (figure, unit), runs in ours.figures.items()
    ]
    return all(held)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit")
    parser.add_argument("--entries", type=int, default=10_000, help="the length of the campaign and the chat")
    parser.add_argument("--rounds", type=int, default=5, help="the runs of each tree")
    arguments = parser.parse_args()
    sys.exit(0 if compare(arguments.commit, arguments.entries, arguments.rounds) else 1)


if __name__ == "__main__":
    main()
