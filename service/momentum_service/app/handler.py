"""What a game or the service puts in the table of handlers."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from momentum_adapters.readings import RollReading
from momentum_service.app.unit_of_work import UnitOfWork
from momentum_service.ledger.campaign import Campaign
from momentum_service.protocol.cards import Who
from momentum_service.protocol.commands import Command
from momentum_service.protocol.replies import Reply
from momentum_service.vtts import Vtt


def execute(work: UnitOfWork, command: Command) -> None:
    work.execute(command)


@dataclass(frozen=True)
class Handler:
    """How one type of frame is carried out, and who may send it. By default it is logged, for the GM alone.

    `run` appends entries and notices to the unit of work; a reply that it returns stands in for `accepted`.
    `owner` names the character whose player may send the command too.
    `request` runs it for that player, with the words they used, if it may have to wait for the GM's yes.
    `proofread` sees only what a person pressed or typed. It refuses a slip, or returns what to run.
    `unpack` comes before it, and gives the commands of an act that a person typed as one.
    """

    run: Callable[[UnitOfWork, Any], Reply | None] = execute
    owner: Callable[[Campaign, Any], str | None] = lambda campaign, command: None
    request: Callable[[UnitOfWork, Any, Who, str], Reply | None] | None = None
    proofread: Callable[[Campaign, Any], Command] = lambda campaign, command: command
    unpack: Callable[[Campaign, Any], Sequence[Command]] = lambda campaign, command: (command,)


@dataclass(frozen=True)
class Joined:
    """A shim has connected from a world that plays this game."""

    vtt: Vtt


@dataclass(frozen=True)
class Importing:
    """A saved chat is about to add rolls of this game. The game may add house rules."""

    rolls: Sequence[RollReading]
    rules: dict[str, Any]  # that the GM gave for those rolls
    meanwhile: dict[str, Any] = field(default_factory=dict)  # for those rolls alone
    turned_on: dict[str, Any] = field(default_factory=dict)  # for those rolls, and for play to come
