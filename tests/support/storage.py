"""Writes to a store in this process, and alters either kind of database with plain SQL."""

import json
import sqlite3
from contextlib import closing

from momentum_service.app.handle import handle
from momentum_service.store.databases.address import file_of
from momentum_service.views.table.updates import Screen
from tests.support.postgres import run_sql


def adjust(id, by=1):
    return {"type": "adjust", "id": id, "character": "mira", "by": by}


def handling(commands):
    """The work for `Store.write` that handles these commands as the GM's, and returns their replies."""
    texts = [json.dumps(command) for command in commands]
    return lambda draft: [handle(draft, text, "GM", Screen.SCRIPT)[0] for text in texts]


def record(store, commands, campaign="strahd"):
    """Stores these commands in one write, making the campaign if need be, and returns their replies."""
    store.create(campaign)
    return store.write(campaign, handling(commands))


def ids(store, campaign="strahd"):
    """The ids of the campaign's stored entries, in order."""
    return [json.loads(row.state)["id"] for row in store.stored(campaign)]


def tamper(db, statement):
    """Runs SQL in which `{events}` is the log's table."""
    if not file_of(db):
        return run_sql(db, statement.replace("{events}", "momentum_events"))
    with closing(sqlite3.connect(db, isolation_level=None)) as database:
        return database.execute(statement.replace("{events}", "stored_events")).fetchall()
