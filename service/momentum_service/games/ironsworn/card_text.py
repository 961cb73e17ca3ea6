"""Ironsworn's words."""

from typing import cast

from msgspec import UNSET

from momentum_service.catalogue import listed, say, to_say
from momentum_service.games.ironsworn.rules import events
from momentum_service.games.ironsworn.rules.dice import Dice
from momentum_service.games.ironsworn.rules.moves import MOVES, name_of
from momentum_service.games.ironsworn.rules.rulings import MoveRuling
from momentum_service.games.ironsworn.rules.terms import term
from momentum_service.ledger.ruleset import FoldResult
from momentum_service.protocol.events import Event
from momentum_service.views.audience import Part, Secrecy, parts, score_part
from momentum_service.vtts import vtt_of

ASSETS = {
    "master_at_trading_blows": to_say("Master at Trading Blows"),
    "risky_striker": to_say("Risky Striker"),
}
SUFFERED = {"health": "harm", "spirit": "stress"}
BY_HAND = to_say("Unknown move: its reward is by hand")
_REASONS = {
    "cancelled": to_say("negative momentum cancels the action die"),
    "master_at_trading_blows_3": to_say("+1 on the roll after trading blows"),
    "rerolled": to_say("re-rolled for a Risky Strike"),
    "asset_reroll": to_say("re-rolled for an asset"),
    "ignored": to_say("a die ignored for spirit"),
    "burned": to_say("burned"),
    "traded_blows": to_say("traded blows"),
    "reward": to_say("the move's reward"),
    "cost": to_say("the move's cost"),
    "choice": to_say("as chosen"),
    "master_at_trading_blows_2": to_say("Master at Trading Blows"),
    "risky_striker_2": to_say("Risky Striker"),
    "risky_strike_cost": to_say("the re-roll's cost"),
    "out_of_health": to_say("harm that health cannot absorb"),
    "out_of_spirit": to_say("stress that spirit cannot absorb"),
    "at_maximum": to_say("at the maximum"),
    "setback": to_say("a setback"),
    "burn_not_allowed": to_say("the burn would no longer be allowed, and stands"),
    "reroll_not_allowed": to_say("the re-roll would no longer be allowed, and stands"),
}
_OUTCOMES = {
    "strong_hit": (to_say("Strong hit"), to_say("Strong hit with a match")),
    "weak_hit": (to_say("Weak hit"), to_say("Weak hit with a match")),
    "miss": (to_say("Miss"), to_say("Miss with a match")),
}
# Reasons that a card gives beside the dice, the harm or the setback, and so not beside the score.
_TOLD_ELSEWHERE = (
    "cancelled",
    "master_at_trading_blows_3",
    "rerolled",
    "asset_reroll",
    "ignored",
    "traded_blows",
    "setback",
)


def has_no_buttons(entry: str) -> bool:
    """Whether the entry came from a VTT whose players see only the chat, with no buttons or panel."""
    vtt = vtt_of(entry)
    return vtt is not None and not vtt.players_have_buttons


def ability_name(ability: str) -> str:
    asset, _, number = ability.rpartition("_")
    return f"{say(ASSETS[asset])} {number}"


def assets(abilities: tuple[str, ...]) -> list[str]:
    """Each asset that a character has, with the numbers of its abilities."""
    held = {
        name: [each[-1] for each in abilities if each.startswith(asset)] for asset, name in ASSETS.items()
    }
    return [f"{say(name)} {', '.join(numbers)}" for name, numbers in held.items() if numbers]


def explain(codes: tuple[str, ...]) -> str:
    return " · ".join(say(_REASONS[code]) for code in codes)


def setback(amount: int) -> str:
    return say("Face a Setback: {amount} more to pay", amount=amount)


def describe(event: Event) -> str:
    match event:
        case events.MoveMade():
            return _move(event)
        case events.DiceRerolled():
            return _reroll(event)
        case events.DiceIgnored():
            return say("Ignore both re-rolled dice") if all(event.dice) else say("Ignore a re-rolled die")
        case events.MoveBurned():
            return say("Burn momentum")
        case events.OptionsChosen():
            return _choice(event)
        case events.OptionsDeclared():
            return _declaration(event)
        case events.TrackMarked() if event.by < 0:
            if event.track == "health":
                return say("suffers {amount} harm", amount=-event.by)
            return say("suffers {amount} stress", amount=-event.by)
        case events.TrackMarked():
            return say("+{amount} {track}", amount=event.by, track=term(event.track))
    return _sheet(cast(events.SheetSet, event))


def _move(move: events.MoveMade) -> str:
    name = name_of(move.move) if move.move else move.label or term("move")
    score = (
        f"{move.action_die}{move.bonus or 0:+}"
        if move.progress is None
        else say("progress {progress}", progress=move.progress)
    )
    first, second = move.challenge
    said = [
        say(
            "{name}, {score} against {first} and {second}",
            name=name,
            score=score,
            first=first,
            second=second,
        )
    ]
    if move.trade_blows:
        said.append(say("trading blows ({rank})", rank=term(move.trade_blows)))
    if move.risky_strike:
        said.append(say("risky"))
    return ", ".join(said)


