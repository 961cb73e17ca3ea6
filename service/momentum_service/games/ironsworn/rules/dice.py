"""A move's dice as they lie, and what a player may still do to them."""

from typing import get_args

from msgspec import Struct
from msgspec.structs import replace

from momentum_service.catalogue import say
from momentum_service.games.ironsworn.rules.commands import NEITHER, Outcome, Which
from momentum_service.games.ironsworn.rules.events import DiceIgnored, DiceRerolled, MoveBurned, MoveMade
from momentum_service.games.ironsworn.rules.moves import ENDURE_HARM, STRIKE
from momentum_service.games.ironsworn.rules.sheet import SwornSheet
from momentum_service.protocol.events import FollowUp

OUTCOMES: tuple[Outcome, ...] = get_args(Outcome)
BEST_SCORE = 10
Faces = tuple[int | None, int | None]  # of a re-roll; none for a die that is kept


class Dice(Struct, frozen=True, gc=False):
    """`sheet` is the character as they were before the move."""

    move: MoveMade
    sheet: SwornSheet
    score: int
    challenge: tuple[int, int]
    by_hand: Outcome | None = None
    rerolled: Which = NEITHER  # by a Risky Strike
    ignored: Which = NEITHER
    by_asset: bool = False  # an asset has re-rolled some of them; `move` then has the action die that counts
    burned: bool = False
    flags: tuple[str, ...] = ()

    @property
    def beaten(self) -> Which:
        first, second = self.challenge
        return self.ignored[0] or self.score > first, self.ignored[1] or self.score > second

    @property
    def outcome(self) -> Outcome:
        return self.by_hand or OUTCOMES[sum(self.beaten)]


def is_cancelled(move: MoveMade, sheet: SwornSheet) -> bool:
    return move.progress is None and move.action_die == -sheet.momentum


def is_braced(move: MoveMade, sheet: SwornSheet) -> bool:
    return sheet.braced and move.move == ENDURE_HARM and move.progress is None


def thrown(move: MoveMade, sheet: SwornSheet) -> Dice:
    score = move.progress
    if score is None:
        die = 0 if is_cancelled(move, sheet) else move.action_die or 0
        score = min(BEST_SCORE, die + (move.bonus or 0) + is_braced(move, sheet))
    return Dice(move, sheet, score, move.challenge, move.outcome)


def which_of(faces: Faces) -> Which:
    return faces[0] is not None, faces[1] is not None


def reroll(dice: Dice, faces: Faces) -> Dice:
    which = which_of(faces)
    lift = all(which) and "risky_striker_1" in dice.sheet.abilities
    return replace(
        dice,
        score=min(BEST_SCORE, dice.score + lift),
        challenge=(faces[0] or dice.challenge[0], faces[1] or dice.challenge[1]),
        by_hand=None,
        rerolled=(dice.rerolled[0] or which[0], dice.rerolled[1] or which[1]),
    )


def asset_reroll(dice: Dice, faces: Faces, action_die: int | None) -> Dice:
    """The dice after an asset's re-roll, which adds no harm and costs nothing."""
    if action_die and dice.move.progress is None:
        move = replace(dice.move, action_die=action_die)
        lift = all(dice.rerolled) and "risky_striker_1" in dice.sheet.abilities
        dice = replace(dice, move=move, score=min(BEST_SCORE, thrown(move, dice.sheet).score + lift))
    challenge = faces[0] or dice.challenge[0], faces[1] or dice.challenge[1]
    return replace(dice, challenge=challenge, by_hand=None, by_asset=True)


def ignore(dice: Dice, which: Which) -> Dice:
    """The dice with these challenge dice ignored. It has no effect on a die that is not re-rolled."""
    first, second = (dice.ignored[die] or (which[die] and dice.rerolled[die]) for die in (0, 1))
    return replace(dice, ignored=(first, second))


