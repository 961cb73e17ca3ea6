"""Ironsworn's chat commands. They do all that a card offers, because Roll20's players have no buttons."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise

from msgspec.structs import replace

from momentum_service.app import chat_commands
from momentum_service.app.chat_arguments import NUMBER, ChatArguments, ChatCommand
from momentum_service.app.roll_lines import line_command
from momentum_service.catalogue import say, to_say
from momentum_service.games.ironsworn.button_commands import Risk, Unlock
from momentum_service.games.ironsworn.offers import by_word, may_reroll, worth_ignoring
from momentum_service.games.ironsworn.rules.combat import RANKS
from momentum_service.games.ironsworn.rules.commands import (
    Burn,
    Choose,
    Declare,
    Ignore,
    Mark,
    Rank,
    SetSheet,
    TrackName,
    Which,
)
from momentum_service.games.ironsworn.rules.dice import Dice
from momentum_service.games.ironsworn.rules.house_rules import has_options
from momentum_service.games.ironsworn.rules.moves import STRIKE, reward
from momentum_service.games.ironsworn.rules.rulings import dice_of
from momentum_service.games.ironsworn.seats import ABILITIES
from momentum_service.ledger.ruleset import FoldResult
from momentum_service.protocol.commands import Command
from momentum_service.protocol.replies import Refusal

_TRACKS: dict[str, TrackName] = {"harm": "health", "stress": "spirit"}  # by the word that is typed
_UNDECLARED = to_say(
    "A Risky Strike has to be declared before the roll, and this one was not."
    " If an asset allows the re-roll, add the word 'asset'."
)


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
        raise Refusal(
            "unknown_target", say("{name} has made no move yet.", name=line.audience.name(character))
        )
    return step


def _trade(line: ChatArguments) -> Command:
    word = _take(line, lambda word: word == "off" or _rank(word))
    if word:
        return Declare(trade_blows=_rank(word), character=line.character())
    character = line.character() if not line.words or line.matches(line.words) else None
    if not (character and (foe := line.campaign.party.sheet(character).foe)):
        raise Refusal("invalid", say("That needs the foe's rank, or 'off': {ranks}.", ranks=", ".join(RANKS)))
    return Declare(trade_blows=foe, character=character)


def _rank(word: str) -> Rank | None:
    """The rank that starts with these three letters or more."""
    return next((rank for rank in RANKS if len(word) >= 3 and rank.startswith(word)), None)


def _risky(line: ChatArguments) -> Command:
    switch = _take(line, lambda word: word in ("on", "off", "strike"))
    return Declare(risky_strike=switch != "off", character=line.character())


def _dice(kind: type[Risk | Ignore], legal: Callable[[Dice], list[Which]], line: ChatArguments) -> Command:
    word = _take(line, lambda word: word == "both" or NUMBER.fullmatch(word))
    step = _latest(line)
    dice = dice_of(step)
    offered = by_word(dice, legal(dice))
    if word is None and len(offered) > 1:
        raise Refusal("invalid", say("Say which: {dice}.", dice=", ".join(offered)))
    # What is not on offer is sent on, to be refused with its rule.
    if word is None:
        which = next(iter(offered.values()), (True, True))
    elif word in offered or word == "both":
        which = offered.get(word, (True, True))
    elif int(word) in dice.challenge:
        first = int(word) == dice.challenge[0]
        which = first, not first
    else:
        raise Refusal(
            "invalid",
            say("The challenge dice show {one} and {other}.", one=dice.challenge[0], other=dice.challenge[1]),
        )
    return kind(target=step.effective.entry, dice=which)


def _reroll(line: ChatArguments) -> Command:
    """On a Strike it is a Risky Strike's, unless the words say otherwise. Any other is an asset's."""
    typed, said = list(line.words), []
    while word := _take(
        line, lambda word: word in ("asset", "action", "all", "both") or NUMBER.fullmatch(word)
    ):
        said.append(word)
    step = _latest(line)
    dice = dice_of(step)
    if (
        dice.move.move == STRIKE
        and has_options(line.campaign.rules)
        and not {"asset", "action", "all"} & {*said}
    ):
        if not (dice.move.risky_strike or dice.sheet.risky_strike):
            raise Refusal("reroll_not_allowed", say(_UNDECLARED))
        line.words = typed
        return _dice(Risk, may_reroll, line)
    faces = [int(word) for word in said if NUMBER.fullmatch(word)]
    action, both = bool({"action", "all"} & {*said}), bool({"both", "all"} & {*said})
    if not (action or both or faces) or not {*faces} <= {*dice.challenge}:
        one, other = dice.challenge
        options = dict.fromkeys(
            (str(one), str(other), "both", *["action", "all"] * (dice.move.progress is None))
        )
        raise Refusal("invalid", say("Say which: {dice}.", dice=", ".join(options)))
    first = both or dice.challenge[0] in faces
    second = both or faces.count(dice.challenge[1]) > (dice.challenge[0] == dice.challenge[1])
    return Risk(target=step.effective.entry, dice=(first, second), asset=True, action_die=action)


def _choose(line: ChatArguments) -> Command:
    words = []
    while word := _take(line, lambda word: word == "none" or NUMBER.fullmatch(word)):
        words.append(word)
    step = _latest(line)
    dice = dice_of(step)
    options = reward(dice.move, dice.outcome, step.effective.edition).options
    numbers = sorted({int(word) for word in words if word != "none"})
    if options and not (words and all(1 <= number <= len(options) for number in numbers)):
        named = ", ".join(f"{number} ({say(option.label)})" for number, option in enumerate(options, 1))
        raise Refusal("invalid", say("Choose by number: {options}.", options=named))
    return Choose(target=step.effective.entry, options=tuple(number - 1 for number in numbers))


def _track(track: TrackName, line: ChatArguments) -> Command:
    signed = any(NUMBER.fullmatch(word) and word[0] in "+-" for word in line.words)
    value, character = line.take_number(f"{track} 3"), line.character()
    if signed:
        return Mark(character=character, track=track, by=value)
    return (
        SetSheet(character=character, health=value)
        if track == "health"
        else SetSheet(character=character, spirit=value)
    )


def _suffer(line: ChatArguments) -> Command:
    said = next((word for word in line.words if word.casefold() in _TRACKS), None)
    if said is None:
        raise Refusal("invalid", say("That needs 'harm' or 'stress', as in: suffer 2 harm"))
    line.words.remove(said)
    amount = abs(line.take_number("suffer 2 harm"))
    return Mark(character=line.character(), track=_TRACKS[said.casefold()], by=-amount)


def _harm(line: ChatArguments) -> Command:
    return SetSheet(harm=line.take_number("harm 1"), character=line.character())


def _ability(line: ChatArguments) -> Command:
    """Reads an ability such as `risky 2`. The character's name may come before or after it."""
    assets = {"trading": "master_at_trading_blows", "risky": "risky_striker"}
    said = [word.casefold().rstrip(",") for word in line.words]
    meant = (f"{assets.get(asset)}_{number}" for asset, number in pairwise(said))
    place, ability = next(
        ((place, known) for place, each in enumerate(meant) for known in ABILITIES if known == each),
        (0, None),
    )
    if ability is None:
        raise Refusal("invalid", say("That needs 'trading' or 'risky' and 1, 2 or 3, as in: ability risky 2"))
    del line.words[place : place + 2]
    held = _take(line, lambda word: word in ("on", "off")) != "off"
    return Unlock(character=line.character(), ability=ability, held=held)


