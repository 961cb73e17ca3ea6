"""What a player may still do about a move: each offer is a button and a chat command."""

from msgspec import Struct

from momentum_service.catalogue import say, say_count
from momentum_service.games.ironsworn.button_commands import Risk
from momentum_service.games.ironsworn.rules.commands import (
    Burn,
    Choose,
    Ignore,
    Which,
)
from momentum_service.games.ironsworn.rules.dice import (
    Dice,
    burn,
    ignore,
    why_no_burn,
    why_no_ignore,
    why_no_reroll,
)
from momentum_service.games.ironsworn.rules.moves.reward import Option
from momentum_service.games.ironsworn.rules.odds import chances
from momentum_service.games.ironsworn.rules.rulings import chosen, offer_of, why_not_open
from momentum_service.games.ironsworn.rules.terms import term
from momentum_service.ledger.ruleset import FoldResult
from momentum_service.protocol.cards import Button
from momentum_service.protocol.commands import (
    Command,
)
from momentum_service.views.text import signed

_SETS: tuple[Which, ...] = ((True, False), (False, True), (True, True))


class Offer(Struct, frozen=True):
    label: str
    words: str  # what to type and what it does, for a player who has no buttons
    command: Command
    pressed: bool | None = None  # for an option of the move: whether it is chosen

    def button(self) -> Button:
        return Button(self.label, "owner", self.command, pressed=self.pressed)


def offers(step: FoldResult, dice: Dice, latest: bool, risky: bool) -> list[Offer]:
    """Every offer that is legal now. Only a character's `latest` move can be re-rolled or burned on.

    `risky` is whether the table plays with Risky Strike today.
    """
    entry = step.effective.entry
    found = (
        [*(_rerolls(dice, entry) if risky else ()), *_ignores(dice, entry), *_burn(dice, step)]
        if latest
        else []
    )
    return [*found, *choices(dice, step)]


def may_reroll(dice: Dice) -> list[Which]:
    return [which for which in _SETS if not why_no_reroll(dice, which)]


def worth_ignoring(dice: Dice) -> list[Which]:
    legal = (which for which in _SETS if not why_no_ignore(dice, which))
    return [which for which in legal if not any(which[die] and dice.beaten[die] for die in (0, 1))]


def _word_for(dice: Dice, which: Which) -> str:
    return "both" if all(which) else str(dice.challenge[which.index(True)])


def by_word(dice: Dice, sets: list[Which]) -> dict[str, Which]:
    """Sets of dice by the word that names them in chat. Two dice that show the same face are one."""
    return {_word_for(dice, which): which for which in sets}


def _rerolls(dice: Dice, entry: str) -> list[Offer]:
    found = []
    for word, which in by_word(dice, may_reroll(dice)).items():
        hit, strong = (f"{float(chance):.0%}" if chance else None for chance in chances(dice, which))
        odds = (
            say("{hit} to keep the hit, {strong} strong", hit=hit, strong=strong)
            if strong
            else say("{hit} to keep the hit", hit=hit or "0%")
        )
        label = (
            say("Re-roll both · {odds}", odds=odds)
            if all(which)
            else say("Re-roll the {face} · {odds}", face=word, odds=odds)
        )
        found.append(Offer(label, _typed(f"reroll {word}", odds), Risk(target=entry, dice=which)))
    return found


def _ignores(dice: Dice, entry: str) -> list[Offer]:
    found = []
    for word, which in by_word(dice, worth_ignoring(dice)).items():
        outcome = term(ignore(dice, which).outcome)
        result = say_count(
            "{outcome} for {count} spirit", "{outcome} for {count} spirit", sum(which), outcome=outcome
        )
        label = (
            say("Ignore both · {result}", result=result)
            if all(which)
            else say("Ignore the {face} · {result}", face=word, result=result)
        )
        found.append(Offer(label, _typed(f"ignore {word}", result), Ignore(target=entry, dice=which)))
    return found


def _burn(dice: Dice, step: FoldResult) -> list[Offer]:
    if why_no_burn(dice):
        return []
    result = term(burn(dice).outcome)
    command = Burn(character=step.effective.character, target=step.effective.entry)
    return [Offer(say("Burn · {result}", result=result), _typed("burn", result), command)]


def _typed(words: str, effect: str) -> str:
    """A chat command, whose words are the same in every language, with what it would do."""
    return say("{command} ({effect})", command=words, effect=effect)


def choices(dice: Dice, step: FoldResult) -> list[Offer]:
    """An offer for each option of the move that is open, or is chosen and may be taken back."""
    offer, held = offer_of(dice, step.effective, step.rules), chosen(dice, step.effective.follow_ups)
    paid = step.rules.rewards == "auto"
    found = []
    for index, option in enumerate(offer.options):
        if index in held or not why_not_open(option, dice.sheet):
            options = [i for i in held if i != index] if index in held else [*held, index][-offer.pick :]
            command = Choose(target=step.effective.entry, options=tuple(options))
            label = _with_momentum(option) if paid and option.momentum else say(option.label)
            found.append(Offer(label, _typed(f"choose {index + 1}", label), command, index in held))
    return found


def _with_momentum(option: Option) -> str:
    amount = signed(option.momentum)
    if option.only_momentum:
        return say("{amount} momentum", amount=amount)
    return say("{option}: {amount} momentum", option=say(option.label), amount=amount)
