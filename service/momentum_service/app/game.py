"""The seam between the table and a game: its words, its buttons, and its commands for a VTT's readings."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from typing import Any, ClassVar

from msgspec import Struct

from momentum_adapters.readings import ActorState, RollReading
from momentum_service.app.chat_arguments import ChatArguments
from momentum_service.app.unit_of_work import UnitOfWork
from momentum_service.ledger.campaign import Campaign
from momentum_service.ledger.change import Change
from momentum_service.ledger.ruleset import FoldResult
from momentum_service.protocol.cards import Button, Card, Effect, Seat
from momentum_service.protocol.commands import Command
from momentum_service.protocol.events import Entry, Event
from momentum_service.protocol.replies import Reply
from momentum_service.protocol.rulings import Ruling

GROUP = 2 * 60 * 1000  # rolls of one sort and label that come this close together were asked for together


class ChatCommand(Struct, frozen=True):
    """A chat command."""

    usage: str  # with what it does, as `help` shows it
    parse: Callable[[ChatArguments], dict[str, Any]]  # to a command without an id
    for_players: bool = False


class Measure(Struct, frozen=True):
    """Something that a what-if counts, given the sheet that a character brought to a roll and its step."""

    label: str
    applies: Callable[[Any, FoldResult], bool]
    share: bool = False  # shown as a share of the rolls, and not as a count


class GameCards(ABC):
    reading: ClassVar[type[RollReading]]
    systems: ClassVar[tuple[str, ...]] = ()  # Foundry systems that play only this game
    vtt_fields: ClassVar[tuple[str, ...]]  # those of a roll that an updated message may amend
    commands: ClassVar[tuple[type[Command], ...]] = ()  # that `perform` turns into the ledger's
    words: ClassVar[Mapping[str, ChatCommand]] = {}
    rule_labels: ClassVar[Mapping[str, str]] = {}  # for house rules whose names are not plain words
    players_words: ClassVar[tuple[str, ...]] = ()  # the shared words that this game gives to players too
    players_menus: ClassVar[tuple[str, ...]] = ()  # its own menus that hold nothing secret
    measures: ClassVar[tuple[Measure, ...]] = ()  # for a what-if, beside those that all games share

    # Wording

    @abstractmethod
    def describe(self, event: Event) -> str:
        """One of the game's own events in a few words, dice included, with no DC."""

    @abstractmethod
    def explain(self, ruling: Ruling, rules: Any) -> str:
        """A ruling's reasons in plain words."""

    def target(self, step: FoldResult) -> str:
        """For the GM: what a roll was measured against."""
        return ""

    def needs_dc(self, step: FoldResult) -> bool:
        return False

    # Drawing

    @abstractmethod
    def card(self, campaign: Campaign, position: int, step: FoldResult) -> Card:
        """As the GM sees it. Players get its `line` and the owner's buttons, if the roll is public."""

    def redraw(self, campaign: Campaign, change: Change) -> Iterable[int]:
        """Positions whose cards changed although their steps did not."""
        return ()

    @abstractmethod
    def seat(self, character: str, name: str, sheet: Any, rules: Any) -> Seat: ...

    def table(self, rules: Any, gm: bool) -> tuple[tuple[str, ...], tuple[Button, ...]]:
        """The party panel's own notes and buttons."""
        return (), ()

    def menu(self, campaign: Campaign, menu: str, about: str) -> list[Button]:
        """The game's buttons in the menus `roll` (about a roll that counts) and `seat`, or in its own."""
        return []

    def effects(self, campaign: Campaign, change: Change) -> list[Effect]:
        """What a change must write to the VTT's sheets, whoever made it."""
        return []

    # Acting

    def perform(self, work: UnitOfWork, command: Command) -> Reply | None:
        """Carries out a command on the work, and adds its notices. A reply stands in for `accepted`."""
        work.do(command)
        return None

    def acts_for(self, campaign: Campaign, command: Command) -> str | None:
        """The character whose player may send this command. None: it is the GM's."""
        return None

    def has_gm(self, rules: Any) -> bool:
        """At a table with none, every player may send what a GM would."""
        return True

    def request(self, campaign: Campaign, command: Command) -> Card | None:
        """The question for the GM, where a player's command needs their yes."""
        return None

    def end_fight(self, work: UnitOfWork) -> None:
        """The VTT's combat ended."""

    # From the VTT

    def game_of(self, reading: Any) -> str | None:
        """Which of its games a reading plays, where there are several."""
        return None

    @abstractmethod
    def roll(self, campaign: Campaign, reading: Any) -> dict[str, Any]:
        """The command for a reading, less what all games share: id, character, name, label, secret, npc."""

    def rerolled(self, campaign: Campaign, reading: Any) -> int | None:
        """The position of the roll that the VTT itself threw again in this new message."""
        return None

    def before_roll(self, work: UnitOfWork, reading: Any) -> None:
        """Before a new roll is logged."""

    def after_roll(self, work: UnitOfWork, reading: Any, entry: Entry, new: bool) -> None:
        """After each version of a message, a repeated one too."""

    def join(self, work: UnitOfWork, source: str) -> None:
        """A shim has connected."""

    def follow_sheet(self, work: UnitOfWork, state: ActorState) -> None:
        """Logs what else differs on a tracked character's sheet, after its name and conditions."""
