"""The forms of Ironsworn and Starforged."""

from momentum_service.games.ironsworn.roll_line import EXAMPLE
from momentum_service.games.ironsworn.rules.commands import AmendMove, Move
from momentum_service.games.ironsworn.rules.move_names import ANOTHER
from momentum_service.games.ironsworn.rules.moves import PROGRESS_MOVES, moves_of, name_of
from momentum_service.views.corrections.inputs import Choice, GameForms, Input, RollForm, input_for


def _forms(game: str) -> GameForms:
    every = moves_of(game)
    progress = [move for move in every if move in PROGRESS_MOVES]
    actions = [move for move in every if move not in PROGRESS_MOVES]

    def inputs(shape: type, moves: list[str], **numbers: str) -> tuple[Input, ...]:
        choices = tuple(Choice(move, name_of(move)) for move in (ANOTHER, *moves))
        numbers |= {"challenge.0": "First d10", "challenge.1": "Second d10"}
        dice = (input_for(shape, name, label, optional=False) for name, label in numbers.items())
        return (input_for(shape, "move", "Move", kind="choice", choices=choices), *dice)

    command = {"type": "move", "challenge": [None, None]}
    d10s = ("challenge.0", "challenge.1")
    return GameForms(
        title=game.capitalize(),
        rolls=(
            RollForm(
                "Action roll",
                command,
                inputs(Move, actions, action_die="d6", bonus="Bonus"),
                ("action_die", *d10s),
            ),
            RollForm("Progress roll", command, inputs(Move, progress, progress="Progress"), d10s),
        ),
        line=EXAMPLE,
        amend=inputs(AmendMove, every, action_die="d6", bonus="Bonus", progress="Progress"),
        new_dice=inputs(Move, [], action_die="d6")[1:],
    )


FORMS = {game: _forms(game) for game in ("ironsworn", "starforged")}
