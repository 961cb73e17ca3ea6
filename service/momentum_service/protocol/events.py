"""What the log stores. Tags and field names are the stored format: see docs/architecture.md."""

from typing import Any, ClassVar, Generic, Self, TypeVar

from msgspec import UNSET, Struct, UnsetType, field

from momentum_service.protocol.cards import Who
from momentum_service.protocol.rulings import Ruling

FORMAT = 3
EDITION = 3  # of the rules. Raise it, and FORMAT, to change how any stored event is ruled.


class Event(Struct, frozen=True, kw_only=True, omit_defaults=True, gc=False, tag="", tag_field="type"):
    """Each kind that is stored pins its own `tag`, which `register` checks."""

    command: ClassVar[str]  # the `type` under which the log shows it
    listed: ClassVar[bool] = True  # False leaves it out of a list for people, unless they ask for its kind
    told_by_sheet: ClassVar[bool] = False  # what it changes on a sheet says all that it is
    # Fields that are never shown.
    internal: ClassVar[tuple[str, ...]] = ("called", "from_sheet", "group", "provisional", "npcs", "call")

    reason: str | None = None  # as a person gave it; only the GM reads it

    def named(self) -> tuple[str, ...]:
        """The ids of the earlier entries that this one is about."""
        return ()


class Personal(Event, frozen=True, kw_only=True):
    """Something that happened to one character, and is folded at its own place."""

    character: str
    called: str | None = None  # the VTT's name for the character
    call: str | None = None  # the GM's call for a roll that this uses up


class Rolled(Personal, frozen=True, kw_only=True):
    """Dice on the table, in any game: what can be amended and replayed."""

    dice: ClassVar[tuple[str, ...]]  # the fields that a replay throws again

    secret: bool = False
    npc: bool = False
    label: str | None = None
    answers: str | None = None  # the roll that these dice replace
    replay: str | None = None  # the replay that asked for them

    def named(self) -> tuple[str, ...]:
        return (self.answers, self.replay) if self.answers and self.replay else ()

    def sort(self) -> str | None:
        """What kind of roll it is. Only one of the same sort can be its new dice."""
        return None

    def purpose(self) -> str | None:
        """What it was rolled for, if that is known. A roll for something else cannot be its new dice."""
        return self.label

    def target(self) -> dict[str, Any]:
        """The fields that say what it had to beat, such as its DC. Empty if it came with none."""
        return {}

    def under(self, call: "RollCalled") -> Self:
        """This roll as it is ruled while the call that it took counts."""
        return self

    def may_be_opposed(self) -> bool:
        """Whether a contest that was called before the dice may take it as one side."""
        return False


class FollowUp(Event, frozen=True, kw_only=True):
    """Something done after a roll that belongs to it, and is folded at its place."""

    goes_with_dice: ClassVar[bool] = False  # a replay's new dice leave it behind

    target: str

    def named(self) -> tuple[str, ...]:
        return (self.target,)


class ConditionAdded(Personal, frozen=True, kw_only=True, tag="ConditionAdded"):
    command = "condition"
    told_by_sheet = True
    name: str
    from_sheet: bool = False  # so that the sheet may also take it away


class ConditionRemoved(Personal, frozen=True, kw_only=True, tag="ConditionRemoved"):
    command = "condition"
    told_by_sheet = True
    name: str


class MomentumAdjusted(Personal, frozen=True, kw_only=True, tag="MomentumAdjusted"):
    command = "adjust"
    to: int | None = None
    by: int | None = None

    def applied_to(self, momentum: int) -> int:
        return momentum + (self.by or 0) if self.to is None else self.to


class CharacterSeen(Personal, frozen=True, kw_only=True, tag="CharacterSeen"):
    """The VTT reported a player character, or its new name."""

    command = "actor"


class CharacterDescribed(Personal, frozen=True, kw_only=True, tag="CharacterDescribed"):
    command = "character"
    name: str | UnsetType = UNSET
    tracked: bool | UnsetType = UNSET
    same_as: str | UnsetType | None = UNSET
    players: tuple[str, ...] | UnsetType = UNSET
    retired: bool | UnsetType = UNSET
    npcs: bool = False  # `same_as` links two NPCs, so both stay untracked unless the GM says otherwise


class RulesChanged(Event, frozen=True, kw_only=True, tag="RulesChanged"):
    command = "rules"
    set: dict[str, Any]
    provisional: bool = False  # chooses no game, and is void in one that has no such rules
    onward: bool = False  # put at an earlier place, it outlasts the changes that were made since
    scoped: bool = False  # holds only until its import's next scoped change, which may set nothing
    fallback: bool = False  # holds only where no earlier entry that counts has set the rule


class ChatImported(Event, frozen=True, kw_only=True, tag="ChatImported"):
    """An import's first entry. Undoing it takes back every entry that is `part_of` it."""

    command = "import"
    internal = (*Event.internal, "ends_with", "rules")

    file: str
    source: str
    world: str | None = None
    system: str | None = None
    harmless: bool = False  # its rolls move scores and do no other harm, such as exhaustion
    # Only of one that takes several commits, and so is unfinished until its `ImportFinished`:
    ends_with: str | None = None  # the id of its chat's last roll
    rules: dict[str, Any] = {}  # that the GM gave it


class ImportFinished(Event, frozen=True, kw_only=True, tag="ImportFinished"):
    """The import that this is `part_of` has reached the end of its chat."""

    command = "import_finished"
    listed = False


class HeardLive(Event, frozen=True, kw_only=True, tag="HeardLive"):
    """A VTT delivered a message that an import had brought, so these entries outlast that import."""

    command = "heard_live"
    listed = False

    entries: tuple[str, ...]


