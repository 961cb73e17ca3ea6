"""A world's chat, read one message at a time."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from momentum_adapters.clocks import offsets
from momentum_adapters.foundry.dice import rolls_of
from momentum_adapters.foundry.message import parse_message
from momentum_adapters.foundry.reader import read_parsed, system_of_message
from momentum_adapters.foundry.values import id_of
from momentum_adapters.foundry.world.cast import Roster
from momentum_adapters.foundry.world.documents import Stored
from momentum_adapters.foundry.world.layout import World, read_store
from momentum_adapters.foundry.world.tally import Tally
from momentum_adapters.limits import MAX_PROBLEMS
from momentum_adapters.readings import (
    AnnouncedDc,
    D20Test,
    Ignored,
    IronswornMove,
    Progress,
    SavedChat,
    Unreadable,
    unread_in,
)

_PROGRESS_EVERY = 500
_SAMPLE = 500  # messages in which to look for the game system


class _Rolled(Struct, gc=False):
    made_at: int
    order: int
    version: int | None
    rolls: tuple[D20Test | IronswornMove, ...]
    announced: AnnouncedDc | None
    clock: str | None  # the user whose clock gave the time, where the server's did not


def read_chat(world: World, progress: Progress | None) -> SavedChat:
    chat = SavedChat(world=world.id, system=world.system or _system_in(world))
    cast = Roster(world, chat.warnings.append)
    messages = _counted(read_store(world.messages, "messages", chat.warnings.append), progress)
    try:
        with closing(Tally()) as tally:
            rolled = _read_all(messages, chat.system, cast, tally, chat)
            chat.ignored, chat.unread = tally.reasons(), tally.unread()
    except sqlite3.Error as error:
        raise Unreadable(f"The import needs room in the folder for temporary files: {error}.") from None
    _mend_clocks(rolled)
    in_order = sorted(rolled, key=lambda message: (message.made_at, message.order))
    chat.rolls = cast.place([roll for message in in_order for roll in message.rolls])
    chat.announced = [message.announced for message in in_order if message.announced]
    if not chat.rolls:
        chat.warnings.append(f"{world.messages.name} holds no rolls that count for momentum.")
    return chat


def _mend_clocks(rolled: list[_Rolled]) -> None:
    rolled.sort(key=lambda message: message.order)
    for index, shift in offsets([each.made_at for each in rolled], [each.clock for each in rolled]).items():
        message = rolled[index]
        made_at = message.made_at = message.made_at + shift
        message.rolls = tuple(replace(roll, made_at=made_at) for roll in message.rolls)
        message.announced = message.announced and replace(message.announced, made_at=made_at)


def _read_all(
    messages: Iterator[Stored], system: str | None, cast: Roster, tally: Tally, chat: SavedChat
) -> list[_Rolled]:
    rolled: dict[str, _Rolled] = {}
    made_at = problems = 0
    for stored in messages:
        key = stored.key or ""
        try:
            if stored.problem:
                raise Unreadable(stored.problem)
            if stored.document is None:
                if tally.stands(key, stored.order):
                    rolled.pop(key, None)
                continue
            message = parse_message(stored.document)
            actor = cast.actors.get(id_of(message.speaker and message.speaker.actor))
            readings = read_parsed(message, system, actor, cast.with_tokens)
        except Unreadable as error:
            problems += 1
            if problems <= MAX_PROBLEMS:
                chat.unreadable.append(f"{stored.place}: {error}")
            continue
        if key in rolled and message.version and message.version < (rolled[key].version or 0):
            continue
        made_at = message.made_at or made_at  # a message with no time keeps its place in the file
        cast.note_name(message)
        first = readings[0]
        reason = first.reason if isinstance(first, Ignored) else None
        if not tally.stands(key, stored.order, reason, unread_in(readings)):
            continue
        rolls = tuple(roll for roll in readings if isinstance(roll, (D20Test, IronswornMove)))
        announced = first.announces if isinstance(first, (D20Test, Ignored)) else None
        for roll in rolls:
            cast.heard(roll, message)
        if rolls or announced:
            by_server = message.stats and message.stats.created_time
            clock = None if by_server else message.author_id or None
            rolled[key] = _Rolled(made_at, stored.order, message.version, rolls, announced, clock)
        else:
            rolled.pop(key, None)
    if problems > MAX_PROBLEMS:
        chat.warnings.append(f"{problems - MAX_PROBLEMS:,} more messages could not be read either.")
    return list(rolled.values())


def _counted(messages: Iterator[Stored], progress: Progress | None) -> Iterator[Stored]:
    number = 0
    for number, stored in enumerate(messages, 1):
        yield stored
        if progress and number % _PROGRESS_EVERY == 0:
            progress(number)
    if progress:
        progress(number)


def _system_in(world: World) -> str | None:
    """With no `world.json`, one message that shows the system speaks for those that don't."""
    for stored in islice(read_store(world.messages, "messages", lambda _: None), _SAMPLE):
        with suppress(Unreadable):
            message = parse_message(stored.document)
            if system := system_of_message(message, rolls_of(message)):
                return system
    return None