def _reroll(reroll: events.DiceRerolled) -> str:
    faces = listed([str(face) for face in reroll.challenge if face])
    if reroll.asset:
        thrown = [say("action die {face}", face=reroll.action_die)] * bool(reroll.action_die)
        thrown += [say("challenge die {face}", face=face) for face in reroll.challenge if face]
        return say("An asset's re-roll: {faces}", faces=listed(thrown))
    if ignored := sum(reroll.ignore):
        return say("Risky Strike re-roll: {faces}, ignoring {ignored}", faces=faces, ignored=ignored)
    return say("Risky Strike re-roll: {faces}", faces=faces)


def _choice(choice: events.OptionsChosen) -> str:
    offered = MOVES[choice.move][choice.outcome].options
    labels = listed([say(offered[index].label) for index in choice.options])
    return say("Choose {labels}", labels=labels) if labels else say("Take the choice back")


def _declaration(event: events.OptionsDeclared) -> str:
    said = []
    if event.trade_blows is not UNSET:
        foe = event.trade_blows
        said.append(
            say("will trade blows (the foe is {foe})", foe=term(foe)) if foe else say("will not trade blows")
        )
    if event.risky_strike is not UNSET:
        said.append(
            say("declares a Risky Strike") if event.risky_strike else say("takes back the Risky Strike")
        )
    return listed(said)


def announcement(event: events.OptionsDeclared, name: str) -> str:
    """A declaration as the table hears it."""
    said = []
    if (foe := event.trade_blows) is not UNSET:
        said.append(
            say("{name} will trade blows (the foe is {foe}).", name=name, foe=term(foe))
            if foe
            else say("{name} will not trade blows.", name=name)
        )
    if event.risky_strike is not UNSET:
        said.append(
            say("{name} declares a Risky Strike.", name=name)
            if event.risky_strike
            else say("{name} takes back the Risky Strike.", name=name)
        )
    return " ".join(said)


def _sheet(event: events.SheetSet) -> str:
    numbers = {name: getattr(event, name) for name in ("health", "spirit", "harm", "reset_bonus")}
    said = [f"{term(name)} {value}" for name, value in numbers.items() if value is not UNSET]
    if event.abilities is not UNSET:
        said += list(map(ability_name, event.abilities)) or [say("no abilities")]
    return ", ".join(said)


def outcome_line(dice: Dice, ruling: MoveRuling) -> str:
    """The outcome, with whatever made it differ from the dice as the VTT drew them."""
    causes = [
        say(_REASONS[code]) for code in ("cancelled", "master_at_trading_blows_3") if code in ruling.reasons
    ]
    if dice.burned:
        causes = [say("momentum burned")]
    if dice.by_asset or any(dice.rerolled):
        thrown = zip(dice.challenge, dice.ignored, strict=True)
        faces = [say("{face} (ignored)", face=face) if ignored else str(face) for face, ignored in thrown]
        words = (
            to_say("after an asset's re-roll, {score} against {faces}")
            if dice.by_asset
            else to_say("re-rolled to {faces}")
        )
        causes.insert(0, say(words, score=dice.score, faces=listed(faces)))
    outcome = say(_OUTCOMES[ruling.outcome][ruling.match])
    return f"{outcome}: {', '.join(causes)}" if causes else outcome


def changes(step: FoldResult, dice: Dice, ruling: MoveRuling) -> tuple[Part, ...]:
    """What the move did to the sheet. Empty when nothing changed."""
    was, now = dice.sheet, step.after.sheet if step.after else dice.sheet
    tracks = ((track, getattr(was, track), getattr(now, track)) for track in SUFFERED)
    told = parts(
        Secrecy.SCORES, *(f"{term(track)} {old} → {new}" for track, old, new in tracks if old != new)
    )
    if ruling.before != ruling.after or dice.burned or ruling.setback:
        why = ", ".join(say(_REASONS[reason]) for reason in ruling.reasons if reason not in _TOLD_ELSEWHERE)
        told += (score_part(ruling.before, ruling.after), *parts(Secrecy.SCORES, why))
    return told + parts(Secrecy.SCORES, setback(ruling.setback) if ruling.setback else "")


def harm(ruling: MoveRuling) -> list[str]:
    if ruling.harm_dealt is UNSET or ruling.outcome == "miss":
        return []
    if ruling.harm_taken:
        return [
            say(
                "deals {harm_dealt} harm, takes {harm_taken}",
                harm_dealt=ruling.harm_dealt,
                harm_taken=ruling.harm_taken,
            )
        ]
    return [say("deals {harm_dealt} harm", harm_dealt=ruling.harm_dealt)]
