"""What shims send besides commands. None is stored as it is: each turns into commands, or into nothing."""

from typing import Annotated, Any, Literal

from msgspec import UNSET, Meta, Struct, UnsetType

from momentum_service.protocol.cards import Who
from momentum_service.protocol.commands import Command, Frame
from momentum_service.protocol.limits import MAX_CARDS, MAX_TARGETS, Id, Name, Text

PROTOCOL = 1
Thrown = Annotated[tuple[int, ...], Meta(max_length=10)]


class Hello(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    type: Literal["hello"]
    protocol: int
    token: Text
    relay: bool = False
    campaign: Text | None = None  # with the owner's token, which names none


class Message(Frame, frozen=True, kw_only=True, tag="message"):
    source: Name
    message: dict[str, Any]
    system: Name | None = None
    actor: dict[str, Any] | None = None
    actors: dict[str, dict[str, Any]] | None = None  # those who roll on a shared card, by actor or token id
    thrown: Thrown | None = None


class Join(Command, frozen=True, kw_only=True, tag="join"):
    source: Name
    system: Name | None = None
    who: Who | None = None  # this browser's own GM, in Roll20
    world: Name | UnsetType = UNSET  # the id of the Foundry world or the Roll20 game
    adopt: bool | UnsetType = UNSET  # the GM says that it belongs here, though the campaign has another


class ReportActor(Command, frozen=True, kw_only=True, tag="actor"):
    source: Name
    actor: dict[str, Any]
    system: Name | None = None
    deleted: bool = False


class EndFight(Command, frozen=True, kw_only=True, tag="end_fight"):
    pass


class Relayed(Command, frozen=True, kw_only=True):
    """Something that a person did in a VTT or on the dashboard."""

    who: Who | None = None
    approved: bool = False
    thrown: Thrown | None = None


class RollDialog(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The roll that a button was pressed in place of. Only the GM's browser may fill in the last two."""

    source: Name
    roll: dict[str, Any]  # in the game system's terms
    card: dict[str, Any] | None = None  # the GM's chat message that asked for it
    target: dict[str, Any] | None = None  # the foe that it attacks


class Press(Relayed, frozen=True, kw_only=True, tag="press"):
    command: dict[str, Any]
    dialog: RollDialog | None = None


class Chat(Relayed, frozen=True, kw_only=True, tag="chat"):
    text: Text
    speaker: Id | None = None


class Decline(Command, frozen=True, kw_only=True, tag="decline"):
    """The GM's no to a player's request."""

    request: Id


class Withdraw(Command, frozen=True, kw_only=True, tag="withdraw"):
    """A player takes back what they have asked for a character."""

    character: Id


class Ping(Frame, frozen=True, kw_only=True, tag="ping"):
    id: Id | None = None


class Playing(Frame, frozen=True, kw_only=True, tag="playing"):
    """The characters whose players are connected, until the next such frame or the socket closes."""

    id: Id | None = None
    characters: Annotated[tuple[Id, ...], Meta(max_length=MAX_TARGETS)]


class Query(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, tag_field="ask"):
    type: Literal["query"]
    id: Id
    who: Who | None = None


class AskCards(Query, frozen=True, kw_only=True, tag="cards"):
    entries: Annotated[tuple[Id, ...], Meta(max_length=MAX_CARDS)]


class AskParty(Query, frozen=True, kw_only=True, tag="party"):
    pass


class AskMenu(Query, frozen=True, kw_only=True, tag="menu"):
    menu: Name
    about: Id | None = None  # an entry or a character


SHIM_FRAMES: tuple[type[Frame], ...] = (
    Message,
    Join,
    ReportActor,
    EndFight,
    Press,
    Chat,
    Decline,
    Withdraw,
    Ping,
    Playing,
)
