"""The floor: a bare `websockets` echo that makes one durable SQLite insert for each frame."""

import asyncio
import sqlite3
import sys
from contextlib import suppress

from websockets.asyncio.server import serve
from websockets.exceptions import ConnectionClosed


def durable_inserter(path):
    database = sqlite3.connect(path, isolation_level=None)
    database.execute("PRAGMA journal_mode=WAL")
    database.execute("PRAGMA synchronous=FULL")
    database.execute("CREATE TABLE frames (frame TEXT)")
    return lambda frame: database.execute("INSERT INTO frames VALUES (?)", (frame,))


async def main(path):
    insert = durable_inserter(path)

    async def echo(socket):
        with suppress(ConnectionClosed):
            async for frame in socket:
                insert(frame)
                await socket.send(frame)

    async with serve(echo, "127.0.0.1", 0, compression=None, ping_interval=None, backlog=1024) as server:
        print(server.sockets[0].getsockname()[1], flush=True)
        await server.serve_forever()


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1]))
