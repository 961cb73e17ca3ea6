"""A live message whose d20 could not be read is counted, and the GM hears of each kind once."""

from contextlib import suppress

from eventsourcing.persistence import PersistenceError
from msgspec.structs import replace

from momentum_service.catalogue import say
from momentum_service.protocol.cards import Notice
from momentum_service.protocol.replies import Accepted, Ignored, Reply
from momentum_service.store.errors import StoreError
from momentum_service.store.store import Store
from momentum_service.store.unread import note_live


def note_unread(store: Store, name: str, reply: Reply) -> Reply:
    """Stores the miss that a reply reports, if any. The campaign's first of its kind gains a notice."""
    if not (isinstance(reply, (Accepted, Ignored)) and reply.unread and reply.id):
        return reply
    # A miss is forgiven once its key is logged, which that of a message with other rolls is already.
    key = reply.id if isinstance(reply, Ignored) else f"{reply.id}/unread"
    with suppress(PersistenceError, StoreError):  # the message's other rolls are stored, so its reply stands
        if not note_live(store, name, key, reply.unread):
            return reply
    text = say(
        "A d20 from {source} could not be read, so it was not counted ({message}).\n"
        "You can enter it on the dashboard. You will not be told of others like it; "
        "`momentum doctor` counts them.",
        source=reply.unread,
        message=reply.id,
    )
    return replace(reply, notices=(*reply.notices, Notice(text, to="gm")))
