"""What a what-if counts in Ironsworn."""

from momentum_service.ledger.ruleset import FoldResult
from momentum_service.views.display import Measure, because


def _ended(step: FoldResult, outcome: str) -> bool:
    return step.ruling is not None and step.ruling.outcome == outcome


MEASURES = (
    Measure("Strong hits", lambda _, step: _ended(step, "strong_hit"), share=True),
    Measure("Misses", lambda _, step: _ended(step, "miss"), share=True),
    Measure("Cancelled action dice", because("cancelled")),
    Measure("Setbacks", because("setback")),
)
