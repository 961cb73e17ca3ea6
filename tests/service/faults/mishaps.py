"""What can befall a database and a service's process. For Linux."""

import resource
import sqlite3
from contextlib import closing, contextmanager

import psycopg

from momentum_service.store.databases.address import file_of
from tests.support.service import until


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
