"""Reads a long stream a page at a time, so that its rows are never all in memory."""

from collections.abc import Iterator, Sequence
from typing import Any

from eventsourcing.persistence import (
    AggregateRecorder,
    ApplicationRecorder,
    EventStore,
    Notification,
    StoredEvent,
)

PAGE = 1000


def rows(
    recorder: AggregateRecorder, stream: str, after: int | None = None, upto: int | None = None
) -> Iterator[StoredEvent]:
    """One stream's rows with versions above `after` and up to `upto`, in order."""
    while True:
        page = recorder.select_events(stream, gt=after, lte=upto, limit=PAGE)
        yield from page
        if len(page) < PAGE:
            return
        after = page[-1].originator_version


def notifications(
    recorder: ApplicationRecorder, after: int = 0, upto: int | None = None
) -> Iterator[Sequence[Notification]]:
    """Pages of every stream's rows, in the order of their commits. `after` and `upto` number those rows."""
    while page := recorder.select_notifications(after + 1, PAGE, stop=upto):
        yield page
        after = page[-1].id


class PagedEventStore(EventStore[str]):
    """An event store whose `get` holds one page of rows in memory at a time."""

    def get(
        self,
        originator_id: str,
        *,
        gt: int | None = None,
        lte: int | None = None,
        desc: bool = False,
        limit: int | None = None,
    ) -> Iterator[Any]:
        if desc or limit:
            return super().get(originator_id, gt=gt, lte=lte, desc=desc, limit=limit)
        return map(self.mapper.to_domain_event, rows(self.recorder, originator_id, gt, lte))