class MessageSeen(Event, frozen=True, kw_only=True, tag="MessageSeen"):
    """A newer version of a VTT's message left its roll as it was, so an older one that comes late is void."""

    command = "message_seen"
    listed = False

    target: str
    version: int

    def named(self) -> tuple[str, ...]:
        return (self.target,)


class WorldAdded(Event, frozen=True, kw_only=True, tag="WorldAdded"):
    """A Foundry world or a Roll20 game belongs to the campaign."""

    command = "join"
    source: str
    world: str
    system: str | None = None


class SessionEnded(Event, frozen=True, kw_only=True, tag="SessionEnded"):
    command = "end_session"
    scores: dict[str, int]
    title: str | None = None


class RollAmended(Event, frozen=True, kw_only=True, tag="RollAmended"):
    command = "amend"
    targets: tuple[str, ...]
    changes: dict[str, Any]
    by_vtt: bool = False  # yields to whatever the GM or a replay has set
    first_dc: bool = False  # ordinary play, not a correction
    group: bool = False  # one DC for everyone who was asked for this roll

    def named(self) -> tuple[str, ...]:
        return self.targets


class EntryUndone(Event, frozen=True, kw_only=True, tag="EntryUndone"):
    command = "undo"
    targets: tuple[str, ...]

    def named(self) -> tuple[str, ...]:
        return self.targets


class ContestDeclared(Event, frozen=True, kw_only=True, tag="ContestDeclared"):
    command = "contest"
    rolls: tuple[str, str]

    def named(self) -> tuple[str, ...]:
        return self.rolls


class ContestCalled(Event, frozen=True, kw_only=True, tag="ContestCalled"):
    """Waits for two sides to roll, and then a `ContestDeclared` links them."""

    command = "call_contest"


class RollCalled(Event, frozen=True, kw_only=True, tag="RollCalled"):
    """The GM has called for a roll. Each roll or burn that takes it names it in `call`."""

    command = "call"
    label: str
    dc: int


class ReplayRequested(Event, frozen=True, kw_only=True, tag="ReplayRequested"):
    command = "replay"
    target: str
    rolls: tuple[str, ...]  # the target, or both sides of a contest
    with_roll: str | None = field(default=None, name="with")

    def named(self) -> tuple[str, ...]:
        return (*self.rolls, self.with_roll) if self.with_roll else self.rolls


class RequestMade(Event, frozen=True, kw_only=True, tag="RequestMade"):
    """A player's command that waits for the GM's yes. It changes no score."""

    command = "request"
    character: str
    player: Who
    wanted: dict[str, Any]  # the command, without an id
    words: str  # as they were typed, or else the command's type
    settled: bool = False  # it needed no yes, and was carried out at once


class RequestDeclined(Event, frozen=True, kw_only=True, tag="RequestDeclined"):
    command = "decline"
    request: str
    withdrawn: bool = False  # by its player

    def named(self) -> tuple[str, ...]:
        return (self.request,)


class FindingDismissed(Event, frozen=True, kw_only=True, tag="FindingDismissed"):
    command = "dismiss"
    kind: str
    entries: tuple[str, ...]

    def named(self) -> tuple[str, ...]:
        return self.entries


SHARED: tuple[type[Event], ...] = (
    ConditionAdded,
    ConditionRemoved,
    MomentumAdjusted,
    CharacterSeen,
    CharacterDescribed,
    RulesChanged,
    ChatImported,
    ImportFinished,
    HeardLive,
    MessageSeen,
    WorldAdded,
    SessionEnded,
    RollAmended,
    EntryUndone,
    FindingDismissed,
    ContestDeclared,
    ContestCalled,
    RollCalled,
    ReplayRequested,
    RequestMade,
    RequestDeclined,
)


class Origin(Struct, frozen=True, omit_defaults=True, gc=False):
    """What the VTT said of the message that an entry came from."""

    made_at: int | None = None
    version: int | None = None
    player: str | None = None
    public: bool = False  # known to have been shown to everyone
    voice: tuple[str, str] | None = None  # of a character's roll: its sender, and the name they spoke under


E = TypeVar("E", bound=Event, covariant=True)
R = TypeVar("R", bound=Ruling, covariant=True)


class EntryOf(Struct, Generic[E, R], frozen=True, kw_only=True, omit_defaults=True, gc=False):
    """One line of a campaign's log. Times are milliseconds since 1970."""

    format: int
    position: int
    id: str
    sent_at: int
    sent_by: str
    event: E
    edition: int = 1  # of the rules that it was played under, and is ruled by for good
    digest: str = ""  # of the command as sent: tells a repeat from a clash of ids
    origin: Origin | None = None
    follows: str | None = None  # the entry that the same click or line made first
    before: str | None = None  # the entry that it comes just before in the order of play; none is last
    part_of: str | None = None  # the first entry of the import that made it
    routine: bool = False  # an undo that names no target passes over it
    then: R | None = None  # the ruling announced at the time
    announced: tuple[Ruling, ...] = ()  # the new rulings of the rolls that this entry corrected
    announced_details: tuple[dict[str, Any], ...] = ()  # a game's own fields of each; format 1 has none
    hash: str = ""

    @property
    def played_at(self) -> int:
        """When it happened at the table, which for an import is long before it was sent."""
        return (self.origin and self.origin.made_at) or self.sent_at

    @property
    def is_vtt_reroll(self) -> bool:
        """An amendment that is a chat message of its own, unlike `id@2`, which updates one."""
        return isinstance(self.event, RollAmended) and self.event.by_vtt and "@" not in self.id


Entry = EntryOf[Event, Ruling]
