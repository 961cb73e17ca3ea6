"""What a what-if counts in Ironsworn."""

from momentum_service.ledger.ruleset import FoldResult
from momentum_service.views.display import Measure


def _ended(step: FoldResult, outcome: str) -> bool:
    return step.ruling is not None and step.ruling.outcome == outcome


def _because(step: FoldResult, reason: str) -> bool:
    return step.ruling is not None and reason in step.ruling.reasons


MEASURES = (
    Measure("Strong hits", lambda _, step: _ended(step, "strong_hit"), share=True),
    Measure("Misses", lambda _, step: _ended(step, "miss"), share=True),
    Measure("Cancelled action dice", lambda _, step: _because(step, "cancelled")),
    Measure("Setbacks", lambda _, step: _because(step, "setback")),
)
