"""What a player's buttons and words send. Each becomes one of the ledger's commands."""

from momentum_service.games.ironsworn.rules.commands import Ability, Which
from momentum_service.protocol.commands import Command
from momentum_service.protocol.limits import Id


class Risk(Command, frozen=True, kw_only=True, tag="risk"):
    """Has the VTT throw these dice again. It names no faces, so a player cannot pick them."""

    target: Id
    dice: Which
    asset: bool = False  # an asset allows it, so it is no Risky Strike
    action_die: bool = False  # counts only with `asset`


class Unlock(Command, frozen=True, kw_only=True, tag="unlock"):
    """Adds or takes away one ability, whatever has happened to the others since the button was drawn."""

    character: Id
    ability: Ability
    held: bool
