"""Counts of the messages that held a d20 which no reader understood, kept beside the log."""

from collections import Counter
from typing import NamedTuple

from momentum_adapters.readings import SavedChat
from momentum_service.store.registry import MessagesUnread, Registry
from momentum_service.store.store import Store, now

_IMPORT = "import of "


class Unread(NamedTuple):
    """Messages, by the system, sheet or module that made them."""

    live: Counter[str]
    imported: Counter[str]


def note_live(store: Store, name: str, message: str, source: str) -> bool:
    """Counts a message once, however often it comes. True if it is the campaign's first from `source`."""
    noted = store.registry().unread.get(store.stream(name), {})
    first = not any(source in counts for key, counts in noted.items() if not key.startswith(_IMPORT))
    _note(store, name, message, {source: 1})
    return first


def note_import(store: Store, name: str, chat: SavedChat) -> None:
    """Stores a saved chat's counts under its first roll's id, so that importing it again replaces them."""
    _note(store, name, _IMPORT + (chat.rolls[0].id if chat.rolls else "no rolls"), dict(chat.unread))


def unread_in(store: Store, name: str) -> Unread:
    """A campaign's counts, without any live message that has since been logged, as after an update."""
    found = Unread(Counter(), Counter())
    noted = store.registry().unread.get(store.stream(name), {})
    logged = {entry.id for entry in store.campaign(name).entries} if noted else ()
    for key, counts in noted.items():
        if key.startswith(_IMPORT):
            found.imported.update(counts)
        elif key not in logged:
            found.live.update(counts)
    return found


def _note(store: Store, name: str, key: str, counts: dict[str, int]) -> None:
    stream = store.stream(name)

    def decide(registry: Registry) -> list[MessagesUnread]:
        known = registry.unread.get(stream, {}).get(key, {})
        return [] if known == counts else [MessagesUnread(at=now(), stream=stream, key=key, counts=counts)]

    store.register(decide)
