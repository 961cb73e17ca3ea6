"""What the ledger asks of a game, and what it hands to one."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from math import inf
from typing import Any, ClassVar, Generic, Literal, Protocol, Self, TypeVar

from msgspec import Struct

from momentum_service.catalogue import Language, say, to_say
from momentum_service.ledger.seen import Seen
from momentum_service.ledger.terms import term_in
from momentum_service.protocol.commands import Command
from momentum_service.protocol.events import Event, FollowUp, Personal, Rolled
from momentum_service.protocol.rulings import Character, Ruling

_RULE_LABELS = {
    "game": to_say("Game"),
    "show_changes": to_say("Who sees the scores"),
    "language": to_say("Language"),
}


class HouseRules(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, gc=False, cache_hash=True):
    """A game's own fields describe themselves in `Meta`, for the dashboard and the schema."""

    passing: ClassVar[tuple[str, ...]] = ()  # rules that never reach back to earlier rolls, as a fight's AC

    game: str
    show_changes: Literal["everyone", "gm"] = "everyone"
    language: Language = "en"

    @property
    def holds_secret_rolls(self) -> bool:
        """Whether a secret roll waits for the GM's release."""
        return True

    @property
    def has_gm(self) -> bool:
        """Whether the table has a GM. If not, every player may send what a GM would."""
        return True

    def after_session(self) -> Self:
        """These rules without whatever lapses when a session ends."""
        return self


class Sheet(Struct, frozen=True, kw_only=True, gc=False):
    bookkeeping: ClassVar[tuple[str, ...]] = ("from_sheet",)  # fields that mean nothing at the table

    momentum: int
    reset: int
    maximum: int
    conditions: tuple[str, ...] = ()
    from_sheet: tuple[str, ...] = ()  # the conditions that the VTT's sheet reported


class EffectiveEntry(Struct, frozen=True, gc=False):
    """An entry about one character, as corrections have left it."""

    entry: str
    character: str
    event: Personal
    edition: int  # a rule that changed applies only to entries of its own edition or a later one
    npc: bool = False
    held: bool = False
    rivals: tuple[Rolled, ...] = ()
    follow_ups: tuple[FollowUp, ...] = ()
    played_at: int = 0
    seen: Seen = Seen.REPORTED
    harmless: bool = False  # it was played without momentum, so it may move the score and nothing else
    dc_from_group: bool = False  # its DC was given for another roll, and reached that one's whole group
    estimate: Any = None  # what the game made of the play around it

    @property
    def public(self) -> bool:
        return not (self.npc or self.held)


class Topic(Struct, frozen=True, gc=False, cache_hash=True):
    """One sort of clue, and how far a roll looks for it."""

    name: str
    before: int  # how many earlier clues a search reads, at most
    after: int = 0  # and how many later ones
    gap: float = inf  # milliseconds from one clue to the next, past which a search stops


class Clue(Struct, frozen=True, gc=False):
    """What an entry tells the rolls around it. One with no value only shows that play went on."""

    topics: tuple[Topic, ...]
    value: Any = None
    subject: str = ""  # what a search may be narrowed to, such as one attacker
    onward: bool = False  # it speaks only for the rolls after it
    ends: bool = False  # no search goes past it


# A clue's distance from a roll in milliseconds, the number of clues between them, and its value.
Nearby = tuple[int, int, Any]


class Around(Protocol):
    """The clues around one roll."""

    def nearest(self, topic: Topic, subject: str | None = None) -> list[Nearby]:
        """The first clue with a value, and with this subject if one is given, on each side that has one."""

    def latest(self, topic: Topic) -> list[Any]:
        """The values of the clues before the roll, as many as the topic allows."""


class CharacterState(Struct, frozen=True, gc=False):
    """A tracked character at one place in the timeline."""

    called: str | None
    public: bool  # false while the character is known only from held rolls
    sheet: Any  # the game's own Sheet
    called_in_secret: bool = False  # only a held roll has given that name
    retired_by: str | None = None  # the entry since which play does not change their sheet


class FoldResult(Struct, frozen=True, gc=False):
    """One step of the fold. For an NPC's entry, `before`, `after` and `ruling` are all None."""

    effective: EffectiveEntry
    rules: Any  # the game's own HouseRules
    before: CharacterState | None
    after: CharacterState | None
    ruling: Ruling | None


