"""Reads one message that the extension forwards."""

import re
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from momentum_adapters.readings import D20Test, IronswornMove, Reading, TypedCommand
from momentum_adapters.roll20 import sheets
from momentum_adapters.roll20.dom import from_dom
from momentum_adapters.roll20.feed import Content, MessageId, from_feed
from momentum_adapters.roll20.limits import explained
from momentum_adapters.roll20.message import Message, speaker_named, squeezed
from momentum_adapters.roll20.speakers import cast, name_emote

_COMMAND = re.compile(r"\s*!momentum(?:\s+(.*))?", re.I | re.S)


class _Drawn(Struct):
    id: MessageId
    html: Content
    who: str | None = None


class _Character(Struct):
    name: str | float | None = None
    controlledby: list[str] | str | None = None  # Roll20 itself joins them with commas

    @property
    def players(self) -> set[str]:
        listed = self.controlledby or []
        return set(listed.split(",") if isinstance(listed, str) else listed) - {""}


class _Actor(Struct):
    gm: bool | None = None
    characters: list[_Character | None] | None = None


def read(message: dict[str, Any], actor: dict[str, Any] | None = None) -> list[Reading]:
    """The rolls in a message of either form, or its `!momentum` command, or why it has neither."""
    with explained("`actor`"):
        known = msgspec.convert(actor or {}, _Actor)
    characters = [each for each in known.characters or [] if each and each.name]
    with explained("message"):
        if isinstance(message, dict) and "html" in message:
            drawn = msgspec.convert(message, _Drawn)
            chat = from_dom(drawn.html, drawn.id, drawn.who or "")
            name_emote(chat, [*(str(each.name) for each in characters), (drawn.who or "").rstrip(":")])
        else:
            chat = from_feed(message)
        chat.final = chat.named is None
        # The extension runs in the GM's browser, where a whisper "(To ...)" is the GM's own.
        gm = bool(known.gm) or chat.own
        if chat.own and not chat.who:
            chat.who = "GM"
        if command := command_in(chat, gm=gm):
            return [command]
        readings = sheets.read(chat)
    by_gm = gm or chat.type == "desc" or chat.guessed or (known.gm is None and chat.signed_gm)
    return [
        _owned(reading, characters, by_gm=by_gm) if isinstance(reading, D20Test | IronswornMove) else reading
        for reading in readings
    ]


def command_in(message: Message, *, gm: bool = False) -> TypedCommand | None:
    command = _COMMAND.fullmatch(message.text)
    if (
        not command
        or message.is_marked
        or message.template
        or not (message.type == "api" or message.to == "gm")
    ):
        return None
    return TypedCommand(
        id=message.id,
        text=squeezed(command[1] or ""),
        speaker=message.speaker(),
        player=message.player,
        player_name=message.name,
        gm=gm,
    )


def _owned(roll: D20Test | IronswornMove, characters: list[_Character], *, by_gm: bool) -> Reading:
    namesakes = [each for each in characters if speaker_named(str(each.name)).id == roll.speaker.id]
    players = {player for character in namesakes for player in character.players}
    if namesakes and not by_gm and not players & {"all", roll.player}:
        # Any name can be typed into a card, which must not win the sender that character.
        roll = replace(roll, player=None)
    return cast(roll, by_gm=by_gm, played=bool(players - {roll.player}))
