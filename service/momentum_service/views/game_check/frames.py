"""The `check` query, its answer, and the report that a GM copies."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field

from momentum_service.protocol.limits import Name, Text
from momentum_service.protocol.shim_frames import Query

CheckState = Literal["works", "fails", "untried"]


class Expected(Struct, frozen=True):
    """What the probe knows that its frame should be read as."""

    kind: Name | None = None  # "attack", "save", "check", "d20" for any of them, "move" or "command"
    total: int | None = None
    bonus: int | None = None
    condition: Name | None = None
    stats: dict[Name, int] = field(default_factory=dict)


class Observation(Struct, frozen=True):
    """What one probe saw: either a word from its list of outcomes, or frames for the service to read."""

    probe: Name
    saw: Name | None = None
    names: Annotated[tuple[Name, ...], Meta(max_length=20)] = ()  # of hooks or keybindings, never of people
    frames: Annotated[tuple[dict[str, Any], ...], Meta(max_length=50)] = ()
    expected: Expected | None = None


class AskCheck(Query, frozen=True, kw_only=True, tag="check"):
    source: Name
    versions: dict[Name, Text]
    modules: dict[Name, Text] = field(default_factory=dict)
    observations: Annotated[tuple[Observation, ...], Meta(max_length=50)]


class CheckLine(Struct, frozen=True):
    probe: str
    state: CheckState
    title: str
    text: str


class GameChecked(Struct, frozen=True):
    summary: str
    lines: list[CheckLine]  # what fails comes first
    report: str  # a `CheckReport`, as JSON


class Outcome(Struct, frozen=True, omit_defaults=True):
    probe: str
    saw: str
    names: tuple[str, ...] = ()


class CheckReport(Struct, frozen=True, kw_only=True):
    """It holds no name, token or talk, so it can be posted in public."""

    source: str  # the VTT
    versions: dict[str, str]
    modules: dict[str, str]
    outcomes: list[Outcome]
    misread: list[dict[str, Any]]  # the shapes of `message` frames
