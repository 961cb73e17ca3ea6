"""What the views ask of a game: its words, its cards and its buttons."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from msgspec import Struct

from momentum_service.catalogue import to_say
from momentum_service.ledger.campaign import Campaign
from momentum_service.ledger.change import Change
from momentum_service.ledger.fold import CharacterStates
from momentum_service.ledger.ruleset import FoldResult
from momentum_service.protocol.cards import Button, Effect, Seat
from momentum_service.protocol.events import Entry, Event, Personal
from momentum_service.protocol.rulings import Ruling
from momentum_service.views.audience import Audience, Part, Secrecy
from momentum_service.views.corrections.inputs import GameForms
from momentum_service.views.review.findings import Finding

# The labels of three measures that every what-if has.
MEAN, TIME_LOW, TIME_AT_MAXIMUM = "Mean score", "Time spent low", "Time at the maximum"


class Content(Struct, frozen=True):
    """All that a card or the panel can show. Each audience gets the parts and buttons that it is allowed."""

    parts: tuple[Part, ...] = ()
    buttons: tuple[Button, ...] = ()
    loud: bool = False  # the table must notice: the VTT showed another outcome
    matters: bool = False  # its change of score is worth a chat line even when those are turned down

    def matters_to(self, table: Audience) -> bool:
        return self.loud or (self.matters and table.may_see(Secrecy.SCORES))


class Target(Struct, frozen=True):
    """For the GM: what a roll was measured against."""

    text: str = ""
    missing: bool = False  # the roll needs a DC
    dc: int | None = None
    source: str | None = None  # a code for where the DC came from


class Side(Struct, frozen=True):
    """One side of a contest."""

    name: str
    total: int | None  # none where it is not known
    outcome: str | None  # none for an NPC


class Contests(Struct, frozen=True):
    """For a game that has them: what a roll brings to one, and the result in words, empty if undecided."""

    total: Callable[[Any], int | None] = lambda roll: None
    winner: Callable[[Sequence[Side]], str] = lambda sides: ""


class Source(Struct, frozen=True):
    """One sort of change of score, which `why` adds up. Its words are marked with `to_say`."""

    total: str  # with the place {amount}
    note: str = ""  # for a step whose reasons the table is not told


class Menu(Struct, frozen=True):
    """Buttons about an entry or a character, made when the menu is opened."""

    buttons: Callable[[Campaign, str], list[Button]]
    for_players: bool = False


class Measure(Struct, frozen=True):
    """Something to count, given the sheet that a character brought to a roll and its step."""

    label: str
    applies: Callable[[Any, FoldResult], bool]
    share: bool = False  # a what-if shows it as a share of the rolls, and not as a count


class Highlight(Struct, frozen=True):
    """A sort of roll that a recap counts."""

    # Given the ruling that the audience may know, and the roll if everyone saw it thrown.
    applies: Callable[[Ruling, Any], bool]
    words: Callable[[int], str]  # for a count
    named: bool = False  # the recap also says what each was rolled for


def because(reason: str) -> Callable[[Any, FoldResult], bool]:
    """For a `Measure` of the rulings that give this reason."""
    return lambda _, step: step.ruling is not None and reason in step.ruling.reasons


# From the party's measures, by label, its rolls, and whether their outcome is only supposed: sentences,
# each with the house rule behind it.
Remarks = Callable[[Mapping[str, float], list[FoldResult], bool], Iterable[tuple[str, str]]]


class Trial(Struct, frozen=True):
    """A change of house rules that the check-up tries."""

    label: str  # of the button that takes it up
    set: dict[str, Any]
    result: Callable[[Mapping[str, float]], str]  # in words, from the party's measures under it


class Checkup(Struct, frozen=True):
    """What a game adds to a what-if."""

    measures: tuple[Measure, ...] = ()
    remarks: Remarks = lambda *_: ()
    # The burn that a character with this sheet could have made in place of a roll, if its DC allowed one.
    burn_instead: Callable[[Any, FoldResult], Personal | None] | None = None
    # From the house rules and the party's rolls under them.
    trials: Callable[[Any, list[FoldResult]], Iterable[Trial]] = lambda *_: ()


class Alerts(Struct, frozen=True):
    """What a game brings to the GM's attention, in Review and in an import's report."""

    findings: Callable[[Campaign], Iterable[Finding]] = lambda campaign: ()
    # What the GM would not expect of these imported rolls.
    import_warnings: Callable[[list[FoldResult]], Iterable[str]] = lambda steps: ()
    # What an import did to these earlier states beside their scores, or would have done, in sentences.
    harms: Callable[[Campaign, CharacterStates], Iterable[str]] = lambda *_: ()


@dataclass(frozen=True, kw_only=True)
class Display(ABC):
    """A game needs `forms` and the four abstract methods. All the rest adds nothing by default."""

    forms: GameForms
    menus: Mapping[str, Menu] = field(default_factory=dict)  # `roll` and `seat` add to the shared ones
    # By the `type` of a command that a player has to ask for: what the GM is asked about that request, and
    # the button for yes. It raises `Refusal`, in words that a player may read, if the command is not allowed.
    request_wordings: Mapping[str, Callable[[Campaign, Entry], tuple[str, Button]]] = field(
        default_factory=dict
    )
    has_condition_buttons: bool = False  # in a menu of its own, so the shared `seat` menu offers none
    highlights: tuple[Highlight, ...] = ()
    checkup: Checkup = field(default_factory=Checkup)
    alerts: Alerts = field(default_factory=Alerts)
    contests: Contests = field(default_factory=Contests)

    @abstractmethod
    def describe(self, event: Event) -> str:
        """One of the game's own events in a few words, dice included, with no DC."""

    @abstractmethod
    def explain(self, ruling: Ruling, rules: Any) -> str:
        """A ruling's reasons in plain words."""

    @abstractmethod
    def card(self, campaign: Campaign, position: int, step: FoldResult) -> Content:
        """What goes under the entry's chat message."""

    @abstractmethod
    def seat(self, character: str, name: str, sheet: Any, rules: Any) -> Seat:
        """A character's row in the party panel."""

    def panel(self, rules: Any) -> Content:
        """The party panel's notes and buttons for the whole table."""
        return Content()

    def rule(self, rules: Any) -> list[str]:
        """The rule in a few lines, with this table's numbers. Everyone reads it, so it holds no DC."""
        return []

    def source(self, step: FoldResult, ruling: Ruling) -> Source:
        """What the change of score came from, for a roll that made one."""
        return Source(to_say("{amount} from rolls"))

    def bought(self, step: FoldResult, ruling: Ruling) -> str:
        """What a burn was for, in words that follow "for" and hold no DC. Empty if nobody said."""
        return ""

    def target(self, campaign: Campaign, step: FoldResult) -> Target:
        """What a step was measured against, in a game with DCs."""
        return Target()

    def thresholds(self, rules: Any) -> tuple[int, ...]:
        """The scores below which a player's choices change. Crossing one is always worth a chat line."""
        return ()

    def facts(self, sheet: Any) -> dict[str, str]:
        """What a player must know of a sheet besides its score and conditions, in words, by name."""
        return {}

    def redraw(self, campaign: Campaign, change: Change) -> Iterable[int]:
        """Positions whose cards changed although their steps did not."""
        return ()

    def effects(self, campaign: Campaign, change: Change) -> list[Effect]:
        """What a change must write to the VTT's sheets, whoever made it."""
        return []


DISPLAYS: dict[str, Display] = {}  # by game; `app.game.register` fills it


def display_of(campaign: Campaign) -> Display:
    return DISPLAYS[campaign.ruleset.name]
