"""What a what-if counts in the d20 game."""

from momentum_service.games.d20.rules.rulings import why_no_burn
from momentum_service.ledger.ruleset import FoldResult
from momentum_service.views.display import Measure


def _because(step: FoldResult, reason: str) -> bool:
    return step.ruling is not None and reason in step.ruling.reasons


MEASURES = (
    Measure("Burn open", lambda sheet, step: why_no_burn(sheet, None, step.rules) is None, share=True),
    Measure(
        "Low-momentum failures", lambda _, step: _because(step, "low_momentum"), noun="low-momentum failure"
    ),
    Measure("Levels of exhaustion", lambda _, step: _because(step, "exhaustion")),
)
