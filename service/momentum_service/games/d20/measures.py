"""What a what-if counts in the d20 game, and what it says of the counts."""

from collections import Counter
from collections.abc import Iterator, Mapping

from momentum_service.catalogue import say_count
from momentum_service.games.d20.groups import dc_of, dc_source
from momentum_service.games.d20.rules.events import MomentumBurned, RollMade
from momentum_service.games.d20.rules.rulings import why_no_burn
from momentum_service.games.d20.rules.sheet import D20Sheet
from momentum_service.ledger.ruleset import FoldResult
from momentum_service.views.display import TIME_AT_MAXIMUM, TIME_LOW, Checkup, Measure, because
from momentum_service.views.text import counted

BURN_OPEN, EXHAUSTION = "Burn open", "Levels of exhaustion"
PINNED, ALWAYS, NEVER = 30, 70, 10  # per cent of the party's rolls


def _could_burn(sheet: D20Sheet, step: FoldResult) -> bool:
    return why_no_burn(sheet, dc_of(step), step.rules) is None


def _exhausts(sheet: D20Sheet, step: FoldResult) -> bool:
    """Whether the rule gives a level for this roll, even if an import spared it."""
    return because("exhaustion")(sheet, step) or because("exhaustion_spared")(sheet, step)


def _burn_instead(sheet: D20Sheet, step: FoldResult) -> MomentumBurned | None:
    allowed = dc_of(step) is not None and not step.rules.paused and _could_burn(sheet, step)
    return MomentumBurned(character=step.effective.character, dc=dc_of(step)) if allowed else None


def _remarks(party: Mapping[str, float], rolls: list[FoldResult]) -> Iterator[tuple[str, str]]:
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
        caused = counted(levels, "level")
        yield f"Losses at the lowest score have caused {caused} of exhaustion.", "default_dc"
    if spared:
        yield f"Imported rolls would have caused {counted(spared, 'level')} of exhaustion.", "default_dc"
    sources = Counter(dc_source(step) for step in rolls if isinstance(step.effective.event, RollMade))
    estimated, usual, none = (round(100 * sources[each] / len(rolls)) for each in ("estimate", "usual", None))
    guesses = f"{estimated}% on an estimate and {usual}% on the usual DC"
    yield f"{estimated + usual}% of rolls rest on a guess: {guesses}.", "estimate_dcs"
    if none:
        yield f"{none}% of rolls have no DC at all, so only a natural 20 or 1 moves the score.", "default_dc"


_MEASURES = (
    Measure(BURN_OPEN, _could_burn, share=True),
    Measure(
        "Low-momentum failures",
        because("low_momentum"),
        tally=lambda count: say_count(
            "{count:,} low-momentum failure", "{count:,} low-momentum failures", count
        ),
    ),
    Measure(EXHAUSTION, _exhausts),
)
CHECKUP = Checkup(_MEASURES, _remarks, _burn_instead)
