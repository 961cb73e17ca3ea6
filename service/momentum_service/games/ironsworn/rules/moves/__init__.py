"""Every move that has a roll, and what it does to momentum, health and spirit.

The moves are Shawn Tomkin's; each book's module gives its licence. The amounts are model-labelled from the
move text in Datasworn (https://github.com/rsek/datasworn), whose ids these are. The options' labels are ours.
"""

import re

from momentum_service.games.ironsworn.rules.commands import Outcome
from momentum_service.games.ironsworn.rules.events import MoveMade
from momentum_service.games.ironsworn.rules.move_names import name_of as name_of
from momentum_service.games.ironsworn.rules.moves import classic, lodestar, starforged, sundered_isles
from momentum_service.games.ironsworn.rules.moves.reward import NOTHING, Reward, Rewards

STRIKE, CLASH = "move:classic/combat/strike", "move:classic/combat/clash"
ENDURE_HARM = "move:classic/suffer/endure_harm"
# The moves that begin or end a fight.
FIGHT_BOUNDS = tuple(f"move:classic/combat/{name}" for name in ("enter_the_fray", "end_the_fight", "battle"))

_BOOKS = {"ironsworn": (classic, lodestar), "starforged": (starforged, sundered_isles)}
_PAID_SINCE_EDITION_2 = ("move:lodestar/", "move:sundered_isles/")

MOVES: dict[str, Rewards] = {
    f"move:{path}": rewards
    for books in _BOOKS.values()
    for book in books
    for path, rewards in (book.ACTIONS | book.PROGRESS).items()
}
PROGRESS_MOVES = {f"move:{path}" for books in _BOOKS.values() for book in books for path in book.PROGRESS}


def is_known(move: MoveMade, edition: int) -> bool:
    """Whether we pay this roll's reward: not for a custom move, nor for the wrong kind of roll."""
    if move.move not in MOVES:
        return False
    if edition == 1:
        return not move.move.startswith(_PAID_SINCE_EDITION_2)
    return (move.move in PROGRESS_MOVES) == (move.progress is not None)


def reward(move: MoveMade, outcome: Outcome, edition: int) -> Reward:
    return MOVES[move.move][outcome] if move.move and is_known(move, edition) else NOTHING


def _key(name: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", name.casefold()))


def _by_name(game: str) -> dict[str, str]:
    """Where a later book prints a move again, the name stays with the first."""
    paths = (path for book in reversed(_BOOKS[game]) for path in book.ACTIONS | book.PROGRESS)
    return {_key(name_of(path)): f"move:{path}" for path in paths}


_NAMED = {game: _by_name(game) for game in _BOOKS}


def moves_of(game: str) -> list[str]:
    """One id for each name, in the order of the alphabet."""
    return sorted(_NAMED[game].values(), key=name_of)


def named(name: str, game: str) -> str | None:
    """The id of a game's move, whatever the name's case and punctuation."""
    return _NAMED[game].get(_key(name))


def as_id(move: str | None, game: str) -> str | None:
    """What to store for a move that was given by its id or its name. A custom one stays as it is."""
    return move and (named(move, game) or move)
