"""What a game is, and the registry of games. Each layer defines the part that it uses."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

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
    GAMES[game.name] = game