def burn(dice: Dice, clicked: int = 0) -> Dice:
    return replace(dice, score=dice.sheet.momentum + clicked, by_hand=None, burned=True)


def why_no_reroll(dice: Dice, which: Which) -> str | None:
    if dice.move.move != STRIKE:
        return say("Only a Strike can be re-rolled.")
    if not (dice.move.risky_strike or dice.sheet.risky_strike):
        return say("A Risky Strike has to be declared before the roll, and this one was not.")
    if any(dice.rerolled):
        return say("A Risky Strike re-rolls only once per move.")
    if dice.burned:
        return say("A re-roll never comes after a burn.")
    if dice.by_hand:
        return say("This outcome was set by hand, so there is nothing to re-roll.")
    if dice.outcome == "miss":
        return say("After a miss no die may be re-rolled.")
    if not any(which):
        return say("A re-roll needs at least one new challenge die.")
    if dice.outcome == "weak_hit" and which != dice.beaten:
        return say("After a weak hit only the beaten die may be re-rolled.")
    return None


def why_no_asset_reroll(dice: Dice, which: Which, action_die: bool) -> str | None:
    if dice.burned:
        return say("A re-roll never comes after a burn.")
    if dice.by_hand:
        return say("This outcome was set by hand, so there is nothing to re-roll.")
    if action_die and dice.move.progress is not None:
        return say("A progress roll has no action die.")
    if not (any(which) or action_die):
        return say("A re-roll needs at least one new die.")
    return None


def why_no_ignore(dice: Dice, which: Which) -> str | None:
    if "risky_striker_3" not in dice.sheet.abilities:
        return say("Ignoring a die needs the third ability of Risky Striker.")
    if not any(which) or any(which[die] and not dice.rerolled[die] for die in (0, 1)):
        return say("Only a re-rolled die may be ignored.")
    if any(which[die] and dice.ignored[die] for die in (0, 1)):
        return say("That die is ignored already.")
    if dice.burned:
        return say("A die is ignored before a burn, never after it.")
    return None


def why_no_burn(dice: Dice, clicked: int = 0) -> str | None:
    if dice.move.progress is not None:
        return say("Momentum cannot be burned on a progress roll.")
    if dice.burned:
        return say("Momentum has been burned on this move already.")
    if OUTCOMES.index(burn(dice, clicked).outcome) <= OUTCOMES.index(dice.outcome):
        return say("Burning {momentum} momentum would not improve the outcome.", momentum=dice.sheet.momentum)
    return None


def settled(move: MoveMade, sheet: SwornSheet, follow_ups: tuple[FollowUp, ...]) -> Dice:
    """The dice after all follow-ups. One that a correction made illegal still counts, and is flagged."""
    dice, burned, flags = thrown(move, sheet), None, set()
    for follow_up in follow_ups:
        ignoring = NEITHER
        if isinstance(follow_up, MoveBurned):
            burned = burned or follow_up
        elif isinstance(follow_up, DiceRerolled) and follow_up.asset:
            if burned:
                flags.add("reroll_not_allowed")
            dice = asset_reroll(dice, follow_up.challenge, follow_up.action_die)
        elif isinstance(follow_up, DiceRerolled):
            if burned or why_no_reroll(dice, which_of(follow_up.challenge)):
                flags.add("reroll_not_allowed")
            dice, ignoring = reroll(dice, follow_up.challenge), follow_up.ignore
        elif isinstance(follow_up, DiceIgnored):
            ignoring = follow_up.dice
        if (after := ignore(dice, ignoring)).ignored != dice.ignored:
            if burned or "risky_striker_3" not in sheet.abilities:
                flags.add("reroll_not_allowed")
            dice = after
    if burned:
        if why_no_burn(dice, burned.clicked):
            flags.add("burn_not_allowed")
        dice = burn(dice, burned.clicked)
    return replace(dice, flags=tuple(sorted(flags))) if flags else dice
