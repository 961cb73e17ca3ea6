"""What a player may still do about a move: each thing is a button, and the words that do the same."""

from typing import Any

from msgspec import Struct

from momentum_service.games.ironsworn.card_text import signed
from momentum_service.games.ironsworn.rules import dice as rules
from momentum_service.games.ironsworn.rules.commands import Which
from momentum_service.games.ironsworn.rules.dice import Dice
from momentum_service.games.ironsworn.rules.moves.reward import Option
from momentum_service.games.ironsworn.rules.odds import chances
from momentum_service.games.ironsworn.rules.rulings import chosen, offer_of, why_not_open
from momentum_service.ledger.ruleset import FoldResult
from momentum_service.protocol.cards import Button
from momentum_service.views import text

_SETS: tuple[Which, ...] = ((True, False), (False, True), (True, True))


class Offer(Struct, frozen=True):
    label: str
    words: str  # with what they would do, for a player who has no buttons
    command: dict[str, Any]
    pressed: bool | None = None

    def button(self) -> Button:
        return Button(self.label, "owner", self.command, pressed=self.pressed)


def offers(step: FoldResult, dice: Dice, latest: bool) -> list[Offer]:
    """All that is legal now. Only a character's `latest` move can be re-rolled or burned on."""
    entry = step.effective.entry
    found = [*_rerolls(dice, entry), *_ignores(dice, entry), *_burn(dice, step)] if latest else []
    # Two dice that show the same face are one offer.
    return [*{offer.label: offer for offer in found}.values(), *choices(dice, step)]


def may_reroll(dice: Dice) -> list[Which]:
    return [which for which in _SETS if not rules.why_no_reroll(dice, which)]


def worth_ignoring(dice: Dice) -> list[Which]:
    legal = (which for which in _SETS if not rules.why_no_ignore(dice, which))
    return [which for which in legal if not any(which[die] and dice.beaten[die] for die in (0, 1))]


def word_for(dice: Dice, which: Which) -> str:
    return "both" if all(which) else str(dice.challenge[which.index(True)])


def _named(dice: Dice, which: Which) -> str:
    return "both" if all(which) else f"the {word_for(dice, which)}"


def _rerolls(dice: Dice, entry: str) -> list[Offer]:
    found = []
    for which in may_reroll(dice):
        hit, strong = chances(dice, which)
        odds = f"{float(hit):.0%} to keep the hit" + (f", {float(strong):.0%} strong" if strong else "")
        command = {"type": "risk", "target": entry, "dice": which}
        words = f"reroll {word_for(dice, which)} ({odds})"
        found.append(Offer(f"Re-roll {_named(dice, which)} · {odds}", words, command))
    return found


def _ignores(dice: Dice, entry: str) -> list[Offer]:
    found = []
    for which in worth_ignoring(dice):
        result = f"{text.words(rules.ignore(dice, which).outcome)} for {sum(which)} spirit"
        command = {"type": "ignore", "target": entry, "dice": which}
        words = f"ignore {word_for(dice, which)} ({result})"
        found.append(Offer(f"Ignore {_named(dice, which)} · {result}", words, command))
    return found


def _burn(dice: Dice, step: FoldResult) -> list[Offer]:
    if rules.why_no_burn(dice):
        return []
    result = text.words(rules.burn(dice).outcome)
    command = {"type": "burn", "character": step.effective.character, "target": step.effective.entry}
    return [Offer(f"Burn · {result}", f"burn ({result})", command)]


def choices(dice: Dice, step: FoldResult) -> list[Offer]:
    offer, held = offer_of(dice, step.effective, step.rules), chosen(dice, step.effective.follow_ups)
    paid = step.rules.rewards == "auto"
    found = []
    for index, option in enumerate(offer.options):
        if index in held or not why_not_open(option, dice.sheet):
            options = [i for i in held if i != index] if index in held else [*held, index][-offer.pick :]
            command = {"type": "choose", "target": step.effective.entry, "options": options}
            label = _label(option) if paid else option.label
            found.append(Offer(label, f"choose {index + 1} ({label.lower()})", command, index in held))
    return found


def _label(option: Option) -> str:
    if not option.momentum:
        return option.label
    amount = f"{signed(option.momentum)} momentum"
    return amount if option.label == "Momentum" else f"{option.label}: {amount}"
