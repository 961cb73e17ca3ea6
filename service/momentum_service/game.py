"""What a game is, and the registry of games. Each layer defines the part that it uses."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from momentum_service.protocol.events import SHARED

if TYPE_CHECKING:
    from momentum_service.app.game import GameCards
    from momentum_service.ledger.ruleset import Ruleset
    from momentum_service.views.inputs import GameForms


@dataclass(frozen=True, kw_only=True, eq=False)
class Game:
    ruleset: "Ruleset[Any, Any]"
    display: "GameCards"
    forms: "GameForms"

    @property
    def name(self) -> str:
        return self.ruleset.name


DEFAULT = "d20"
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
    GAMES[game.name] = game
