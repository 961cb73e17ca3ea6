"""How the rule is behaving for a party, and how its rolls would go under other rules. Nothing is stored."""

from collections.abc import Callable, Iterator
from functools import cache
from statistics import fmean
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from momentum_service.ledger.campaign import Campaign
from momentum_service.ledger.decide import checked_rules
from momentum_service.ledger.fold import CharacterStates, fold_entry
from momentum_service.ledger.ruleset import FoldResult
from momentum_service.protocol.events import Rolled
from momentum_service.protocol.replies import Refusal
from momentum_service.views.corrections.summaries import rule_label
from momentum_service.views.display import MEAN, TIME_AT_MAXIMUM, TIME_LOW, Measure, display_of
from momentum_service.views.text import counted


class Compared(Struct, frozen=True):
    label: str
    unit: str  # "%" of the rolls, or nothing
    played: float
    in_force: float  # had today's house rules held from the start
    whatif: float  # and the changes with them


class Fared(Struct, frozen=True):
    character: str  # empty for the party
    name: str
    rolls: int
    measures: list[Compared]  # the same ones, in the same order, for every character


class Remark(Struct, frozen=True):
    text: str
    rule: str = ""  # the house rule that bears on it
    rule_label: str = ""


class Alternative(Struct, frozen=True):
    """A what-if in one or two sentences, for house rules that are worth a try."""

    text: str
    label: str  # of the button that tries them
    set: dict[str, Any]


class WhatIf(Struct, frozen=True):
    set: dict[str, Any]
    characters: list[Fared]  # those with most rolls first
    party: Fared
    checkup: list[Remark]  # of the campaign as played, unless something was changed or supposed
    alternatives: list[Alternative]


class Run(Struct, frozen=True):
    """One way that the campaign's rolls went, or would have gone."""

    campaign: Campaign
    rolls: dict[str, list[FoldResult]]  # by character; a supposed burn stands in for its roll
    states: CharacterStates

    @property
    def rollers(self) -> list[str]:
        return [who for who, steps in self.rolls.items() if steps]

    @property
    def steps(self) -> list[FoldResult]:
        return [step for steps in self.rolls.values() for step in steps]


def whatif(
    campaign: Campaign, changes: dict[str, Any], burn_at: int | None = None, alternatives: bool = False
) -> WhatIf:
    """Today's house rules, with these changes, hold from the first entry on, whatever the log says.

    With `burn_at`, a character who has that score or more burns in place of each roll whose DC allows it.
    The `alternatives` rule the whole log again once each, so they come only when asked for.
    """
    if "game" in changes:
        raise Refusal("invalid", "A what-if cannot change the 'game'.")
    if burn_at is not None and not display_of(campaign).checkup.burn_instead:
        raise Refusal("invalid", "In this game a burn follows the dice, so a what-if cannot suppose one.")
    today = {
        name: value for name, value in asdict(campaign.rules).items() if name not in campaign.rules.passing
    }
    played = _run(campaign)
    always_held = all(
        getattr(rules, name) == today[name] for rules in _rules_used(campaign) for name in today
    )
    in_force = played if always_held else _run(Campaign(campaign.entries, today))
    wanted = today | checked_rules(campaign, changes) if changes else today
    other = Campaign(campaign.entries, wanted) if changes else in_force.campaign
    supposed = bool(changes) or burn_at is not None
    runs = played, in_force, _run(other, burn_at) if supposed else in_force

    fared = [_fared(runs, who, campaign.party.name(who), [who]) for who in campaign.states]
    party = _fared(runs, "", "The party", played.rollers)
    told = runs[-1] if supposed else played
    values = {each.label: each.whatif if supposed else each.played for each in party.measures}
    return WhatIf(
        changes,
        sorted(fared, key=lambda each: -each.rolls),
        party,
        _remarks(told, values, supposed),
        list(_alternatives(runs[-1], wanted, burn_at)) if alternatives else [],
    )


