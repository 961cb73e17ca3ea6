"""Who may know a roll's result. Live and saved chat are both decided here.

An actor may have `players`, which maps the id of every user who is no GM to whether they own it, or to None
where that is not known. Without it, only the message can tell, and a doubtful roll is secret.
"""

from typing import TypeVar

from msgspec.structs import replace

from momentum_adapters.foundry.message import Message
from momentum_adapters.foundry.values import Json, dig, id_of
from momentum_adapters.readings import RollReading

Roll = TypeVar("Roll", bound=RollReading)


def is_public(message: Message) -> bool:
    return not message.blind and not message.whisper


def with_privacy(roll: Roll, message: Message, actor: Json | None) -> Roll:
    """Sets `secret` and `public`. An NPC's whisper is secret too, since the NPC may join the party."""
    secret = roll.secret or bool(message.blind) or _is_kept_from_player(message, actor)
    return replace(roll, secret=secret, public=is_public(message) and not secret)


def _is_kept_from_player(message: Message, actor: Json | None) -> bool:
    if not message.whisper:
        return False
    author = message.author_id
    recipients = {id_of(user) for user in message.whisper}
    players = dig(actor, "players")
    if not isinstance(players, dict):
        # A private roll is whispered to every GM, so an author among its recipients is a GM.
        return not author or author in recipients
    owners = {player for player, owns in players.items() if owns or (owns is None and player == author)}
    return bool(players) and owners.isdisjoint({author, *recipients})