def _burn(line: ChatArguments) -> Command:
    return Burn(character=line.character())


# A player moves their own score and debilities, as on a paper sheet.
_OWN = {
    verb: replace(chat_commands.CHAT_COMMANDS[verb], for_players=True) for verb in ("+1", "set", "condition")
}
CHAT_COMMANDS = _OWN | {
    "burn": ChatCommand(to_say("burn: burn momentum on your last move"), _burn, for_players=True),
    "roll": line_command(to_say("roll NAME strike 4+3 2 9: enter a move that was rolled with real dice")),
    "choose": ChatCommand(
        to_say("choose 1, choose 1 3, choose none: take options of your last move"), _choose, for_players=True
    ),
    "reroll": ChatCommand(
        to_say("reroll 7, reroll both, reroll action, reroll all: throw those dice of your last move again"),
        _reroll,
        for_players=True,
    ),
    "suffer": ChatCommand(
        to_say("suffer 2 harm, suffer 1 stress: lose health or spirit, then momentum"),
        _suffer,
        for_players=True,
    ),
    "health": ChatCommand(
        to_say("health 3, health -1: set or change your health"), partial(_track, "health"), for_players=True
    ),
    "spirit": ChatCommand(
        to_say("spirit 3, spirit +1: set or change your spirit"), partial(_track, "spirit"), for_players=True
    ),
}
_OPTIONS = {
    "trade": ChatCommand(
        to_say("trade RANK, trade off: trade blows on your next Strike or Clash; a fight remembers the RANK"),
        _trade,
        for_players=True,
    ),
    "risky": ChatCommand(
        to_say("risky, risky off: make your next Strike a Risky Strike"), _risky, for_players=True
    ),
    "ignore": ChatCommand(
        to_say("ignore 9, ignore both: spend spirit on a re-rolled die"),
        partial(_dice, Ignore, worth_ignoring),
        for_players=True,
    ),
    "ability": ChatCommand(
        to_say("ability trading 1, ability risky 3 off: unlock an ability, or lose it"),
        _ability,
        for_players=True,
    ),
}
COMBAT_COMMANDS = {verb: replace(command, offered=has_options) for verb, command in _OPTIONS.items()} | {
    "harm": ChatCommand(
        to_say("harm 1: the harm that you deal, which is 2 with a deadly weapon"), _harm, for_players=True
    ),
}
