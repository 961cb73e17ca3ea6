"""What a shim draws. The service does the wording and the hiding, so a widget knows no game."""

from typing import TYPE_CHECKING, Any, Literal

from msgspec import UNSET, Struct, UnsetType

from momentum_service.catalogue import Language
from momentum_service.protocol.limits import Id, Name

if TYPE_CHECKING:
    from momentum_service.protocol.commands import Command
else:
    Command = dict[str, Any]  # for the schema: any game's command, which a shim sends back unread

Tone = Literal["", "gain", "loss", "burn"]  # what a colour may show


class Who(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The person behind a relayed press or line, as the VTT vouches for them."""

    name: Name
    id: Id | None = None  # none: known by name alone, so whatever they ask waits for the GM
    gm: bool = False
    owns: tuple[Id, ...] = ()  # characters


class Field(Struct, frozen=True, omit_defaults=True):
    """A value that the person types, to be put into the button's command."""

    name: str  # a key of the command; "set.default_dc" reaches into an object
    kind: Literal["number", "text"]
    optional: bool = False  # left empty, it is sent as null
    value: int | str | None = None


class MenuQuery(Struct, frozen=True, tag_field="type", tag="query"):
    """The `menu` query as a button holds it, without an id."""

    menu: str
    about: str | UnsetType = UNSET  # an entry or a character
    ask: Literal["menu"] = "menu"


class Button(Struct, frozen=True, omit_defaults=True):
    """Sends `command` in a `press`, or opens a menu of further buttons by sending the query `menu`."""

    label: str
    who: Literal["gm", "owner"]  # the GM may press either
    command: Command | None = None  # without an id, and without the value of `field`
    menu: MenuQuery | None = None
    title: str = ""  # the longer name, for a tooltip and a screen reader
    field: Field | None = None
    confirm: bool = False  # preview first, and show that reply's `summary`
    pressed: bool | None = None  # a toggle, or the choice in force
    quiet: bool = False  # stays out of sight until the card or row is hovered or focused
    approves: Who | None = None  # send the press with this `who` and `"approved": true`
    shows: str | None = None  # in place of a command or a menu: the entry to bring into view
    repeatable: bool = False  # a double click is two presses
    asks: tuple["Button", ...] = ()  # for the GM it opens these, and sends nothing itself
    stays_open: bool = False  # after a press in its menu, ask for the menu again
    tucked: bool = False  # where room is short, it goes under the row's "…"


class Card(Struct, frozen=True, omit_defaults=True):
    """One entry's lines and buttons. One with none of them clears what was drawn for the entry."""

    entry: str
    character: str | None = None
    name: str = ""  # the character's
    line: str = ""  # for everyone
    gm_line: str = ""  # for the GM, beside `line`
    loud: bool = False  # the table must notice: the VTT showed another outcome
    matters: bool = False  # worth a chat line even when those are turned down
    news: bool = False  # this frame is about this card, which did not merely follow from an earlier one
    buttons: tuple[Button, ...] = ()
    tone: Tone = ""
    released: bool = False  # its roll was blind, so draw it even on a message whose dice the VTT still hides
    score_only: bool = False  # its reader did not see the roll, so it is not drawn on the roll's message


class LatestRoll(Struct, frozen=True):
    roll: str  # what was rolled, with its dice
    card: Card


class Seat(Struct, frozen=True, omit_defaults=True):
    """One character's row in the party panel."""

    character: str
    name: str
    momentum: int
    minimum: int
    reset: int
    maximum: int
    ceiling: int  # the end of the meter, which conditions do not lower
    low_below: int  # the meter's low zone
    warning: str = ""
    notes: tuple[str, ...] = ()  # conditions, exhaustion, health, what is declared
    buttons: tuple[Button, ...] = ()
    colour: str = ""  # the character's, as in the chart
    absent: bool = False  # they have not rolled in this session or the last


class Party(Struct, frozen=True, omit_defaults=True):
    game: str
    seats: tuple[Seat, ...]
    notes: tuple[str, ...] = ()  # for the whole table: paused, the usual DC, this fight's AC
    buttons: tuple[Button, ...] = ()
    waits: tuple[Card, ...] = ()  # for the GM: what waits for dice, and burns that needed no yes
    requests: tuple[Card, ...] = ()  # for the GM to answer; the last button of each declines it
    scores_hidden: bool = False  # that is why there are no seats, and a note says so
    latest: LatestRoll | None = None  # for the GM: the party's last roll of this session
    language: Language = "en"  # of these words; a shim or a page says its own in the same


class Offer(Struct, frozen=True):
    """A button beside a notice, which types a line for whoever presses it."""

    label: str
    line: str  # without the prefix `/mo`


class Notice(Struct, frozen=True, omit_defaults=True):
    """Words that belong to no card: help, a recap, an answer to a player."""

    text: str  # plain, perhaps several lines
    to: Literal["sender", "gm", "everyone"] = "sender"
    player: Who | None = None  # with "sender": this person, where the frame had no `who` to say
    character: str | None = None  # with a `player` whose id is not known: whoever plays this character
    tone: Tone = ""  # with one, it is worth a card of its own
    offers: tuple[Offer, ...] = ()
    request: Literal["waiting", "granted", "closed"] | None = None  # what has become of `character`'s


class ChatLine(Struct, frozen=True, omit_defaults=True):
    text: str
    to: Who | None = None  # whisper it to this player; without one it is for everyone
    matters: bool = False  # say it even when the lines are turned down
    whole: bool = False  # no score can stand in for it


class ChatReport(Struct, frozen=True, omit_defaults=True):
    """A change in words, for a VTT whose players see only its chat."""

    lines: tuple[ChatLine, ...]
    scores: str  # of those that `about` names, to say in place of many lines that come at once
    about: tuple[str, ...] = ()  # the characters of the lines that everyone hears
    asked_by: Who | None = None  # the player whose command it was: whisper them what is otherwise left out


class Effect(Struct, frozen=True):
    """A value to write to the VTT's own character sheet. It is absolute, so twice is the same as once."""

    character: str
    stat: str  # "exhaustion", "momentum", "health" or "spirit"
    value: int


class Public(Struct, frozen=True, omit_defaults=True):
    """The part of a frame that a shim may pass on to players' browsers."""

    cards: tuple[Card, ...] = ()
    party: Party | None = None
    stale: bool = False