class Known(Protocol):
    """What a game may ask of the campaign when it decides a command."""

    @property
    def rules(self) -> Any: ...
    def name(self, character: str) -> str: ...
    def sheet(self, character: str) -> Any:
        """A character's present sheet: a fresh one for a newcomer, and None for an NPC."""

    def roll(self, handle: str) -> FoldResult | None:
        """The step of the roll that an id or `#12` names, or of the one it replaces. None if undone.

        Refuses an unknown entry, and one that is no roll.
        """


R = TypeVar("R", bound=HouseRules)
S = TypeVar("S", bound=Sheet)


class Ruleset(ABC, Generic[R, S]):
    """Pure functions over a game's own commands, events, sheet and house rules."""

    commands: ClassVar[tuple[type[Command], ...]]
    events: ClassVar[tuple[type[Event], ...]]
    replayed_roll: ClassVar[type[Rolled]]  # the event that stores a replay's new dice
    ruling: ClassVar[type[Ruling]] = Ruling
    burn_reason: ClassVar[str | None] = None  # the reason code of a ruling that resets the score
    outcome_reasons: ClassVar[tuple[str, ...]] = ()  # reasons that decide an outcome; told as played
    # Messages of the catalogue, by code. A code that has none is shown as it is.
    rule_labels: ClassVar[Mapping[str, str]] = {}
    terms: ClassVar[Mapping[str, str]] = {}
    switches: ClassVar[Mapping[str, tuple[str, str]]] = {}  # a true-or-false field when off, and when on

    def term(self, value: object) -> str:
        """A stored code or value in the present language."""
        return term_in(self.terms, value)

    def rule_label(self, rule: str) -> str:
        """A house rule's name in the present language."""
        label = {**_RULE_LABELS, **self.rule_labels}.get(rule)
        return say(label) if label else rule

    def __init__(self, rules: R) -> None:
        self.name = rules.game
        self.default_rules = rules

    @abstractmethod
    def decide(self, command: Command, known: Known) -> Event | None:
        """The event for one of the game's own commands. None leaves a shared command to the ledger."""

    @abstractmethod
    def new_sheet(self, rules: R) -> S:
        """The sheet of a character who joins under these rules."""

    @abstractmethod
    def apply(self, sheet: S, effective: EffectiveEntry, rules: R) -> tuple[S, Ruling | None]:
        """The sheet after an entry, and its ruling if it has one. An unchanged sheet is the same object."""

    @abstractmethod
    def fit(self, sheet: S, rules: R) -> S:
        """The sheet within the limits that its conditions and these rules set."""

    @abstractmethod
    def character(self, character: str, name: str, sheet: S) -> Character:
        """The sheet as replies and `status` give it."""

    def counts_in_retirement(self, event: Event) -> bool:
        """Whether this event changes the sheet of a character who has retired."""
        return False

    def new_dice(self, roll: Any, given: dict[str, Any]) -> dict[str, Any]:
        """The values that a replay changes in a roll, given the dice typed for it. May refuse them."""
        return given

    def amendment(self, changes: dict[str, Any], rolls: list[Any]) -> tuple[dict[str, Any], bool]:
        """The changes to store for these rolls, and whether they are only a first DC. May refuse them."""
        return changes, False

    def without_guesses(self, ruling: Ruling, effective: EffectiveEntry, rules: R) -> Ruling:
        """A ruling of this entry, today's or an earlier one, less all that rests on a guessed target."""
        return ruling

    def clue(self, event: Event, effective: EffectiveEntry | None) -> Clue | None:
        """What an entry that everyone saw tells the rolls around it."""
        return None

    def takes_estimate(self, effective: EffectiveEntry, rules: R) -> bool:
        """Whether this entry is ruled from the play around it."""
        return False

    def estimate(self, effective: EffectiveEntry, around: Around) -> Any:
        """The value for `EffectiveEntry.estimate`."""
        return None


AnyRuleset = Ruleset[Any, Any]
DEFAULT_GAME = "d20"
RULESETS: dict[str, AnyRuleset] = {}  # by game; `app.game.register` fills it
