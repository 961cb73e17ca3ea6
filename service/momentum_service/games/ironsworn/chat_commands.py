"""Ironsworn's chat commands. They do all that a card offers, because Roll20's players have no buttons."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise
from typing import Any

from msgspec.structs import replace

from momentum_service.app import chat_commands as shared
from momentum_service.app.chat_arguments import NUMBER, ChatArguments, ChatCommand
from momentum_service.games.ironsworn.card_text import SUFFERED
from momentum_service.games.ironsworn.offers import may_reroll, word_for, worth_ignoring
from momentum_service.games.ironsworn.rules.combat import RANKS
from momentum_service.games.ironsworn.rules.commands import Which
from momentum_service.games.ironsworn.rules.dice import Dice
from momentum_service.games.ironsworn.rules.moves import reward
from momentum_service.games.ironsworn.rules.rulings import dice_of
from momentum_service.games.ironsworn.seats import ABILITIES
from momentum_service.ledger.ruleset import FoldResult
from momentum_service.protocol.replies import Refusal


def _take(line: ChatArguments, fits: Callable[[str], object]) -> str | None:
    """Takes the last or first word if it fits, unless the words are just a name like "Guard 2"."""
    for index in (-1, 0) if line.words else ():
        word = line.words[index].casefold().rstrip(",")
        if fits(word) and not (len(line.words) > 1 and line.matches(line.words)):
            del line.words[index]
            return word
    return None


def _latest(line: ChatArguments) -> FoldResult:
    character = line.character()
    entry = line.campaign.party.sheet(character).latest
    step = line.campaign.rolls.step(entry) if entry else None
    if step is None:
        raise Refusal("unknown_target", f"{line.audience.name(character)} has made no move yet.")
    return step


def _trade(line: ChatArguments) -> dict[str, Any]:
    word = _take(line, lambda word: word == "off" or _rank(word))
    if word is None:
        raise Refusal("invalid", f"That needs the foe's rank, or 'off': {', '.join(RANKS)}.")
    return {"type": "declare", "trade_blows": _rank(word), "character": line.character()}


def _rank(word: str) -> str | None:
    """The rank that starts with these three letters or more."""
    return next((rank for rank in RANKS if len(word) >= 3 and rank.startswith(word)), None)


def _risky(line: ChatArguments) -> dict[str, Any]:
    switch = _take(line, lambda word: word in ("on", "off", "strike"))
    return {"type": "declare", "risky_strike": switch != "off", "character": line.character()}


def _dice(kind: str, legal: Callable[[Dice], list[Which]], line: ChatArguments) -> dict[str, Any]:
    word = _take(line, lambda word: word == "both" or NUMBER.fullmatch(word))
    step = _latest(line)
    dice = dice_of(step)
    offered = {word_for(dice, which): which for which in legal(dice)}
    if word is None and len(offered) > 1:
        raise Refusal("invalid", f"Say which: {', '.join(offered)}.")
    # What is not on offer is sent on, to be refused with its rule.
    if word is None:
        which = next(iter(offered.values()), (True, True))
    elif word in offered or word == "both":
        which = offered.get(word, (True, True))
    elif int(word) in dice.challenge:
        first = int(word) == dice.challenge[0]
        which = first, not first
    else:
        raise Refusal("invalid", "The challenge dice show {} and {}.".format(*dice.challenge))
    return {"type": kind, "target": step.effective.entry, "dice": which}


def _choose(line: ChatArguments) -> dict[str, Any]:
    words = []
    while word := _take(line, lambda word: word == "none" or NUMBER.fullmatch(word)):
        words.append(word)
    step = _latest(line)
    dice = dice_of(step)
    options = reward(dice.move, dice.outcome, step.effective.edition).options
    numbers = sorted({int(word) for word in words if word != "none"})
    if options and not (words and all(1 <= number <= len(options) for number in numbers)):
        listed = ", ".join(f"{number} ({option.label.lower()})" for number, option in enumerate(options, 1))
        raise Refusal("invalid", f"Choose by number: {listed}.")
    return {"type": "choose", "target": step.effective.entry, "options": [number - 1 for number in numbers]}


def _track(track: str, line: ChatArguments) -> dict[str, Any]:
    signed = any(NUMBER.fullmatch(word) and word[0] in "+-" for word in line.words)
    value, character = line.take_number(f"{track} 3"), line.character()
    if signed:
        return {"type": "mark", "character": character, "track": track, "by": value}
    return {"type": "sheet", "character": character, track: value}


def _suffer(line: ChatArguments) -> dict[str, Any]:
    tracks = {word: track for track, word in SUFFERED.items()}
    said = next((word for word in line.words if word.casefold() in tracks), None)
    if said is None:
        raise Refusal("invalid", "That needs 'harm' or 'stress', as in: suffer 2 harm")
    line.words.remove(said)
    amount = abs(line.take_number("suffer 2 harm") or 0)
    return {"type": "mark", "character": line.character(), "track": tracks[said.casefold()], "by": -amount}


def _harm(line: ChatArguments) -> dict[str, Any]:
    return {"type": "sheet", "harm": line.take_number("harm 1"), "character": line.character()}


def _ability(line: ChatArguments) -> dict[str, Any]:
    """The character's name may stand on either side."""
    assets = {"trading": "master_at_trading_blows", "risky": "risky_striker"}
    said = [word.casefold().rstrip(",") for word in line.words]
    meant = (f"{assets.get(asset)}_{number}" for asset, number in pairwise(said))
    place, ability = next(((place, each) for place, each in enumerate(meant) if each in ABILITIES), (0, None))
    if ability is None:
        raise Refusal("invalid", "That needs 'trading' or 'risky' and 1, 2 or 3, as in: ability risky 2")
    del line.words[place : place + 2]
    held = _take(line, lambda word: word in ("on", "off")) != "off"
    return {"type": "unlock", "character": line.character(), "ability": ability, "held": held}


def _burn(line: ChatArguments) -> dict[str, Any]:
    return {"type": "burn", "character": line.character()}


def _for_players(*words: tuple[str, Callable[[ChatArguments], dict[str, Any]]]) -> dict[str, ChatCommand]:
    return {
        usage.split()[0].strip(":,"): ChatCommand(usage, parse, for_players=True) for usage, parse in words
    }


# A player moves their own score and debilities, as on a paper sheet.
_OWN = {verb: replace(shared.CHAT_COMMANDS[verb], for_players=True) for verb in ("+1", "set", "condition")}
CHAT_COMMANDS = _OWN | _for_players(
    ("burn: burn momentum on your last move", _burn),
    ("choose 1, choose 1 3, choose none: take options of your last move", _choose),
    ("suffer 2 harm, suffer 1 stress: lose health or spirit, then momentum", _suffer),
    ("health 3, health -1: set or change your health", partial(_track, "health")),
    ("spirit 3, spirit +1: set or change your spirit", partial(_track, "spirit")),
)
COMBAT_COMMANDS = _for_players(
    ("trade RANK, trade off: trade blows on your next Strike or Clash", _trade),
    ("risky, risky off: make your next Strike a Risky Strike", _risky),
    ("reroll 7, reroll both: throw that challenge die again", partial(_dice, "risk", may_reroll)),
    ("ignore 9, ignore both: spend spirit on a re-rolled die", partial(_dice, "ignore", worth_ignoring)),
    ("harm 1: the harm that you deal, which is 2 with a deadly weapon", _harm),
    ("ability trading 1, ability risky 3 off: unlock an ability, or lose it", _ability),
)
