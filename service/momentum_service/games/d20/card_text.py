"""The d20 game's words."""

from typing import cast

from momentum_service.catalogue import say, to_say
from momentum_service.games.d20.groups import dc_of, dc_source, is_open
from momentum_service.games.d20.rules.estimates import Estimate
from momentum_service.games.d20.rules.events import DcAnnounced, ExhaustionSet, MomentumBurned, RollMade
from momentum_service.games.d20.rules.house_rules import D20Rules
from momentum_service.games.d20.rules.rulings import without_guesses
from momentum_service.ledger.campaign import Campaign
from momentum_service.ledger.ruleset import FoldResult
from momentum_service.protocol.events import Event
from momentum_service.protocol.rulings import HELD, Ruling
from momentum_service.views.audience import Part, Secrecy, parts, score_part
from momentum_service.views.display import Target

VERDICTS = {
    "well_below": "missed by a lot",
    "below": "missed",
    "above": "made it",
    "well_above": "made it by a lot",
}
_REASONS = {
    "natural_20": "natural 20",
    "natural_1": "natural 1",
    "beat_by_5": "beat the DC by {margin} or more",
    "missed_by_5": "missed the DC by {margin} or more",
    "low_momentum": "low momentum fails this die",
    "at_maximum": "at the maximum",
    "exhaustion": "a level of exhaustion",
    "exhaustion_spared": "no exhaustion, since the roll was imported",
    "burned": "burned for a success",
    "burn_not_allowed": "the burn would no longer be allowed, and stands",
}
_GUESSED = {"beat_by_5": to_say("a strong roll"), "missed_by_5": to_say("a weak roll")}  # against a guess


def describe(event: Event) -> str:
    match event:
        case RollMade():
            named = event.label and event.kind in event.label.casefold()
            what = event.label if named else f"{event.label or ''} {event.kind}".strip()
            return f"{what} {event.total} (d20: {event.die})"
        case MomentumBurned():
            return "burns momentum"
        case DcAnnounced():
            return f"A card announces DC {event.dc} for {event.save} saves"
    return f"exhaustion {cast(ExhaustionSet, event).level}"


def explain(codes: tuple[str, ...], rules: D20Rules) -> str:
    return " · ".join(_REASONS[code].format(margin=rules.margin) for code in codes)


def target(campaign: Campaign, step: FoldResult) -> Target:
    roll = step.effective.event
    if isinstance(roll, MomentumBurned) and roll.dc is not None:
        return Target(f"DC {roll.dc}")
    if not isinstance(roll, RollMade) or not (source := dc_source(step)):
        return Target(missing=is_open(step))
    dc = dc_of(step)
    number = f"AC {dc}" if roll.kind == "attack" else f"DC {dc}"
    if source == "verdict":
        return Target(VERDICTS[roll.verdict or "above"], source=source)
    if source == "estimate":
        return Target(f"{number}, {_basis(campaign, roll, step.effective.estimate)}", dc=dc, source=source)
    text = {
        "contest": f"contest against {dc}",
        "own": number,
        "fight": f"this fight's AC {dc}",
        "usual": f"usual DC {dc}",
    }[source]
    return Target(text, dc=dc, source=source)


def _basis(campaign: Campaign, roll: RollMade, estimate: Estimate) -> str:
    if estimate.basis == "card":
        return "as announced"
    if estimate.basis == "median":
        return f"typical of recent {roll.kind}s"
    like = campaign.rolls.step(estimate.entry)
    name = campaign.party.name_in(like) if like else campaign.party.name(estimate.character)
    return f"as {name}'s {roll.kind}"


def table_parts(step: FoldResult, ruling: Ruling, failed_low: bool) -> tuple[Part, ...]:
    """What the table reads, if anything changed. A low-momentum failure is told even if scores are not."""
    told = parts(Secrecy.OPEN, "Low momentum: this roll fails" * failed_low)
    if ruling.before == ruling.after and not {"exhaustion", "burned"} & set(ruling.reasons):
        return told
    facts = without_guesses(ruling, step.effective, step.rules).reasons
    why = (
        explain((reason,), step.rules) if reason in facts else say(_GUESSED[reason])
        for reason in ruling.reasons
        if reason != "low_momentum"
    )
    return (*told, score_part(ruling.before, ruling.after), *parts(Secrecy.SCORES, *why))


def gm_parts(campaign: Campaign, step: FoldResult, ruling: Ruling, failed_low: bool) -> tuple[Part, ...]:
    measure = target(campaign, step).text
    if ruling.outcome == HELD:
        texts = ["Blind roll, held", measure]
    elif step.rules.paused and isinstance(step.effective.event, RollMade):
        texts = ["Paused"]
    elif failed_low != ("low_momentum" in ruling.reasons):
        would = "not have failed it" if failed_low else "have failed it"
        texts = [measure, f"after a correction, low momentum would {would}; it stands as played"]
    else:
        texts = [measure and f"{measure}: {ruling.outcome}", explain(ruling.flags, step.rules)]
    return parts(Secrecy.GM, *texts)


def matters(ruling: Ruling, rules: D20Rules) -> bool:
    """The score crossed a line at which a player's choices change."""
    lines = (rules.low_below, rules.burn_from)
    crossed = any((ruling.before < line) != (ruling.after < line) for line in lines)
    return crossed or bool({"exhaustion", "burned"} & set(ruling.reasons))
