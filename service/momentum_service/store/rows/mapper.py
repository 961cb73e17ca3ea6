"""Stores msgspec structs as JSON, with their tags as topics, so that no Python path reaches the disk."""

from collections.abc import Callable
from functools import cache
from typing import Any

import msgspec
from eventsourcing.persistence import Mapper, StoredEvent

from momentum_service.ledger.ruleset import RULESETS
from momentum_service.protocol import events
from momentum_service.protocol.events import FORMAT, EntryOf
from momentum_service.protocol.rulings import Ruling
from momentum_service.store.errors import NewerFormat, StoreError
from momentum_service.store.registry import RECORDS

# By format: what lifts an entry's JSON to the next. One that only adds fields or events needs nothing here.
UPCASTS: dict[int, Callable[[dict[str, Any]], dict[str, Any]]] = {}


@cache
def _decoder(topic: str) -> msgspec.json.Decoder[Any]:
    """Raises `KeyError` for a tag that no registered game stores."""
    rulings = dict.fromkeys(events.SHARED, Ruling) | {
        event: game.ruling for game in RULESETS.values() for event in game.events
    }
    shapes: dict[Any, Any] = {record.__struct_config__.tag: record for record in RECORDS}
    for event, ruling in rulings.items():
        tag = event.__struct_config__.tag
        assert tag not in shapes, f"The tag {tag!r} is the registry's."
        shapes[tag] = EntryOf[event, ruling]  # type: ignore[valid-type]
    return msgspec.json.Decoder(shapes[topic])


class Placed(msgspec.Struct, frozen=True, gc=False):
    """An entry or a registry record, with the place that `eventsourcing` files it under."""

    originator_id: str
    originator_version: int
    item: Any


class StructMapper(Mapper[str]):
    def to_stored_event(self, domain_event: Any) -> StoredEvent:
        item = domain_event.item
        topic = (item.event if isinstance(item, EntryOf) else item).__struct_config__.tag
        state = msgspec.json.encode(item)
        return StoredEvent(domain_event.originator_id, domain_event.originator_version, topic, state)

    def to_domain_event(self, stored_event: StoredEvent) -> Any:
        try:
            item = _decoder(stored_event.topic).decode(stored_event.state)
        except (KeyError, TypeError, ValueError):
            item = None
        if item is None or not max(UPCASTS, default=0) < item.format <= FORMAT:
            item = _upcast(stored_event)
        return Placed(str(stored_event.originator_id), stored_event.originator_version, item)


def _upcast(stored: StoredEvent) -> Any:
    try:
        fields = msgspec.json.decode(stored.state)
        if fields["format"] > FORMAT:
            raise NewerFormat
        if fields["format"] < 1:
            raise ValueError
        for older in range(fields["format"], FORMAT):
            fields = UPCASTS.get(older, dict)(fields) | {"format": older + 1}
        return msgspec.convert(fields, _decoder(stored.topic).type)
    except (KeyError, TypeError, ValueError):
        where = f"Entry {stored.originator_version} of {stored.originator_id!r}"
        raise StoreError(f"{where} is damaged; restore the campaign from a backup or an export.") from None
