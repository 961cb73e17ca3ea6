"""The same rolls under other house rules. Nothing is stored."""

from functools import cache
from statistics import fmean
from typing import Any

from msgspec import Struct

from momentum_service.ledger.campaign import Campaign
from momentum_service.ledger.decide import checked_rules
from momentum_service.ledger.ruleset import FoldResult
from momentum_service.protocol.events import Rolled
from momentum_service.protocol.replies import Refusal
from momentum_service.views.display import Measure


class Compared(Struct, frozen=True):
    label: str
    unit: str  # "%" of the character's rolls, or nothing
    played: float
    whatif: float


class Fared(Struct, frozen=True):
    character: str
    name: str
    rolls: int
    measures: list[Compared]  # the same ones, in the same order, for every character


class WhatIf(Struct, frozen=True):
    set: dict[str, Any]
    characters: list[Fared]  # those with most rolls first


def whatif(campaign: Campaign, changes: dict[str, Any]) -> WhatIf:
    """The changes hold from the first entry on, whatever the log says of those house rules."""
    if "game" in changes:
        raise Refusal("invalid", "A what-if cannot change the 'game'.")
    other = Campaign(campaign.entries, checked_rules(campaign, changes))
    played, imagined = _rolls(campaign), _rolls(other)
    fared = []
    for who in campaign.states:
        then, instead = _measured(campaign, who, played[who]), _measured(other, who, imagined[who])
        measures = [Compared(*name, value, instead[name]) for name, value in then.items()]
        fared.append(Fared(who, campaign.name(who), len(played[who]), measures))
    return WhatIf(changes, sorted(fared, key=lambda each: -each.rolls))


def _rolls(campaign: Campaign) -> dict[str, list[FoldResult]]:
    rolls: dict[str, list[FoldResult]] = {who: [] for who in campaign.states}
    for _, step in campaign.steps():
        if step.ruling and not step.effective.held and isinstance(step.effective.event, Rolled):
            rolls[step.effective.character].append(step)
    return rolls


def _measured(campaign: Campaign, who: str, rolls: list[FoldResult]) -> dict[tuple[str, str], float]:
    """Time is counted in rolls, each with the sheet that the character brought to it."""
    display = campaign.game.display
    low_below = cache(lambda sheet, rules: display.seat(who, who, sheet, rules).low_below)
    measures = (
        Measure("Time spent low", lambda sheet, step: sheet.momentum < low_below(sheet, step.rules), True),
        Measure("Time at the maximum", lambda sheet, _: sheet.momentum >= sheet.maximum, True),
        *display.measures,
    )
    sheets = list(map(campaign.sheet_before, rolls))
    score = campaign.states[who].sheet.momentum
    found = {
        ("Score now", ""): score,
        ("Mean score", ""): round(fmean([sheet.momentum for sheet in sheets] or [score]), 1),
    }
    for measure in measures:
        count = sum(map(measure.applies, sheets, rolls))
        if measure.share:
            found[measure.label, "%"] = round(100 * count / (len(rolls) or 1))
        else:
            found[measure.label, ""] = count
    return found
