"""What one or more new entries did to a campaign."""

from typing import Any

from msgspec import Struct

from momentum_service.ledger.fold import CharacterStates
from momentum_service.ledger.ruleset import FoldResult
from momentum_service.ledger.timeline.roster import Roster
from momentum_service.protocol.cards import Notice


class Change(Struct):
    """How things stood before the entries. Compare it with the campaign to see what they changed."""

    first: int  # the position of the first new entry
    steps: dict[int, FoldResult | None]  # the former step of each older position that changed
    aimed_at: set[
        int
    ]  # the older positions that the entries corrected, without those ruled again as a result
    states: CharacterStates
    roster: Roster
    rules: Any
    wordings: dict[tuple[Notice, str], Notice] = {}  # each notice in another language

    def was_left_out(self, character: str) -> bool:
        """Whether the GM had kept this id out of the party, so that its sheet was not kept in step."""
        return self.roster.who(character) != character or self.roster.is_npc(character)

    def absorb(self, later: "Change") -> None:
        """Extends this change to cover the one that came straight after it."""
        self.steps = {p: step for p, step in later.steps.items() if p < self.first} | self.steps
        self.aimed_at |= {p for p in later.aimed_at if p < self.first}
