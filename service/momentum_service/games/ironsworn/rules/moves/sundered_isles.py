"""Sundered Isles' moves, by Shawn Tomkin (CC BY 4.0). Each pays as the one that it replaces."""

from momentum_service.games.ironsworn.rules.moves import starforged
from momentum_service.games.ironsworn.rules.moves.reward import Rewards

_REPLACED = (
    "exploration/undertake_an_expedition",
    "exploration/set_a_course",
    "combat/enter_the_fray",
    "suffer/withstand_damage",
    "recover/resupply",
    "recover/repair",
)

ACTIONS = {f"sundered_isles/{path}": starforged.ACTIONS[f"starforged/{path}"] for path in _REPLACED}
PROGRESS: dict[str, Rewards] = {}
