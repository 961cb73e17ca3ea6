"""What an adapter makes of a VTT's chat message, in no VTT's terms."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Literal
from unicodedata import category

from msgspec import Struct, field

Kind = Literal["attack", "save", "check"]
Verdict = Literal["above", "below"]
# What a save is made with. Death and concentration saves have DCs of their own making.
Save = Literal[
    "str", "dex", "con", "int", "wis", "cha", "fortitude", "reflex", "will", "death", "concentration"
]
DEATH_SAVE = r"^\s*death\s+sav(e|ing\s+throw)\s*$"  # a label, in any case
DEATH_SAVE_DC = 10


class Unreadable(ValueError):
    """A message or file that cannot be read. The text is one sentence that names the field or the fix."""


def death_save_dc(label: str | None) -> int | None:
    """The DC of a roll with this label if that makes it a death save, however the roll arrives."""
    return DEATH_SAVE_DC if re.match(DEATH_SAVE, label or "", re.IGNORECASE) else None


def is_copy(reading_id: str) -> bool:
    """Whether it is a target's save on a caster's card, which may have a message of its own as well."""
    return ":target:" in reading_id


def is_of_token(reading_id: str) -> bool:
    """Whether it is one token's roll on a card that asked for it."""
    return ":token:" in reading_id


class Speaker(Struct, frozen=True, gc=False):
    """Whose roll it is. A wild shape's speaker is its druid."""

    id: str
    name: str
    npc: bool = False
    guessed: bool = (
        False  # an NPC only because no player is seen to play it, which a campaign may know better
    )


def name_key(name: str) -> str:
    """What two spellings of a name share: its words, whatever their capitals and punctuation."""
    marks = {ord(sign): None for sign in name if category(sign).startswith("P")}
    return " ".join(name.casefold().replace("(copy)", "").translate(marks).split()) or name


class Dice(Struct, frozen=True, gc=False):
    die: int
    total: int


class AnnouncedDc(Struct, frozen=True, kw_only=True, gc=False):
    """The DC that a card gives for the saves that others are about to roll."""

    id: str  # the message's, as a roll's would be
    save: Save
    dc: int
    made_at: int | None = None
    public: bool = False  # posted in front of everyone

    @property
    def entry_id(self) -> str:
        """Its own, since the same message may hold a roll."""
        return f"{self.id}/announced"


class ComingRoll(Struct, frozen=True, kw_only=True):
    """The d20 test that a roll dialog is open for."""

    kind: Kind
    label: str | None
    dc: int | None = None  # from the GM's card or the target's sheet, and never from the player
    given_at: int | None = None  # when that card was posted
    has_own_dc: bool = False  # the dialog has a DC, whether or not `dc` bears it out


class RollReading(Struct, frozen=True, kw_only=True, gc=False):
    """What every roll has, whatever the game."""

    id: str  # "foundry:<_id>" or "roll20:<id>"; a further roll adds ":2", ":token:<id>" or ":target:<id>"
    speaker: Speaker
    secret: bool = False  # its character's player may not know the result
    public: bool = False  # made in front of everyone: neither whispered nor blind
    label: str | None = None  # plain text, such as "Perception"; never holds a DC
    made_at: int | None = None  # milliseconds since 1970
    version: int | None = None  # grows with each update of the message, where the VTT says
    final: bool = False  # the VTT never changes such a message, so another form of it is no update
    player: str | None = None  # the sender's id, where rolling as a character shows that they play it
    player_name: str | None = None
    voice: tuple[str, str] | None = None  # the sender's id, and the name that they spoke under


class D20Test(RollReading, frozen=True, kw_only=True, gc=False):
    kind: Kind
    die: int
    total: int
    dc: int | None = None
    verdict: Verdict | None = None  # the VTT's hit or miss, where it gives no number
    save: Save | None = None
    contest: str | None = None  # the id of the roll that the message itself sets against this one
    shared: bool = False  # one of several tokens' on one card
    announces: AnnouncedDc | None = None
    unread: str | None = None  # as on `Ignored`, where another d20 in the same message cannot be read
    bare: bool = False
    other: Dice | None = None
    replaces_total: int | None = None  # a re-roll of the speaker's latest roll of this kind and total
    replaces_latest: bool = False  # a re-roll of the speaker's latest roll of this kind and label


