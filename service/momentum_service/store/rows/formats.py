"""Which stored format a database has reached, and whether this release may use it."""

from contextlib import suppress

import msgspec
from eventsourcing.persistence import ApplicationRecorder

from momentum_service.protocol.events import FORMAT
from momentum_service.store.errors import Foreign, NewerFormat
from momentum_service.store.registry import STREAM


class FormatField(msgspec.Struct):
    format: int


def stored_format(recorder: ApplicationRecorder) -> int:
    """The format that a database has reached, going by its last row and the registry's. Writes nothing.

    It is `FORMAT` if neither is readable. Raises `Foreign` for another program's rows, and `NewerFormat` for
    a later release's.
    """
    last = recorder.max_notification_id()
    if not last:
        return FORMAT
    registered = recorder.select_events(STREAM, desc=True, limit=1)
    formats = []
    for row in (*registered, *recorder.select_notifications(last, 1)):
        with suppress(TypeError, ValueError, RecursionError):  # naming the damage is for `verify`
            formats.append(msgspec.json.decode(row.state, type=FormatField).format)
    if not registered and not formats:
        raise Foreign
    if any(each > FORMAT for each in formats):
        raise NewerFormat
    return max(formats, default=FORMAT)
