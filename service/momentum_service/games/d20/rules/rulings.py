"""How a roll and a burn move the score."""

from typing import Literal, cast

from msgspec.structs import replace

from momentum_service.catalogue import to_say
from momentum_service.games.d20.rules.commands import MAX_EXHAUSTION
from momentum_service.games.d20.rules.events import RollMade
from momentum_service.games.d20.rules.house_rules import D20Rules
from momentum_service.games.d20.rules.sheet import MINIMUM, D20Sheet, fit
from momentum_service.ledger.ruleset import EffectiveEntry
from momentum_service.protocol.rulings import HELD, UNKNOWN, Ruling

DcSource = Literal["contest", "own", "verdict", "fight", "estimate", "usual"]
BY_MARGIN = ("beat_by_5", "missed_by_5")


def against(roll: RollMade, effective: EffectiveEntry, rules: D20Rules) -> tuple[DcSource, int] | None:
    """Where the roll's DC comes from, and its margin over it."""
    if effective.rivals:
        rivals = cast(tuple[RollMade, ...], effective.rivals)
        return "contest", roll.total - max(r.die if rules.contest_dc == "die" else r.total for r in rivals)
    if roll.dc is not None:
        return "own", roll.total - roll.dc
    if roll.verdict is not None:
        margins = {"well_above": rules.margin, "above": 0, "below": -1, "well_below": -rules.margin}
        return "verdict", margins[roll.verdict]
    if roll.bare and rules.bare_rolls == "ignore":
        return None
    if roll.kind == "attack" and rules.fight_dc is not None:
        return "fight", roll.total - rules.fight_dc
    if roll.called_guess is not None:
        return "estimate", roll.total - roll.called_guess
    if effective.estimate:
        return "estimate", roll.total - effective.estimate.dc
    if rules.default_dc is not None and not is_idle(roll, rules):
        return "usual", roll.total - rules.default_dc
    return None


def is_idle(roll: RollMade, rules: D20Rules) -> bool:
    """A typed d20 with no modifier and no label is seldom a test, so no DC is guessed for it."""
    return rules.estimate_dcs and roll.bare and roll.total == roll.die and not roll.label


def failing_die(momentum: int, rules: D20Rules) -> int | None:
    return 20 - momentum if momentum < rules.low_below else None


def rule_roll(
    sheet: D20Sheet, roll: RollMade, effective: EffectiveEntry, rules: D20Rules
) -> tuple[D20Sheet, Ruling]:
    before = sheet.momentum
    target = against(roll, effective, rules)
    if effective.held or rules.paused or (target is None and roll.bare and rules.bare_rolls == "ignore"):
        outcome = HELD if effective.held else UNKNOWN
        return sheet, Ruling(effective.entry, effective.character, outcome, before, before, (), ())

    source, margin = target or (None, None)
    low = roll.die == failing_die(before, rules)
    change, reasons = _change(roll.die, margin, low, rules)
    if low:
        reasons += ("low_momentum",)
    if change:
        sheet, limit = _moved(sheet, change, effective.harmless, rules)
        reasons += limit
    outcome = "failure" if low else _outcome(roll, margin, source)
    return sheet, Ruling(effective.entry, effective.character, outcome, before, sheet.momentum, reasons, ())


def without_guesses(ruling: Ruling, effective: EffectiveEntry, rules: D20Rules) -> Ruling:
    """Only naturals and low momentum are facts, unless the DC is that of this very roll.

    An AC that was given for another attack is a guess too, since this one may be at another foe.
    """
    if not isinstance(roll := effective.event, RollMade):
        return ruling
    source, _ = against(roll, effective, rules) or (None, None)
    is_fights = roll.kind == "attack" and effective.dc_from_group
    if source in ("contest", "verdict") or (source == "own" and not is_fights):
        return ruling
    reasons = tuple(reason for reason in ruling.reasons if reason not in BY_MARGIN)
    is_certain = "low_momentum" in reasons or ruling.outcome == _outcome(roll, None, None)
    return replace(ruling, outcome=ruling.outcome if is_certain else UNKNOWN, reasons=reasons)


def _change(die: int, margin: int | None, low: bool, rules: D20Rules) -> tuple[int, tuple[str, ...]]:
    well_above = margin is not None and margin >= rules.margin
    well_below = margin is not None and margin <= -rules.margin
    if die == 20 and (well_above or rules.naturals == "always"):
        return 2, ("natural_20",)
    if die == 1 and (well_below or rules.naturals == "always"):
        return -2, ("natural_1",)
    if well_below:
        return -1, ("missed_by_5",)
    if well_above and not low:
        return 1, ("beat_by_5",)
    return 0, ()


def _moved(sheet: D20Sheet, change: int, harmless: bool, rules: D20Rules) -> tuple[D20Sheet, tuple[str, ...]]:
    if change < 0 and sheet.momentum == MINIMUM:
        if sheet.exhaustion + harmless * sheet.exhaustion_spared >= MAX_EXHAUSTION:
            return sheet, ()
        if harmless:
            return replace(sheet, exhaustion_spared=sheet.exhaustion_spared + 1), ("exhaustion_spared",)
        return fit(replace(sheet, exhaustion=sheet.exhaustion + 1), rules), ("exhaustion",)
    if sheet.momentum + change > sheet.maximum:
        return replace(sheet, momentum=sheet.maximum), ("at_maximum",)
    return replace(sheet, momentum=max(MINIMUM, sheet.momentum + change)), ()


def _outcome(roll: RollMade, margin: int | None, source: DcSource | None) -> str:
    if roll.kind == "attack" and roll.die in (1, 20):
        return "success" if roll.die == 20 else "failure"
    if margin is None:
        return UNKNOWN
    if margin == 0 and source == "contest":
        return "tie"
    return "success" if margin >= 0 else "failure"


def why_no_burn(sheet: D20Sheet, dc: int | None, rules: D20Rules) -> str | None:
    """The refusal as a message for `say`, if there is one. It never holds the DC: a player may read it."""
    if sheet.momentum < rules.burn_from:
        return to_say("{name} has {momentum} momentum; a burn needs {burn_from}.")
    if rules.burn_above_reset and sheet.momentum <= sheet.reset:
        return to_say("{name} has {momentum} momentum; a burn needs more than the reset value of {reset}.")
    if dc is not None and dc >= sheet.momentum:
        return to_say("{name} has {momentum} momentum; a burn needs a DC lower than that.")
    return None


def rule_burn(
    sheet: D20Sheet, dc: int | None, effective: EffectiveEntry, rules: D20Rules
) -> tuple[D20Sheet, Ruling]:
    # The table has played on, so a burn that a correction made illegal stands.
    flags = ("burn_not_allowed",) if why_no_burn(sheet, dc, rules) else ()
    ruling = Ruling(
        effective.entry, effective.character, "success", sheet.momentum, sheet.reset, ("burned",), flags
    )
    return replace(sheet, momentum=sheet.reset), ruling
