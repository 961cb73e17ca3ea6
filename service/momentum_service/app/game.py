"""What a game is, and the registry of games. Each layer defines the part that it uses."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from momentum_service.app.chat_arguments import ChatCommand
from momentum_service.app.handler import Handler
from momentum_service.app.unit_of_work import UnitOfWork
from momentum_service.ledger.campaign import Campaign
from momentum_service.ledger.ruleset import RULESETS, AnyRuleset
from momentum_service.protocol.events import SHARED
from momentum_service.views.display import DISPLAYS, Display


@dataclass(frozen=True, kw_only=True, eq=False)
class Game:
    """One game, whole.

    `handlers` is keyed by the type of what it handles: a command that needs more than to be decided and
    logged, the kind of reading that a VTT's rolls of this game are, `ActorState` or `Joined`.
    """

    ruleset: AnyRuleset
    display: Display
    handlers: Mapping[type, Handler] = field(default_factory=dict)
    chat_commands: Mapping[str, ChatCommand] = field(default_factory=dict)
    condition_synonyms: Mapping[str, str] = field(default_factory=dict)  # what people type, and its name
    # In English and lower case. Each language lists the ways to type them.
    usual_conditions: tuple[str, ...] = ()
    usual_tests: tuple[str, ...] = ()  # skills, abilities and saves
    condition_rules: tuple[str, ...] = ()  # the house rules that list conditions
    systems: tuple[str, ...] = ()  # the VTT's game systems that play it; none means all that are left

    @property
    def name(self) -> str:
        return self.ruleset.name


GAMES: dict[str, Game] = {}


def register(game: Game) -> None:
    """Adds a game. Raises `ValueError` if its name is taken, or an event's tag would not tell it apart."""
    if game.name in GAMES:
        raise ValueError(f"There is already a game {game.name!r}.")
    tagged: dict[object, type] = {}
    for event in (*SHARED, *(event for each in (*GAMES.values(), game) for event in each.ruleset.events)):
        tag = event.__struct_config__.tag
        if tag == event.__mro__[1].__struct_config__.tag:  # type: ignore[attr-defined]
            raise ValueError(f"The event {event.__name__} of {game.name!r} needs a tag of its own.")
        if tagged.setdefault(tag, event) is not event:
            raise ValueError(f"The tag {tag!r} of {game.name!r} is stored for another event already.")
    GAMES[game.name], RULESETS[game.name], DISPLAYS[game.name] = game, game.ruleset, game.display


def game_of(campaign: Campaign) -> Game:
    return GAMES[campaign.ruleset.name]


def tell_game(work: UnitOfWork, news: object) -> bool:
    """Runs the game's handler for a reading, or for other news such as `Joined`. False if it has none."""
    handler = game_of(work.campaign).handlers.get(type(news))
    if handler:
        handler.run(work, news)
    return handler is not None
