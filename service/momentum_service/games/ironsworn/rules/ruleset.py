"""Ironsworn and Starforged as the ledger sees them."""

from typing import Any

from msgspec import UNSET
from msgspec.structs import asdict, replace

from momentum_service.catalogue import say
from momentum_service.games.ironsworn.rules import decide
from momentum_service.games.ironsworn.rules.commands import (
    AmendMove,
    Burn,
    Choose,
    Debility,
    Declare,
    Ignore,
    Mark,
    Move,
    Reroll,
    SetSheet,
)
from momentum_service.games.ironsworn.rules.events import (
    DiceIgnored,
    DiceRerolled,
    MoveBurned,
    MoveMade,
    MoveReplayed,
    OptionsChosen,
    OptionsDeclared,
    SheetSet,
    TrackMarked,
    is_click,
)
from momentum_service.games.ironsworn.rules.house_rules import RULE_LABELS, SwornRules, has_options
from momentum_service.games.ironsworn.rules.moves import as_id
from momentum_service.games.ironsworn.rules.rulings import MoveRuling, rule_move
from momentum_service.games.ironsworn.rules.sheet import NEW, SwornCharacter, SwornSheet, fit, marked
from momentum_service.games.ironsworn.rules.terms import SWITCHES, TERMS
from momentum_service.ledger.conditions import with_condition
from momentum_service.ledger.ruleset import EffectiveEntry, Known, Ruleset
from momentum_service.protocol.commands import Command
from momentum_service.protocol.events import ConditionAdded, ConditionRemoved, Event, MomentumAdjusted
from momentum_service.protocol.replies import Refusal
from momentum_service.protocol.rulings import Ruling

_DECIDERS: dict[type[Command], Any] = {
    Move: decide.move,
    Reroll: decide.rerolled,
    Ignore: decide.ignored,
    Burn: decide.burned,
    Choose: decide.chosen,
    Declare: decide.declared,
    SetSheet: decide.sheet_set,
    Mark: decide.track_marked,
    Debility: decide.check_debility,
}
_ON_THE_SHEET = ("trade_blows", "risky_strike", "health", "spirit", "abilities", "reset_bonus", "harm")


class SwornRuleset(Ruleset[SwornRules, SwornSheet]):
    commands = (*_DECIDERS, AmendMove)
    events = (
        MoveMade,
        MoveReplayed,
        DiceRerolled,
        DiceIgnored,
        MoveBurned,
        OptionsChosen,
        OptionsDeclared,
        SheetSet,
        TrackMarked,
    )
    replayed_roll = MoveReplayed
    ruling = MoveRuling
    burn_reason = "burned"
    rule_labels = RULE_LABELS
    terms = TERMS
    switches = SWITCHES

    def decide(self, command: Command, known: Known) -> Event | None:
        decider = _DECIDERS.get(type(command))
        return decider(command, known) if decider else None

    def new_sheet(self, rules: SwornRules) -> SwornSheet:
        return NEW

    def apply(
        self, sheet: SwornSheet, effective: EffectiveEntry, rules: SwornRules
    ) -> tuple[SwornSheet, Ruling | None]:
        match event := effective.event:
            case MoveMade():
                return rule_move(sheet, event, effective, rules)
            case ConditionAdded() | ConditionRemoved():
                sheet = with_condition(sheet, event)
            case MomentumAdjusted():
                sheet = replace(sheet, momentum=event.applied_to(sheet.momentum))
            case TrackMarked():
                level, lost = marked(getattr(sheet, event.track), event.by)
                sheet = replace(sheet, momentum=sheet.momentum + lost, **{event.track: level})
            case OptionsDeclared() | SheetSet():
                given = {k: v for k, v in asdict(event).items() if k in _ON_THE_SHEET and v is not UNSET}
                sheet = replace(sheet, **given)
                sheet = replace(sheet, abilities=tuple(sorted(set(sheet.abilities))))
                sheet = replace(sheet, foe=sheet.trade_blows or sheet.foe)
        return fit(sheet), None

    def counts_in_retirement(self, event: Event) -> bool:
        """The VTT's meters stay in use, and would otherwise be overwritten when their character is back."""
        return is_click(event) or (isinstance(event, SheetSet) and event.from_sheet)

    def fit(self, sheet: SwornSheet, rules: SwornRules) -> SwornSheet:
        if not has_options(rules) and (sheet.foe or sheet.risky_strike):
            sheet = replace(sheet, trade_blows=None, foe=None, risky_strike=False)
        return fit(sheet)

    def character(self, character: str, name: str, sheet: SwornSheet) -> SwornCharacter:
        score = sheet.momentum, sheet.reset, sheet.maximum, sheet.conditions
        return SwornCharacter(
            character, name, *score, sheet.health, sheet.spirit, sheet.abilities, sheet.reset_bonus
        )

    def new_dice(self, roll: MoveMade, given: dict[str, Any]) -> dict[str, Any]:
        self.amendment(given, [roll])
        for field in ("challenge", "action_die") if roll.progress is None else ("challenge",):
            if field not in given:
                raise Refusal("invalid", f"The 'dice' of this roll need {field!r}.")
        return {"outcome": None, **given}

    def amendment(self, changes: dict[str, Any], rolls: list[MoveMade]) -> tuple[dict[str, Any], bool]:
        for roll in rolls:
            lacks = ("progress",) if roll.progress is None else ("action_die", "bonus")
            for field in filter(changes.__contains__, lacks):
                if roll.progress is None:
                    raise Refusal(
                        "invalid", say("An action roll has no {field} to amend.", field=repr(field))
                    )
                raise Refusal("invalid", say("A progress roll has no {field} to amend.", field=repr(field)))
        if "move" in changes:
            changes = changes | {"move": as_id(changes["move"], self.name)}
        return changes, False
