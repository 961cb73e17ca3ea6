"""The forms of Ironsworn and Starforged."""

from collections.abc import Iterable

from momentum_service.games.ironsworn.rules.commands import AmendMove, Move
from momentum_service.games.ironsworn.rules.moves import classic, name_of, starforged
from momentum_service.views.inputs import Choice, GameForms, Input, RollForm, input_for

_RULE_LABELS = {
    "rewards": "Move rewards",
    "co_op": "No GM",
    "risky_strike_cost": "A Risky Strike costs momentum",
    "risky_strike_penalty": "A Risky Strike can backfire",
}


def _forms(title: str, book: Iterable[str]) -> GameForms:
    moves = sorted((name_of(path), f"move:{path}") for path in book if "scene_challenge" not in path)
    choices = (Choice(None, "Another move"), *(Choice(move, name) for name, move in moves))

    def inputs(shape: type, **numbers: str) -> tuple[Input, ...]:
        numbers |= {"challenge.0": "First d10", "challenge.1": "Second d10"}
        dice = (input_for(shape, name, label, optional=False) for name, label in numbers.items())
        return (input_for(shape, "move", "Move", kind="choice", choices=choices), *dice)

    command = {"type": "move", "challenge": [None, None]}
    return GameForms(
        title=title,
        rolls=(
            RollForm("Action roll", command, inputs(Move, action_die="d6", bonus="Bonus")),
            RollForm("Progress roll", command, inputs(Move, progress="Progress")),
        ),
        amend=inputs(AmendMove, action_die="d6", bonus="Bonus", progress="Progress"),
        rule_labels=_RULE_LABELS,
    )


FORMS = {
    "ironsworn": _forms("Ironsworn", classic.MOVES),
    "starforged": _forms("Starforged", starforged.MOVES),
}
