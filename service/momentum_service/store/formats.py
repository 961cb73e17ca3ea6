"""Whether this release may write to a database. It is asked before anything there is changed."""

from contextlib import suppress

import msgspec
from eventsourcing.persistence import ApplicationRecorder

from momentum_service.protocol.events import FORMAT
from momentum_service.store.errors import Foreign, NewerFormat
from momentum_service.store.registry import STREAM


class Stamped(msgspec.Struct):
    format: int


def check(recorder: ApplicationRecorder) -> None:
    """Every row names its format, and a newer release leaves its own in the last row or in the registry."""
    last = recorder.max_notification_id()
    if not last:
        return
    registered = recorder.select_events(STREAM, desc=True, limit=1)
    formats = []
    for row in (*registered, *recorder.select_notifications(last, 1)):
        with suppress(TypeError, ValueError, RecursionError):  # naming the damage is for `verify`
            formats.append(msgspec.json.decode(row.state, type=Stamped).format)
    if not registered and not formats:
        raise Foreign
    if any(each > FORMAT for each in formats):
        raise NewerFormat
