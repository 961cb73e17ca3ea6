"""`campaign.party`: the characters, their names and their sheets."""

from collections.abc import Iterable
from typing import Any

from momentum_service.ledger.fold import CharacterStates, Fold, in_party
from momentum_service.ledger.ruleset import FoldResult
from momentum_service.protocol.events import (
    Entry,
    Personal,
    Rolled,
)
from momentum_service.protocol.rulings import Character


class Characters:
    def __init__(self, fold: Fold) -> None:
        self._fold, self._timeline, self._log = fold, fold.timeline, fold.timeline.log
        self._first_called: dict[str, tuple[int, str]] = {}  # by character: where, and what

    def add(self, entry: Entry) -> None:
        """Files the name that an entry gives its character in the open, if it is their first."""
        event = entry.event
        hidden = isinstance(event, Rolled) and (event.secret or event.npc)
        if isinstance(event, Personal) and event.called and not hidden:
            self._first_called.setdefault(event.character, (entry.position, event.called))

    def drop_after(self, position: int) -> None:
        self._first_called = {who: first for who, first in self._first_called.items() if first[0] <= position}

    def who(self, character: str) -> str:
        """The character that an id stands for, following `same_as`."""
        return self._timeline.roster.who(character)

    def name(self, character: str) -> str:
        character = self._timeline.roster.who(character)
        state = self._fold.states.get(character)
        return (
            self._timeline.roster.names.get(character)
            or (state and state.called)
            or self.once_called(character)
        )

    def once_called(self, character: str) -> str:
        """A tracked character's first name in the open, even if that entry is undone; or else their id."""
        if character not in self._first_called or self._timeline.roster.is_npc(character):
            return character
        position, called = self._first_called[character]
        is_gone = position in self._log.taken_back and character not in self._timeline.roster.real.values()
        return character if is_gone else called

    def name_in(self, step: FoldResult) -> str:
        """An NPC has no state, so its name comes from its roll."""
        name = self.name(step.effective.character)
        return (
            step.effective.npc and name == step.effective.character and step.effective.event.called
        ) or name

    def character(self, character: str) -> Character:
        return self._timeline.ruleset.character(
            character, self.name(character), self._fold.states[character].sheet
        )

    def characters(self) -> tuple[Character, ...]:
        """The party, without those who have retired."""
        return tuple(map(self.character, in_party(self._fold.states)))

    def is_retired(self, character: str) -> bool:
        state = self._fold.states.get(self.who(character))
        return bool(state and state.retired_by)

    def sheet(self, character: str) -> Any:
        if self._timeline.roster.is_npc(character):
            return None
        state = self._fold.states.get(self.who(character))
        return state.sheet if state else self._timeline.ruleset.new_sheet(self._fold.rules)

    def by_arrival(self, characters: Iterable[str]) -> list[str]:
        """Those that have had an entry in the open, in the order of their first ones."""
        return self._fold.by_arrival(characters)

    def states_at(self, position: int) -> CharacterStates:
        """Everyone's state just after an entry, by today's rulings."""
        return self._fold.states_at(position)
