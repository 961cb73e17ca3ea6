"""What one or more new entries did to a campaign."""

from typing import Any

from msgspec import Struct

from momentum_service.ledger.fold import CharacterStates
from momentum_service.ledger.roster import Roster
from momentum_service.ledger.ruleset import FoldResult


class Change(Struct):
    """Holds how things were; the campaign has how they are."""

    first: int  # the position of the first new entry
    steps: dict[int, FoldResult | None]  # of each older position that changed
    aimed_at: set[int]  # the older positions that the entries were about, unlike those that merely followed
    states: CharacterStates
    roster: Roster
    rules: Any

    def absorb(self, later: "Change") -> None:
        self.steps = {p: step for p, step in later.steps.items() if p < self.first} | self.steps
        self.aimed_at |= {p for p in later.aimed_at if p < self.first}
