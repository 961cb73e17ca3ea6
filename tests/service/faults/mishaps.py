"""What can befall a database and a service's process. For Linux."""

import multiprocessing
import os
import resource
import sqlite3
import sys
from contextlib import closing, contextmanager
from pathlib import Path

import psycopg

from momentum_service.cli import main
from momentum_service.store.address import file_of
from tests.support.postgres import free_port
from tests.support.service import until

FORKS = multiprocessing.get_context("forkserver")
FORKS.set_forkserver_preload(["momentum_service.cli", "momentum_service.server.connection", "psycopg"])


@contextmanager
def locked(db):
    """Another program holds the write lock."""
    if file_of(db):
        with closing(sqlite3.connect(db, timeout=60, isolation_level=None)) as other:
            other.execute("BEGIN IMMEDIATE")
            yield
    else:
        with psycopg.connect(db) as other:
            other.execute("LOCK TABLE momentum_events IN EXCLUSIVE MODE")
            yield


def limit_files(pid, size=resource.RLIM_INFINITY):
    """A full disk for one process: it cannot write past this size in any file."""
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))


def replies_within_patience(client, frames):
    """The replies. Were each of many frames to wait for the database, they would outlast our patience."""
    replies, unsent = [], iter(frames)
    until(lambda: replies.append(client.send(next(unsent))) or len(replies) == len(frames))
    return replies


def _serve(arguments, log):
    output = os.open(log, os.O_WRONLY | os.O_APPEND)
    os.dup2(output, 1)
    os.dup2(output, 2)
    sys.argv[1:] = arguments
    main()


class ForkedService:
    """`momentum serve`, forked from a process that has only imported it, so that a restart is cheap."""

    def __init__(self, db, folder):
        self.db, self.port = db, free_port()
        self.log = Path(folder, f"{self.port}.log")
        self.log.touch()

    def start(self):
        arguments = ["serve", "--db", self.db, "--port", str(self.port), "--no-browser"]
        before = self.log.stat().st_size
        self.process = FORKS.Process(target=_serve, args=(arguments, self.log))
        self.process.start()

        def listening():
            assert self.process.is_alive(), self.log.read_text()
            return f":{self.port}/".encode() in self.log.read_bytes()[before:]

        until(listening)

    def kill(self):
        self.process.kill()
        self.process.join()
