"""What a player's buttons and words send. Each becomes one or two of the ledger's commands."""

from typing import Literal

from momentum_service.games.ironsworn.rules.commands import Which
from momentum_service.protocol.commands import Command
from momentum_service.protocol.limits import Id, Number


class Risk(Command, frozen=True, kw_only=True, tag="risk"):
    """Has the VTT throw these challenge dice again. It names no faces, so a player cannot pick them."""

    target: Id
    dice: Which


class Mark(Command, frozen=True, kw_only=True, tag="mark"):
    """Moves health or spirit. A loss that it cannot absorb comes off momentum."""

    character: Id
    track: Literal["health", "spirit"]
    by: Number
