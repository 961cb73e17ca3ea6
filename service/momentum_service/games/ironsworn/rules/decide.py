"""Checks a command against the rules, and names the rule that refuses it."""

from typing import Any

import msgspec
from msgspec import UNSET
from msgspec.structs import asdict, replace

from momentum_service.catalogue import say, to_say
from momentum_service.games.ironsworn.rules import commands, events, moves
from momentum_service.games.ironsworn.rules.combat import BLOWS
from momentum_service.games.ironsworn.rules.commands import Which
from momentum_service.games.ironsworn.rules.dice import (
    reroll,
    which_of,
    why_no_asset_reroll,
    why_no_burn,
    why_no_ignore,
    why_no_reroll,
)
from momentum_service.games.ironsworn.rules.house_rules import IronswornRules, has_options
from momentum_service.games.ironsworn.rules.rulings import dice_of, why_not_open
from momentum_service.games.ironsworn.rules.sheet import DEBILITIES
from momentum_service.games.ironsworn.rules.terms import term
from momentum_service.ledger.conditions import plain
from momentum_service.ledger.ruleset import FoldResult, Known
from momentum_service.protocol.commands import Command
from momentum_service.protocol.reading import closest, nearest, quoted
from momentum_service.protocol.replies import BURN_NOT_ALLOWED, Refusal

NO_REROLL = "reroll_not_allowed"


def move(command: commands.Move, known: Known) -> events.MoveMade:
    command = replace(command, move=moves.as_id(command.move, known.rules.game))
    if command.trade_blows:
        _needs_harm(
            known, to_say("Trade Blows needs Ironsworn's harm points, and this campaign plays starforged.")
        )
        if command.move not in BLOWS:
            raise Refusal(
                "invalid",
                "The field 'trade_blows' is only for a 'move' that is Strike or Clash.",
                say("Trade Blows is only for Strike or Clash."),
            )
    if command.risky_strike:
        _needs_harm(
            known, to_say("A Risky Strike needs Ironsworn's harm points, and this campaign plays starforged.")
        )
        if command.move != moves.STRIKE:
            raise Refusal(
                "invalid",
                "The field 'risky_strike' is only for a 'move' that is Strike.",
                say("A Risky Strike is only for Strike."),
            )
    if command.trade_blows or command.risky_strike:
        _needs_options(known)
    return msgspec.convert(command, events.MoveMade, from_attributes=True)


def rerollable(target: str, which: Which, known: Known) -> FoldResult:
    _needs_harm(
        known,
        to_say("A Risky Strike's re-roll needs Ironsworn's harm points, and this campaign plays starforged."),
        NO_REROLL,
    )
    _needs_options(known, NO_REROLL)
    step = _latest(known.roll(target), known, NO_REROLL)
    _refuse(NO_REROLL, why_no_reroll(dice_of(step), which))
    return step


def rerollable_by_asset(target: str, which: Which, action_die: bool, known: Known) -> FoldResult:
    step = _latest(known.roll(target), known, NO_REROLL)
    _refuse(NO_REROLL, why_no_asset_reroll(dice_of(step), which, action_die))
    return step


def rerolled(command: commands.Reroll, known: Known) -> events.DiceRerolled:
    if command.asset:
        step = rerollable_by_asset(
            command.target, which_of(command.challenge), bool(command.action_die), known
        )
        return events.DiceRerolled(
            target=step.effective.entry,
            challenge=command.challenge,
            asset=True,
            action_die=command.action_die,
        )
    step = rerollable(command.target, which_of(command.challenge), known)
    if any(command.ignore):
        _refuse(NO_REROLL, why_no_ignore(reroll(dice_of(step), command.challenge), command.ignore))
    return events.DiceRerolled(
        target=step.effective.entry, challenge=command.challenge, ignore=command.ignore
    )


def ignored(command: commands.Ignore, known: Known) -> events.DiceIgnored:
    _needs_harm(
        known,
        to_say("Ignoring a die needs Ironsworn's harm points, and this campaign plays starforged."),
        NO_REROLL,
    )
    step = _latest(known.roll(command.target), known, NO_REROLL)
    _refuse(NO_REROLL, why_no_ignore(dice_of(step), command.dice))
    return events.DiceIgnored(target=step.effective.entry, dice=command.dice)


def burned(command: commands.Burn, known: Known) -> events.MoveBurned:
    name, sheet = known.name(command.character), known.sheet(command.character)
    if sheet is None:
        raise Refusal(BURN_NOT_ALLOWED, say("{name} is not tracked, and has no momentum.", name=name))
    if not (target := command.target or sheet.latest):
        raise Refusal(
            BURN_NOT_ALLOWED, say("Momentum is burned after a roll, and {name} has made no move.", name=name)
        )
    step = _latest(known.roll(target), known, BURN_NOT_ALLOWED)
    if step.effective.entry != sheet.latest:
        raise Refusal(
            BURN_NOT_ALLOWED, say("{name} can burn momentum only on a move of their own.", name=name)
        )
    _refuse(BURN_NOT_ALLOWED, why_no_burn(dice_of(step)))
    return events.MoveBurned(target=step.effective.entry, character=command.character)


