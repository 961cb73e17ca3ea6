"""Every frame that the service sends."""

from typing import Any, Literal

from msgspec import UNSET, Struct, UnsetType, field

from momentum_service import __version__
from momentum_service.protocol.cards import Card, ChatReport, Effect, Notice, Party, Public
from momentum_service.protocol.rulings import Character, Ruling

Code = str  # invalid, id_conflict, unknown_target, forbidden, too_large, unavailable, or a game's own
BURN_NOT_ALLOWED = "burn_not_allowed"  # its message may give a score
OTHER_WORLD = "other_world"


class Reply(Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="type"):
    id: str | None
    notices: tuple[Notice, ...] = ()


class Accepted(Reply, frozen=True, kw_only=True, tag="accepted"):
    position: int | UnsetType = UNSET  # never sent to a viewer
    rulings: tuple[Ruling, ...]
    characters: tuple[Character, ...]
    duplicate: bool = False
    withdrawn: tuple[str, ...] = ()
    removed: tuple[str, ...] = ()
    head: str | None = None  # the chain's hash, when a session ends
    summary: str = ""  # for the GM: what a correction does, in one line
    cards: tuple[Card, ...] = ()
    stale: bool = False  # more cards changed than a frame holds: ask again for those on show
    party: Party | None = None  # only when it changed
    public: Public | None = None
    effects: tuple[Effect, ...] = ()
    whispered: tuple[Card, ...] = ()  # each in place of its `public` card, for its character's player alone
    chat: ChatReport | None = None
    unread: str | None = None  # as on `Ignored`, where the message's other rolls were read


class Update(Accepted, frozen=True, kw_only=True, tag="update"):
    """A change made by someone else."""

    announce: bool = False  # its maker has no VTT chat, and this is the one relay to tell the table


class Refused(Reply, frozen=True, kw_only=True, tag="refused"):
    code: Code
    message: str
    adoptable: bool = False  # with `other_world`: the same `join` with `adopt` would be taken


class Ignored(Reply, frozen=True, kw_only=True, tag="ignored"):
    reason: str
    unread: str | None = None  # the system, sheet or module, if the message holds a d20 that was not read
    effects: tuple[Effect, ...] = ()  # what a reported sheet is still owed


class Noted(Reply, frozen=True, kw_only=True, tag="noted"):
    """Understood, with nothing to store."""


class Throw(Reply, frozen=True, kw_only=True, tag="throw"):
    """Throw these dice in the open, then send the same frame again with their faces in `thrown`."""

    dice: tuple[int, ...]  # the sides of each
    character: str
    label: str


class Answer(Reply, frozen=True, kw_only=True, tag="answer"):
    result: Any


class Welcome(Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="type", tag="welcome"):
    campaign: str
    campaign_id: str = ""  # unlike its name, never changes and is never another campaign's
    role: Literal["gm", "viewer"]
    position: int | UnsetType = UNSET
    characters: tuple[Character, ...]
    party: Party
    public: Public | None = None
    version: str = field(default_factory=lambda: __version__)  # a plain default would be left out


class Refusal(Exception):
    """Raised wherever a command turns out to be one that we must refuse.

    A `message` that names a field of the protocol has a `shown` too: the same, for someone at a screen.
    """

    def __init__(self, code: Code, message: str, shown: str = "") -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self._shown = shown

    def on_screen(self) -> "Refusal":
        return Refusal(self.code, self._shown) if self._shown else self

    def reply(self, command_id: str | None) -> Refused:
        return Refused(id=command_id, code=self.code, message=self.message)
