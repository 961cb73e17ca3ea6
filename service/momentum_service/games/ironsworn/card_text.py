"""Ironsworn's words."""

from typing import cast

from msgspec import UNSET

from momentum_service.games.ironsworn.rules import events
from momentum_service.games.ironsworn.rules.dice import Dice
from momentum_service.games.ironsworn.rules.moves import MOVES, name_of
from momentum_service.games.ironsworn.rules.rulings import MoveRuling
from momentum_service.ledger.ruleset import FoldResult
from momentum_service.protocol.events import Event
from momentum_service.views.audience import Part, Secrecy, parts, score_part
from momentum_service.views.text import words
from momentum_service.vtts import vtt_of

ASSETS = {"master_at_trading_blows": "Master at Trading Blows", "risky_striker": "Risky Striker"}
SUFFERED = {"health": "harm", "spirit": "stress"}
BY_HAND = "Unknown move: its reward is by hand"
_REASONS = {
    "cancelled": "negative momentum cancels the action die",
    "master_at_trading_blows_3": "+1 on the roll after trading blows",
    "rerolled": "re-rolled for a Risky Strike",
    "ignored": "a die ignored for spirit",
    "burned": "burned",
    "traded_blows": "traded blows",
    "reward": "the move's reward",
    "cost": "the move's cost",
    "choice": "as chosen",
    "master_at_trading_blows_2": "Master at Trading Blows",
    "risky_striker_2": "Risky Striker",
    "risky_strike_cost": "the re-roll's cost",
    "out_of_health": "harm that health cannot absorb",
    "out_of_spirit": "stress that spirit cannot absorb",
    "at_maximum": "at the maximum",
    "setback": "a setback",
    "burn_not_allowed": "the burn would no longer be allowed, and stands",
    "reroll_not_allowed": "the re-roll would no longer be allowed, and stands",
}
# The rest are told with the dice, the harm or the setback.
_TOLD_ELSEWHERE = ("cancelled", "master_at_trading_blows_3", "rerolled", "ignored", "traded_blows", "setback")


def has_no_buttons(entry: str) -> bool:
    """Where players see only the chat, what a button or a seat would show has to be said."""
    vtt = vtt_of(entry)
    return vtt is not None and not vtt.players_have_buttons


def signed(amount: int) -> str:
    return f"{amount:+}".replace("-", "−")


def ability_name(ability: str) -> str:
    asset, _, number = ability.rpartition("_")
    return f"{ASSETS[asset]} {number}"


def assets(abilities: tuple[str, ...]) -> list[str]:
    """Each asset that a character has, with the numbers of its abilities."""
    held = {
        name: [each[-1] for each in abilities if each.startswith(asset)] for asset, name in ASSETS.items()
    }
    return [f"{name} {', '.join(numbers)}" for name, numbers in held.items() if numbers]


def explain(codes: tuple[str, ...]) -> str:
    return " · ".join(_REASONS[code] for code in codes)


def setback(amount: int) -> str:
    return f"Face a Setback: {amount} more to pay"


def describe(event: Event) -> str:
    match event:
        case events.MoveMade():
            return _move(event)
        case events.DiceRerolled():
            return _reroll(event)
        case events.DiceIgnored():
            return "Ignore both re-rolled dice" if all(event.dice) else "Ignore a re-rolled die"
        case events.MoveBurned():
            return "Burn momentum"
        case events.OptionsChosen():
            return _choice(event)
        case events.OptionsDeclared():
            return _declaration(event)
        case events.TrackMarked() if event.by < 0:
            return f"suffers {-event.by} {SUFFERED[event.track]}"
        case events.TrackMarked():
            return f"+{event.by} {event.track}"
    return _sheet(cast(events.SheetSet, event))


def _move(move: events.MoveMade) -> str:
    name = name_of(move.move) if move.move else move.label or "move"
    score = f"{move.action_die}{move.bonus or 0:+}" if move.progress is None else f"progress {move.progress}"
    said = [f"{name}, {score} against {move.challenge[0]} and {move.challenge[1]}"]
    if move.trade_blows:
        said.append(f"trading blows ({move.trade_blows})")
    if move.risky_strike:
        said.append("risky")
    return ", ".join(said)


def _reroll(reroll: events.DiceRerolled) -> str:
    said = "Risky Strike re-roll: " + " and ".join(str(face) for face in reroll.challenge if face)
    return f"{said}, ignoring {sum(reroll.ignore)}" if any(reroll.ignore) else said


def _choice(choice: events.OptionsChosen) -> str:
    offered = MOVES[choice.move][choice.outcome].options
    labels = " and ".join(offered[index].label.lower() for index in choice.options)
    return f"Choose {labels}" if labels else "Take the choice back"


def _declaration(event: events.OptionsDeclared) -> str:
    said = []
    if event.trade_blows is not UNSET:
        foe = event.trade_blows
        said.append(f"will trade blows (the foe is {foe})" if foe else "will not trade blows")
    if event.risky_strike is not UNSET:
        said.append("declares a Risky Strike" if event.risky_strike else "takes back the Risky Strike")
    return " and ".join(said)


def _sheet(event: events.SheetSet) -> str:
    numbers = {name: getattr(event, name) for name in ("health", "spirit", "harm", "reset_bonus")}
    said = [f"{words(name)} {value}" for name, value in numbers.items() if value is not UNSET]
    if event.abilities is not UNSET:
        said += list(map(ability_name, event.abilities)) or ["no abilities"]
    return ", ".join(said)


def outcome_line(dice: Dice, ruling: MoveRuling) -> str:
    """The outcome, with whatever made it differ from the dice as the VTT drew them."""
    causes = [_REASONS[code] for code in ("cancelled", "master_at_trading_blows_3") if code in ruling.reasons]
    if dice.burned:
        causes = ["momentum burned"]
    if any(dice.rerolled):
        thrown = zip(dice.challenge, dice.ignored, strict=True)
        faces = (f"{face} (ignored)" if ignored else str(face) for face, ignored in thrown)
        causes.insert(0, f"re-rolled to {' and '.join(faces)}")
    outcome = words(ruling.outcome).capitalize() + (" with a match" if ruling.match else "")
    return f"{outcome}: {', '.join(causes)}" if causes else outcome


def changes(step: FoldResult, dice: Dice, ruling: MoveRuling) -> tuple[Part, ...]:
    """What the move did to the sheet. Empty when nothing changed."""
    was, now = dice.sheet, step.after.sheet if step.after else dice.sheet
    tracks = ((track, getattr(was, track), getattr(now, track)) for track in SUFFERED)
    told = parts(Secrecy.SCORES, *(f"{track} {old} → {new}" for track, old, new in tracks if old != new))
    if ruling.before != ruling.after or dice.burned or ruling.setback:
        why = ", ".join(_REASONS[reason] for reason in ruling.reasons if reason not in _TOLD_ELSEWHERE)
        told += (score_part(ruling.before, ruling.after), *parts(Secrecy.SCORES, why))
    return told + parts(Secrecy.SCORES, setback(ruling.setback) if ruling.setback else "")


def harm(ruling: MoveRuling) -> list[str]:
    if ruling.harm_dealt is UNSET or ruling.outcome == "miss":
        return []
    deals = f"deals {ruling.harm_dealt} harm"
    return [f"{deals}, takes {ruling.harm_taken}" if ruling.harm_taken else deals]
