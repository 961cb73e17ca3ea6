"""The d20 game's words."""

import re
from typing import cast

from msgspec.structs import replace

from momentum_service.catalogue import say, to_say
from momentum_service.games.d20.groups import is_open, roll_in
from momentum_service.games.d20.rules.estimates import Estimate
from momentum_service.games.d20.rules.events import DcAnnounced, ExhaustionSet, MomentumBurned, RollMade
from momentum_service.games.d20.rules.house_rules import D20Rules
from momentum_service.games.d20.rules.rulings import against, without_guesses
from momentum_service.games.d20.rules.terms import term
from momentum_service.ledger.campaign import Campaign
from momentum_service.ledger.ruleset import FoldResult
from momentum_service.protocol.events import Event
from momentum_service.protocol.rulings import HELD, Ruling
from momentum_service.views.audience import Part, Secrecy, parts, score_part
from momentum_service.views.display import Target

VERDICTS = {
    "well_below": to_say("missed by a lot"),
    "below": to_say("missed"),
    "above": to_say("made it"),
    "well_above": to_say("made it by a lot"),
}
_REASONS = {
    "natural_20": to_say("natural 20"),
    "natural_1": to_say("natural 1"),
    "beat_by_5": to_say("beat the DC by {margin} or more"),
    "missed_by_5": to_say("missed the DC by {margin} or more"),
    "low_momentum": to_say("low momentum fails this die"),
    "at_maximum": to_say("at the maximum"),
    "exhaustion": to_say("a level of exhaustion"),
    "exhaustion_spared": to_say("no exhaustion, since the roll was imported"),
    "burned": to_say("burned for a success"),
    "burn_not_allowed": to_say("the burn would no longer be allowed, and stands"),
}
_GUESSED = {"beat_by_5": to_say("a strong roll"), "missed_by_5": to_say("a weak roll")}  # against a guess
# By kind of roll: with no label, and with one that does not name the kind.
_ROLLS = {
    "attack": (to_say("attack {total} (d20: {die})"), to_say("{label} attack {total} (d20: {die})")),
    "save": (to_say("save {total} (d20: {die})"), to_say("{label} save {total} (d20: {die})")),
    "check": (to_say("check {total} (d20: {die})"), to_say("{label} check {total} (d20: {die})")),
}
_KIND_IN_LABEL = {
    kind: re.compile(words, re.IGNORECASE)
    for kind, words in {"attack": "attack", "save": "save|saving", "check": "check"}.items()
}
_SOURCES = {
    "contest": to_say("contest against {dc}"),
    "fight": to_say("this fight's AC {dc}"),
    "usual": to_say("usual DC {dc}"),
}
_TYPICAL = {
    "attack": to_say("AC {dc}, typical of recent attacks"),
    "save": to_say("DC {dc}, typical of recent saves"),
    "check": to_say("DC {dc}, typical of recent checks"),
}
_BORROWED = {
    "attack": to_say("AC {dc}, as {name}'s attack"),
    "save": to_say("DC {dc}, as {name}'s save"),
    "check": to_say("DC {dc}, as {name}'s check"),
}


def describe(event: Event) -> str:
    match event:
        case RollMade():
            label, (bare, labelled) = (event.label or "").lstrip(), _ROLLS[event.kind]
            if _KIND_IN_LABEL[event.kind].search(label):
                labelled = to_say("{label} {total} (d20: {die})")
            return say(labelled if label else bare, label=label, total=event.total, die=event.die)
        case MomentumBurned(label=str(bought)):
            return say("burns momentum for {label}", label=bought)
        case MomentumBurned():
            return say("burns momentum")
        case DcAnnounced():
            return say("A card announces DC {dc} for {save} saves", dc=event.dc, save=event.save)
    return say("exhaustion {level}", level=cast(ExhaustionSet, event).level)


def explain(codes: tuple[str, ...], rules: D20Rules) -> str:
    return " · ".join([say(_REASONS[code], margin=rules.margin) for code in codes])


