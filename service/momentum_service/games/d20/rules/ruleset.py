"""The d20 game as the ledger sees it."""

from typing import Any

import msgspec
from msgspec.structs import replace

from momentum_service.catalogue import say
from momentum_service.games.d20.rules import estimates
from momentum_service.games.d20.rules.commands import AmendRoll, Burn, CallRoll, Roll, SetExhaustion
from momentum_service.games.d20.rules.events import (
    DcAnnounced,
    ExhaustionSet,
    MomentumBurned,
    RollMade,
    RollReplayed,
)
from momentum_service.games.d20.rules.house_rules import RULE_LABELS, D20Rules
from momentum_service.games.d20.rules.rulings import rule_burn, rule_roll, why_no_burn, without_guesses
from momentum_service.games.d20.rules.sheet import D20Character, D20Sheet, fit
from momentum_service.games.d20.rules.terms import TERMS
from momentum_service.ledger.conditions import with_condition
from momentum_service.ledger.ruleset import EffectiveEntry, Known, Ruleset
from momentum_service.protocol.commands import CallContest, Command, Contest
from momentum_service.protocol.events import (
    ConditionAdded,
    ConditionRemoved,
    Event,
    MomentumAdjusted,
    RollCalled,
)
from momentum_service.protocol.replies import BURN_NOT_ALLOWED, Refusal
from momentum_service.protocol.rulings import Ruling


class D20Ruleset(Ruleset[D20Rules, D20Sheet]):
    commands = (Roll, Burn, CallRoll, SetExhaustion, AmendRoll, Contest, CallContest)
    events = (RollMade, RollReplayed, MomentumBurned, ExhaustionSet, DcAnnounced)
    replayed_roll = RollReplayed
    burn_reason = "burned"
    rule_labels = RULE_LABELS
    terms = TERMS
    outcome_reasons = ("low_momentum",)
    without_guesses = staticmethod(without_guesses)
    clue = staticmethod(estimates.clue)
    takes_estimate = staticmethod(estimates.takes_estimate)
    estimate = staticmethod(estimates.estimate)

    def decide(self, command: Command, known: Known) -> Event | None:
        match command:
            case Roll():
                return msgspec.convert(command, RollMade, from_attributes=True)
            case Burn():
                check_burn(command, known)
                return MomentumBurned(
                    character=command.character, dc=command.dc, label=command.label, kind=command.kind
                )
            case CallRoll(dc=int(dc)):
                return RollCalled(label=command.label, dc=dc)
            case SetExhaustion():
                return ExhaustionSet(character=command.character, level=command.level)
        return None

    def new_sheet(self, rules: D20Rules) -> D20Sheet:
        return fit(D20Sheet(momentum=rules.start, reset=rules.reset, maximum=rules.maximum), rules)

    def apply(
        self, sheet: D20Sheet, effective: EffectiveEntry, rules: D20Rules
    ) -> tuple[D20Sheet, Ruling | None]:
        match event := effective.event:
            case RollMade():
                return rule_roll(sheet, event, effective, rules)
            case MomentumBurned():
                return rule_burn(sheet, event.dc, effective, rules)
            case ConditionAdded() | ConditionRemoved():
                sheet = with_condition(sheet, event)
            case MomentumAdjusted():
                sheet = replace(sheet, momentum=event.applied_to(sheet.momentum))
            case ExhaustionSet():
                sheet = replace(sheet, exhaustion=event.level, exhaustion_set=event.level)
        return fit(sheet, rules), None

    def fit(self, sheet: D20Sheet, rules: D20Rules) -> D20Sheet:
        return fit(sheet, rules)

    def character(self, character: str, name: str, sheet: D20Sheet) -> D20Character:
        return D20Character(
            character, name, sheet.momentum, sheet.reset, sheet.maximum, sheet.conditions, sheet.exhaustion
        )

    def new_dice(self, roll: RollMade, given: dict[str, Any]) -> dict[str, Any]:
        """Without a total, the roll keeps its modifier."""
        if "die" not in given:
            raise Refusal("invalid", "The 'dice' of each roll need a 'die'.")
        return {"total": given["die"] + roll.total - roll.die, "other": None, **given}

    def amendment(self, changes: dict[str, Any], rolls: list[RollMade]) -> tuple[dict[str, Any], bool]:
        if "dc" not in changes and "verdict" not in changes:
            return changes, False
        changes = {"dc": None, "verdict": None, **changes}  # giving one clears the other
        gives_only_one = len(changes) == 2 and any(value is not None for value in changes.values())
        return changes, gives_only_one and not any(roll.target() for roll in rolls)


def check_burn(burn: Burn, known: Known) -> None:
    name, sheet = known.name(burn.character), known.sheet(burn.character)
    if sheet is None:
        raise Refusal(BURN_NOT_ALLOWED, say("{name} is not tracked, and has no momentum to burn.", name=name))
    if refusal := why_no_burn(sheet, burn.dc, known.rules):
        places = {"burn_from": known.rules.burn_from, "reset": sheet.reset}
        raise Refusal(BURN_NOT_ALLOWED, say(refusal, name=name, momentum=sheet.momentum, **places))
    if burn.momentum not in (None, sheet.momentum):
        moved = say(
            "{name} has {momentum} momentum, not {expected}, so nothing was burned.",
            name=name,
            momentum=sheet.momentum,
            expected=burn.momentum,
        )
        raise Refusal(BURN_NOT_ALLOWED, moved)
