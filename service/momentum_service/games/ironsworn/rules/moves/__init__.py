"""What each move does to momentum.

The moves are from Ironsworn, Ironsworn: Delve and Ironsworn: Starforged by Shawn Tomkin, under CC BY 4.0
(https://creativecommons.org/licenses/by/4.0). The amounts are model-labelled from the move text in Datasworn
(https://github.com/rsek/datasworn), whose ids these are. The options' labels are ours.
"""

from momentum_service.games.ironsworn.rules.commands import Outcome
from momentum_service.games.ironsworn.rules.moves import classic, starforged
from momentum_service.games.ironsworn.rules.moves.reward import NOTHING, Reward

STRIKE, CLASH = "move:classic/combat/strike", "move:classic/combat/clash"
ENDURE_HARM = "move:classic/suffer/endure_harm"

_BOOKS = {"ironsworn": classic.MOVES, "starforged": starforged.MOVES}
MOVES = {f"move:{path}": rewards for book in _BOOKS.values() for path, rewards in book.items()}
_SMALL_WORDS = ("a", "an", "the", "from")


def reward(move: str | None, outcome: Outcome) -> Reward:
    """An unknown or custom move pays nothing."""
    return MOVES.get(move or "", {}).get(outcome, NOTHING)


def name_of(move: str) -> str:
    words = move.rpartition("/")[2].split("_")
    return " ".join(word if word in _SMALL_WORDS else word.capitalize() for word in words)


def named(name: str, game: str) -> str | None:
    """The id of a game's move, for a sheet that only gives its name."""
    last = "/" + "_".join(name.casefold().split())
    return next((f"move:{path}" for path in _BOOKS[game] if path.endswith(last)), None)