def target(campaign: Campaign, step: FoldResult) -> Target:
    roll = step.effective.event
    if isinstance(roll, MomentumBurned) and roll.dc is not None:
        return Target(say("DC {dc}", dc=roll.dc))
    if not isinstance(roll, RollMade) or not (found := against(roll, step.effective, step.rules)):
        return Target(missing=is_open(step))
    source, margin = found
    dc = roll.total - margin
    if source == "verdict":
        return Target(say(VERDICTS[roll.verdict or "above"]), source=source)
    if source == "estimate" and roll.called_guess is not None:
        return Target(say("DC {dc}, if this is the roll that was called for", dc=dc), dc=dc, source=source)
    if source == "estimate":
        return Target(_estimate(campaign, roll, step.effective.estimate), dc=dc, source=source)
    if source == "own":
        text = say("AC {dc}", dc=dc) if roll.kind == "attack" else say("DC {dc}", dc=dc)
    else:
        text = say(_SOURCES[source], dc=dc)
    return Target(text, dc=dc, source=source)


def _estimate(campaign: Campaign, roll: RollMade, estimate: Estimate) -> str:
    if estimate.basis == "card":
        return say("DC {dc}, as announced", dc=estimate.dc)
    if estimate.basis == "median":
        return say(_TYPICAL[roll.kind], dc=estimate.dc)
    like = campaign.rolls.step(estimate.entry)
    name = campaign.party.name_in(like) if like else campaign.party.name(estimate.character)
    return say(_BORROWED[roll.kind], dc=estimate.dc, name=name)


def table_parts(step: FoldResult, ruling: Ruling, failed_low: bool) -> tuple[Part, ...]:
    """What the table reads, if anything changed. A low-momentum failure is told even if scores are not."""
    told = parts(Secrecy.OPEN, say("Low momentum: this roll fails"), tone="loss") if failed_low else ()
    if ruling.before == ruling.after and not {"exhaustion", "burned"} & set(ruling.reasons):
        return told
    facts = without_guesses(ruling, step.effective, step.rules).reasons
    why = (
        explain((reason,), step.rules) if reason in facts else say(_GUESSED[reason])
        for reason in ruling.reasons
        if reason != "low_momentum"
    )
    score = score_part(ruling.before, ruling.after)
    if "burned" in ruling.reasons:
        score = replace(score, tone="burn")
        if label := cast(MomentumBurned, step.effective.event).label:
            return score, Part(say("burned for a success at {label}", label=label), Secrecy.SCORES)
    return (*told, score, *parts(Secrecy.SCORES, *why))


def gm_parts(campaign: Campaign, step: FoldResult, ruling: Ruling, failed_low: bool) -> tuple[Part, ...]:
    measure = target(campaign, step).text
    if ruling.outcome == HELD:
        texts = [say("Blind roll, held"), measure]
    elif step.rules.paused and isinstance(step.effective.event, RollMade):
        texts = [say("Paused")]
    elif failed_low and "low_momentum" not in ruling.reasons:
        texts = [
            measure,
            say("after a correction, low momentum would not have failed it; it stands as played"),
        ]
    elif not failed_low and "low_momentum" in ruling.reasons:
        texts = [measure, say("after a correction, low momentum would have failed it; it stands as played")]
    elif not measure and is_open(step):
        is_attack = roll_in(step).kind == "attack"
        texts = [say("No AC yet") if is_attack else say("No DC yet"), explain(ruling.flags, step.rules)]
    else:
        texts = [measure and f"{measure}: {term(ruling.outcome)}", explain(ruling.flags, step.rules)]
    return parts(Secrecy.GM, *texts)


def matters(ruling: Ruling, rules: D20Rules) -> bool:
    """Whether a ruling is always worth a chat line: a burn, exhaustion, or a score that crosses a limit."""
    lines = (rules.low_below, rules.burn_from)
    crossed = any((ruling.before < line) != (ruling.after < line) for line in lines)
    return crossed or bool({"exhaustion", "burned"} & set(ruling.reasons))
