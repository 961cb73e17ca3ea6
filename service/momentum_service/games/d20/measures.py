"""What a what-if counts in the d20 game, and what it says of the counts."""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import partial

from momentum_service.games.d20.groups import dc_of, dc_source, roll_in
from momentum_service.games.d20.rules.events import MomentumBurned, RollMade
from momentum_service.games.d20.rules.house_rules import D20Rules
from momentum_service.games.d20.rules.rulings import why_no_burn
from momentum_service.games.d20.rules.sheet import D20Sheet
from momentum_service.ledger.ruleset import FoldResult
from momentum_service.views.display import MEAN, TIME_AT_MAXIMUM, TIME_LOW, Checkup, Measure, Trial, because
from momentum_service.views.text import counted

BURN_OPEN, EXHAUSTION = "Burn open", "Levels of exhaustion"
PINNED, ALWAYS, NEVER = 30, 70, 10  # per cent of the party's rolls
USUAL_DC, STEP = 13, 2  # the usual DC that is suggested, and how far to either side others are tried


def _could_burn(sheet: D20Sheet, step: FoldResult) -> bool:
    return why_no_burn(sheet, dc_of(step), step.rules) is None


def _exhausts(sheet: D20Sheet, step: FoldResult) -> bool:
    """Whether the rule gives a level for this roll, even if an import spared it."""
    return because("exhaustion")(sheet, step) or because("exhaustion_spared")(sheet, step)


def _burn_instead(sheet: D20Sheet, step: FoldResult) -> MomentumBurned | None:
    allowed = dc_of(step) is not None and not step.rules.paused and _could_burn(sheet, step)
    return MomentumBurned(character=step.effective.character, dc=dc_of(step)) if allowed else None


def _remarks(
    party: Mapping[str, float], rolls: list[FoldResult], supposed: bool
) -> Iterator[tuple[str, str]]:
    high, low, burnable = party[TIME_AT_MAXIMUM], party[TIME_LOW], party[BURN_OPEN]
    if high >= PINNED:
        yield f"Scores are pinned high: {high}% of rolls are made at the maximum.", "default_dc"
    if low >= PINNED:
        yield f"Scores are pinned low: {low}% of rolls are made with low momentum.", "default_dc"
    if max(high, low) < PINNED:
        yield f"Scores move freely: {high}% of rolls are made at the maximum, and {low}% low.", "margin"
    if burnable >= ALWAYS:
        yield f"A burn is nearly always open: on {burnable}% of rolls.", "burn_above_reset"
    elif burnable <= NEVER:
        yield f"A burn is hardly ever open: on {burnable}% of rolls.", "burn_from"
    else:
        yield f"A burn is open on {burnable}% of rolls.", "burn_from"
    spared = sum(step.ruling is not None and "exhaustion_spared" in step.ruling.reasons for step in rolls)
    if levels := int(party[EXHAUSTION]) - spared:
        caused, have = counted(levels, "level"), "would have" if supposed else "have"
        yield f"Losses at the lowest score {have} caused {caused} of exhaustion.", "default_dc"
    if spared:
        yield f"Imported rolls would have caused {counted(spared, 'level')} of exhaustion.", "default_dc"
    sources = _sources(rolls)
    estimated, usual, none = (round(100 * sources[each] / len(rolls)) for each in ("estimate", "usual", None))
    if estimated:
        yield f"{estimated}% of rolls rest on an estimate.", "estimate_dcs"
    if usual:
        yield f"{usual}% of rolls rest on the usual DC.", "default_dc"
    if none:
        yield f"{none}% of rolls have no DC, so {_without_dc(rolls[-1].rules)}.", "default_dc"


def _sources(rolls: list[FoldResult]) -> Counter[str | None]:
    """A typed d20 that the house rules ignore moves nothing, and no usual DC would change that."""
    made = (step for step in rolls if isinstance(step.effective.event, RollMade))
    return Counter(
        source
        for step in made
        if (source := dc_source(step)) or not (roll_in(step).bare and step.rules.bare_rolls == "ignore")
    )


def _without_dc(rules: D20Rules) -> str:
    mover = "only a natural 20 or 1" if rules.naturals == "always" else "nothing"
    return f"{mover} moves a score until the roll has a DC"


def _trials(rules: D20Rules, rolls: list[FoldResult]) -> Iterator[Trial]:
    """Other usual DCs, and none, if any roll would use one."""
    if not {"usual", None} & _sources(rolls).keys():
        return
    middle = USUAL_DC if rules.default_dc is None else rules.default_dc
    for dc in (middle - STEP, middle, middle + STEP, None):
        if dc != rules.default_dc:
            label = "Try no usual DC" if dc is None else f"Try {dc}"
            yield Trial(label, {"default_dc": dc}, partial(_result, dc, rules))


def _result(dc: int | None, rules: D20Rules, party: Mapping[str, float]) -> str:
    shares = f"with {party[TIME_AT_MAXIMUM]}% of rolls made at the maximum and {party[TIME_LOW]}% low"
    levels = int(party[EXHAUSTION])
    harm = f", and {counted(levels, 'level')} of exhaustion" if levels else ""
    scores = f"mean score would be {party[MEAN]:g}, {shares}{harm}."
    if dc is None:
        return f"With no usual DC, {_without_dc(rules)}. The {scores}"
    return f"With a usual DC of {dc}, the {scores}"


_MEASURES = (
    Measure(BURN_OPEN, _could_burn, share=True),
    Measure("Low-momentum failures", because("low_momentum")),
    Measure(EXHAUSTION, _exhausts),
)
CHECKUP = Checkup(_MEASURES, _remarks, _burn_instead, _trials)
