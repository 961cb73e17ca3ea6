"""The commands that every game takes. A game adds its own, and may replace one of these by its tag."""

from typing import Annotated, Any

from msgspec import UNSET, Meta, Struct, UnsetType, field
from msgspec.structs import replace

from momentum_service.protocol.limits import MAX_TARGETS, Id, Name, Number, Targets, Text


class Frame(
    Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True, tag_field="type"
):
    """Anything that a client sends."""

    preview: bool = False


class Command(Frame, frozen=True, kw_only=True):
    id: Id = ""  # a client has to give one; a button's command has none


class Condition(Command, frozen=True, kw_only=True, tag="condition"):
    character: Id
    name: Name
    active: bool
    reason: Text | None = None


class Adjust(Command, frozen=True, kw_only=True, tag="adjust"):
    character: Id
    to: Number | None = None
    by: Number | None = None
    reason: Text | None = None

    def __post_init__(self) -> None:
        if (self.to is None) == (self.by is None):
            raise ValueError("An adjustment needs either 'to' or 'by', and not both")


class DescribeCharacter(Command, frozen=True, kw_only=True, tag="character"):
    character: Id
    name: Name | UnsetType = UNSET
    tracked: bool | UnsetType = UNSET
    same_as: Id | UnsetType | None = UNSET
    retired: bool | UnsetType = UNSET  # unlike the rest, from here on only
    # Who may act for it, besides those the VTT names.
    players: Annotated[tuple[Id, ...], Meta(max_length=MAX_TARGETS)] | UnsetType = UNSET


class AddCharacter(Command, frozen=True, kw_only=True, tag="add_character"):
    """Someone new joins the party, under an id that nobody has."""

    name: Name
    anew: bool = False  # even if a character of that name has retired, or was merged


class ChangeRules(Command, frozen=True, kw_only=True, tag="rules"):
    set: dict[str, Any]
    from_session: Number | UnsetType = UNSET  # the change holds from the start of that session on


class EndSession(Command, frozen=True, kw_only=True, tag="end_session"):
    title: Text | None = None


class Amend(Command, frozen=True, kw_only=True, tag="amend"):
    """A game adds the fields of its own dice."""

    targets: Targets
    character: Id | UnsetType = UNSET
    secret: bool | UnsetType = UNSET
    reason: Text | None = None


class Undo(Command, frozen=True, kw_only=True, tag="undo"):
    targets: Targets
    reason: Text | None = None


class Contest(Command, frozen=True, kw_only=True, tag="contest"):
    rolls: tuple[Id, Id]
    reason: Text | None = None


class CallContest(Command, frozen=True, kw_only=True, tag="call_contest"):
    """The next two sides' checks are a contest."""

    reason: Text | None = None


class Replay(Command, frozen=True, kw_only=True, tag="replay"):
    target: Id
    with_roll: Id | None = field(default=None, name="with")
    dice: Annotated[tuple[dict[str, Any], ...], Meta(max_length=2)] | None = None  # for each roll, in order
    reason: Text | None = None

    def __post_init__(self) -> None:
        if self.with_roll and self.dice is not None:
            raise ValueError("Give either 'with' or 'dice', not both")


class Dismiss(Command, frozen=True, kw_only=True, tag="dismiss"):
    """Takes an item off the review list for good."""

    kind: Name
    entries: Targets
    and_older: bool = False  # every item of that kind which was played no later goes too


def with_reason(command: Command, reason: str | None) -> Command:
    """The command with this reason, if there is one and the command takes one."""
    return replace(command, reason=reason) if reason and "reason" in command.__struct_fields__ else command


def type_of(command: Command) -> str:
    """The command's `type` on the wire."""
    return str(command.__struct_config__.tag)


SHARED: tuple[type[Command], ...] = (
    Condition,
    Adjust,
    DescribeCharacter,
    AddCharacter,
    ChangeRules,
    EndSession,
    Undo,
    Dismiss,
    Replay,
)
