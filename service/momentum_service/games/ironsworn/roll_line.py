"""Reads a move from a line such as `kira strike 4+3 2 9`: who, the move, the score, and the two d10s."""

import re

from momentum_service.app.chat_arguments import ChatArguments
from momentum_service.app.roll_lines import roller, take_name
from momentum_service.catalogue import say
from momentum_service.games.ironsworn.rules.commands import Move
from momentum_service.games.ironsworn.rules.move_names import ANOTHER
from momentum_service.games.ironsworn.rules.moves import PROGRESS_MOVES, moves_of, name_of
from momentum_service.protocol.reading import checked, quoted
from momentum_service.protocol.replies import Refusal

EXAMPLE = "Kira strike 4+3 2 9"
_DICE = re.compile(
    r"(?:^| )(?P<score>\d{1,3})(?P<adds>(?: ?[+-] ?\d{1,3})*) (?:vs )?(?P<first>\d{1,3}) (?P<second>\d{1,3})$"
)
_PROGRESS = "progress"  # in place of a move, for a progress roll that has no name
_LISTED = 6  # moves, where the words fit several


def read_move(line: ChatArguments) -> Move:
    """The move that a line means. A score with no bonus is progress, so only a progress move takes one."""
    dice = _DICE.search(" ".join(line.words))
    if dice is None:
        raise Refusal(
            "invalid", say("End with the d6, its bonus and the two d10s, as in: {example}", example=EXAMPLE)
        )
    line.words = dice.string[: dice.start()].split()
    name = take_name(line)
    if not name and line.words and not _fitting(line):
        name = line.words[:1]  # to be refused as a name, which is the likelier slip
    character, move = roller(line, name), _move(line)
    score, challenge = int(dice["score"]), (int(dice["first"]), int(dice["second"]))
    if not all(1 <= face <= 10 for face in challenge):
        raise Refusal("invalid", say("A d10 shows 1 to 10."))
    if move in PROGRESS_MOVES or move == _PROGRESS:
        if dice["adds"] or score > 10:
            raise Refusal("invalid", say("A progress roll has a progress of 0 to 10, and no bonus."))
        move = ANOTHER if move == _PROGRESS else move
        return checked(lambda: Move(character=character, move=move, progress=score, challenge=challenge))
    if not dice["adds"] or not 1 <= score <= 6:
        raise Refusal("invalid", say("An action roll has a d6 and its bonus, as in 4+3 or 4+0."))
    bonus = sum(map(int, re.findall(r"[+-]\d+", dice["adds"].replace(" ", ""))))
    return checked(
        lambda: Move(character=character, move=move, action_die=score, bonus=bonus, challenge=challenge)
    )


def _move(line: ChatArguments) -> str:
    if not line.words:
        return ANOTHER
    found = _fitting(line)
    if not found:
        raise Refusal("invalid", say("There is no move {name}.", name=quoted(" ".join(line.words))))
    # "Face Danger" is not in doubt just because there is also "Face Danger (Scene Challenge)".
    if all(name_of(move).startswith(name_of(found[0])) for move in found):
        return found[0]
    raise Refusal(
        "invalid", say("Which move do you mean: {choices}?", choices=", ".join(map(name_of, found[:_LISTED])))
    )


def _fitting(line: ChatArguments) -> list[str]:
    """The moves whose words start with the typed ones, in order. Those that fit from the first word win."""
    typed = _words(" ".join(line.words))
    if typed == [_PROGRESS]:
        return typed
    names = {move: _words(name_of(move)) for move in moves_of(line.campaign.ruleset.name)}
    found = [move for move, words in names.items() if typed and _starts_in_order(typed, words)]
    return [move for move in found if names[move][0].startswith(typed[0])] or found


def _starts_in_order(typed: list[str], words: list[str]) -> bool:
    left = iter(words)
    return all(any(word.startswith(start) for word in left) for start in typed)


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold())
