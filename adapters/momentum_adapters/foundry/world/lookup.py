"""One message out of a saved world."""

import re
from contextlib import suppress

from momentum_adapters.foundry.reader import read
from momentum_adapters.foundry.values import Json, dig, id_of
from momentum_adapters.foundry.world.cast import Roster
from momentum_adapters.foundry.world.documents import Stored
from momentum_adapters.foundry.world.layout import World, read_store
from momentum_adapters.readings import Unreadable, unread_in

_TOKEN = re.compile(r"\.Token\.(\w+)")


def find_message(world: World, message_id: str | None) -> Json | None:
    """The last version of a message, with its system and actors, as the fields of a `message` frame.

    With no id, it is the first message that holds a d20 which cannot be read. Failing that, a damaged
    record raises `Unreadable`.
    """
    found: Stored | None = None
    problem = None
    for stored in read_store(world.messages, "messages", lambda _: None):
        problem = problem or (stored.problem and f"{stored.place}: {stored.problem}")
        if message_id is None and _is_unread(stored, world.system):
            message_id = stored.key
        if stored.key and stored.key == message_id and (found is None or found.order < stored.order):
            found = stored
    if problem and message_id is None:
        raise Unreadable(problem)
    if found is None or found.document is None:
        return None
    actors, text = Roster(world, lambda _: None).with_tokens, str(found.document)
    named = [key for key, actor in actors.items() if key in text or str(actor["name"]) in text]
    named += (token for token in _TOKEN.findall(text) if token in actors)
    return {
        "source": "foundry",
        "system": world.system,
        "message": found.document,
        "actor": actors.get(id_of(dig(found.document, "speaker", "actor"))),
        "actors": {key: actors[key] for key in named},
    }


def _is_unread(stored: Stored, system: str | None) -> bool:
    with suppress(Unreadable):
        return bool(unread_in(read(stored.document, system)))
    return False