class KnownMeters(Struct, frozen=True, kw_only=True):
    """What a sheet showed when the shim last wrote or reported it. None is "nothing is known"."""

    momentum: int | None = None
    health: int | None = None
    spirit: int | None = None
    exhaustion: int | None = None
    since: int = 0  # when the momentum was recorded
    moves: tuple[str, ...] = ()  # the latest rolls, newest first: a move's card shows the momentum too
    watched: bool = False  # every change that a person made has been reported


# The usual conditions of d20 games. They are listed, not guessed: modules add dozens of markers and boons.
USUAL_CONDITIONS = frozenset(
    {
        *("bleeding", "blinded", "burning", "charmed", "confused", "corroding", "cursed", "dazed"),
        *("deafened", "diseased", "dying", "entangled", "fatigued", "frightened", "frozen", "grappled"),
        "incapacitated",
        *("nauseated", "paralyzed", "petrified", "poisoned", "prone", "restrained", "shaken", "shocked"),
        *("sickened", "silenced", "sleeping", "slowed", "staggered", "stunned", "unconscious", "weakened"),
    }
)
STAT_ROLL = "Roll +"  # starts the label of a bare roll of a stat, which is no move


class IronswornMove(RollReading, frozen=True, kw_only=True, gc=False):
    challenge: tuple[int, int]
    action_die: int | None = None
    bonus: int | None = None
    progress: int | None = None
    game: Literal["ironsworn", "starforged"] | None = None
    move: str | None = None  # a Datasworn id where the VTT gives one; else `label` has the move's name
    meter: int | None = None  # the sheet's own momentum at the roll
    meter_synced: bool = False  # the shim writes this meter, so it should equal our score
    known: KnownMeters | None = None
    burned: bool = False
    outcome: Literal["strong_hit", "weak_hit", "miss"] | None = None  # set by hand


class TypedCommand(Struct, frozen=True, kw_only=True):
    """A `!momentum` line, with the words after that prefix."""

    id: str
    text: str
    speaker: Speaker
    player: str | None  # None when the sender is known by name alone
    player_name: str
    gm: bool = False


class Ignored(Struct, frozen=True):
    id: str
    reason: str  # from a small fixed set, such as "a damage roll": an import counts by it
    announces: AnnouncedDc | None = None
    unread: str | None = None  # the system, sheet or module, where a d20 in the message cannot be read


Reading = D20Test | IronswornMove | TypedCommand | Ignored


def unread_in(readings: Sequence[Reading]) -> str | None:
    """The system, sheet or module that made a message, if one of its d20s could not be read."""
    return readings[0].unread if isinstance(readings[0], (D20Test, Ignored)) else None


class ActorState(Struct, frozen=True, kw_only=True):
    """What a character sheet says now. None is "this system has no such thing"."""

    speaker: Speaker
    conditions: tuple[str, ...] | None = None  # burdens only; one that implies others stands for them
    exhaustion: int | None = None
    game: Literal["ironsworn", "starforged"] | None = None
    meter: int | None = None
    reset: int | None = None  # before debilities
    health: int | None = None
    spirit: int | None = None
    known: KnownMeters | None = None


class SavedChat(Struct, kw_only=True):
    """A saved log, read. Only rolls are kept, so its size follows them and not the chat."""

    rolls: list[D20Test | IronswornMove] = field(default_factory=list)  # in order of creation
    announced: list[AnnouncedDc] = field(default_factory=list)  # in order of creation
    ignored: Counter[str] = field(default_factory=Counter)
    unread: Counter[str] = field(default_factory=Counter)  # messages, by `unread_in`
    unreadable: list[str] = field(default_factory=list)  # a sentence each, with the line or id
    warnings: list[str] = field(default_factory=list)
    world: str | None = None  # the id of its Foundry world, where that is known
    system: str | None = None


Progress = Callable[[int], None]  # called now and then with the number of messages read so far