def chosen(command: commands.Choose, known: Known) -> events.OptionsChosen:
    dice = dice_of(step := _ruled(known.roll(command.target), known, "invalid"))
    offer, options = moves.reward(dice.move, dice.outcome, step.effective.edition), command.options
    if not (dice.move.move and offer.options):
        raise Refusal(
            "invalid", say("This {outcome} has no options to choose from.", outcome=term(dice.outcome))
        )
    if not set(options) <= set(range(len(offer.options))):
        raise Refusal(
            "invalid", say("The options of this move are numbered 0 to {last}.", last=len(offer.options) - 1)
        )
    if len(set(options)) < len(options):
        raise Refusal("invalid", say("Each of the options can be chosen only once."))
    if len(options) > offer.pick:
        raise Refusal("invalid", say("This move allows only {pick} of its options.", pick=offer.pick))
    for index in options:
        _refuse("invalid", why_not_open(offer.options[index], dice.sheet))
    return events.OptionsChosen(
        target=step.effective.entry, options=options, move=dice.move.move, outcome=dice.outcome
    )


def declared(command: commands.Declare, known: Known) -> events.OptionsDeclared:
    _needs_harm(
        known,
        to_say(
            "Declaring Trading Blows or a Risky Strike needs Ironsworn's harm points,"
            " and this campaign plays starforged."
        ),
    )
    _needs_options(known)
    return events.OptionsDeclared(**_own_fields(command))


def sheet_set(command: commands.SetSheet, known: Known) -> events.SheetSet:
    if command.abilities or command.harm is not UNSET:
        _needs_harm(
            known,
            to_say(
                "Each of these abilities needs Ironsworn's harm points, and this campaign plays starforged."
            )
            if command.abilities
            else to_say("A weapon's harm needs Ironsworn's harm points, and this campaign plays starforged."),
        )
    return events.SheetSet(**_own_fields(command))


def track_marked(command: commands.Mark, known: Known) -> events.TrackMarked:
    return events.TrackMarked(**_own_fields(command))


def check_debility(command: commands.Debility, known: Known) -> None:
    name, game, sheet = plain(command.name), known.rules.game, known.sheet(command.character)
    listed = (*DEBILITIES[game], *(sheet.conditions if sheet else ()))
    if not command.custom and name not in listed:
        unknown = f"{game.title()} has no debility {quoted(command.name)}{nearest(name, listed)}"
        close = closest(name, listed)
        if close:
            shown = to_say(
                "{game} has no debility {name}; did you mean {close}?"
                " For one of your own, use Custom debility in the party panel."
            )
        else:
            shown = to_say(
                "{game} has no debility {name}. For one of your own, use Custom debility in the party panel."
            )
        raise Refusal(
            "invalid",
            f"{unknown} One of your own has to be marked 'custom'.",
            say(shown, game=game.title(), name=quoted(command.name), close=repr(term(close))),
        )


def _needs_harm(known: Known, message: str, code: str = "invalid") -> None:
    if not isinstance(known.rules, IronswornRules):
        raise Refusal(code, say(message))


def _needs_options(known: Known, code: str = "invalid") -> None:
    if not has_options(known.rules):
        raise Refusal(code, say("This table plays without Trading Blows and Risky Strike."))


def _ruled(step: FoldResult | None, known: Known, code: str) -> FoldResult:
    if step is None:
        raise Refusal(code, say("That move has been undone."))
    if step.effective.npc:
        raise Refusal(
            code,
            say("{name} is not tracked, and has no momentum.", name=known.name(step.effective.character)),
        )
    if step.effective.held:
        raise Refusal(code, say("That is a blind roll, which waits for the GM to release it."))
    return step


def _latest(step: FoldResult | None, known: Known, code: str) -> FoldResult:
    step = _ruled(step, known, code)
    # A held move is nobody's latest yet: a refusal because of it would give it away.
    if known.sheet(step.effective.character).latest != step.effective.entry:
        name = known.name(step.effective.character)
        raise Refusal(code, say("A burn or a re-roll is only for {name}'s latest move.", name=name))
    return step


def _own_fields(command: Command) -> dict[str, Any]:
    return {name: value for name, value in asdict(command).items() if name not in ("id", "preview")}


def _refuse(code: str, why: str | None) -> None:
    if why:
        raise Refusal(code, why)
