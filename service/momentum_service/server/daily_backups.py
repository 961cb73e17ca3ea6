"""Keeps the day's backup up with play while the service runs."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from datetime import timedelta

from eventsourcing.persistence import PersistenceError

from momentum_service.store.disk.backups import REFRESH
from momentum_service.store.errors import StoreError
from momentum_service.store.store import Store

log = logging.getLogger("momentum")
LOOK_SECONDS = 5
RETRY_SECONDS = 300


@asynccontextmanager
async def daily_backups(store: Store) -> AsyncIterator[None]:
    """Backs up new play while the block lasts, and at its end. A failure is logged, and play goes on."""
    stopping = asyncio.Event()

    async def keep_up() -> None:
        while not stopping.is_set():
            went_well = await asyncio.to_thread(_save, store, REFRESH)
            with suppress(TimeoutError):
                await asyncio.wait_for(stopping.wait(), LOOK_SECONDS if went_well else RETRY_SECONDS)

    task = asyncio.create_task(keep_up())
    try:
        yield
    finally:
        stopping.set()
        await task
        _save(store, timedelta())


def _save(store: Store, refresh: timedelta) -> bool:
    try:
        store.backups.save_daily(refresh)
    except (PersistenceError, StoreError, OSError) as error:
        log.error("Today's backup was not made: %s", error)
        return False
    return True