def _alternatives(run: Run, rules: dict[str, Any], burn_at: int | None) -> Iterator[Alternative]:
    """What the game suggests beside these house rules, under which `run` was ruled."""
    checkup = display_of(run.campaign).checkup
    for trial in checkup.trials(run.campaign.rules, run.steps):
        tried = _run(Campaign(run.campaign.entries, rules | trial.set), burn_at)
        values = {label: value for (label, _), value in _measured(tried, run.rollers).items()}
        yield Alternative(trial.result(values), trial.label, trial.set)


def _rules_used(campaign: Campaign) -> set[Any]:
    return {step.rules for _, step in campaign.rulings.steps()}


def _run(campaign: Campaign, burn_at: int | None = None) -> Run:
    ruleset, burn_instead = campaign.ruleset, display_of(campaign).checkup.burn_instead
    run = Run(
        campaign, {who: [] for who in campaign.states}, dict(campaign.states) if burn_at is None else {}
    )
    for _, step in campaign.rulings.steps():
        effective, who = step.effective, step.effective.character
        is_roll = step.ruling and not effective.held and isinstance(effective.event, Rolled)
        if burn_at is not None and burn_instead and step.after:
            before = run.states.get(who)
            sheet = ruleset.fit(before.sheet, step.rules) if before else ruleset.new_sheet(step.rules)
            if is_roll and sheet.momentum >= burn_at and (burn := burn_instead(sheet, step)):
                effective = replace(effective, event=burn)
            step = fold_entry(ruleset, before and replace(before, sheet=sheet), effective, step.rules)
            assert step.after is not None
            run.states[who] = step.after
        if is_roll:
            run.rolls[who].append(step)
    return run


def _fared(runs: tuple[Run, Run, Run], character: str, name: str, whose: list[str]) -> Fared:
    played, in_force, instead = (_measured(run, whose) for run in runs)
    measures = [Compared(*key, value, in_force[key], instead[key]) for key, value in played.items()]
    return Fared(character, name, sum(len(runs[0].rolls[who]) for who in whose), measures)


def _measured(run: Run, whose: list[str]) -> dict[tuple[str, str], float]:
    """Time is counted in rolls, each with the sheet that its character brought to it."""
    display = display_of(run.campaign)
    low_below: Callable[[Any, Any], int] = cache(
        lambda sheet, rules: display.seat("", "", sheet, rules).low_below
    )
    measures = (
        Measure(TIME_LOW, lambda sheet, step: sheet.momentum < low_below(sheet, step.rules), True),
        Measure(TIME_AT_MAXIMUM, lambda sheet, _: sheet.momentum >= sheet.maximum, True),
        *display.checkup.measures,
    )
    rolls = [step for who in whose for step in run.rolls[who]]
    sheets = list(map(run.campaign.rulings.sheet_before, rolls))
    scores = [run.states[who].sheet.momentum for who in whose] or [0]
    found = {
        ("Score now", ""): scores[0] if len(scores) == 1 else round(fmean(scores), 1),
        (MEAN, ""): round(fmean([sheet.momentum for sheet in sheets] or scores), 1),
    }
    for measure in measures:
        count = sum(map(measure.applies, sheets, rolls))
        if measure.share:
            found[measure.label, "%"] = round(100 * count / (len(rolls) or 1))
        else:
            found[measure.label, ""] = count
    return found


def _remarks(run: Run, values: dict[str, float], supposed: bool) -> list[Remark]:
    campaign, rolls = run.campaign, run.steps
    if not rolls:
        return [Remark("There are no rolls to go by yet.")]
    instead = sum(
        campaign.rulings.is_burn(step) for step in rolls if not isinstance(step.effective.event, Rolled)
    )
    burns = instead + sum(campaign.rulings.is_burn(step) for _, step in campaign.rulings.steps())
    burned = f"with {counted(burns, 'burn')}" if burns else "and nobody has burned"
    if not burns and values[TIME_AT_MAXIMUM] > values[TIME_LOW]:
        burned = "and nobody has burned, which keeps scores high"
    mean, verb = values[MEAN], "would be" if supposed else "is"
    own = display_of(campaign).checkup.remarks(values, rolls, supposed)
    return [
        Remark(f"Over {counted(len(rolls), 'roll')} the party's mean score {verb} {mean:g}, {burned}."),
        *(Remark(text, rule, rule_label(campaign.ruleset.name, rule)) for text, rule in own),
    ]
