"""`campaign.party`: the characters, their names and their sheets."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from msgspec.structs import replace

from momentum_service.ledger.fold import CharacterStates, Fold, in_party
from momentum_service.ledger.ruleset import CharacterState, FoldResult
from momentum_service.ledger.timeline.roster import Roster
from momentum_service.protocol.events import (
    Entry,
    Personal,
    Rolled,
)
from momentum_service.protocol.reading import comparable
from momentum_service.protocol.rulings import Character


def told_apart(given: dict[str, str]) -> dict[str, str]:
    """Characters with one name become "Guard (1)" and "Guard (2)", in the party's order."""
    alike = list(map(comparable, given.values()))
    if len(set(alike)) == len(alike):
        return given
    bearers: dict[str, list[str]] = {}
    for who, name in zip(given, alike, strict=True):
        bearers.setdefault(name, []).append(who)
    return given | {
        who: f"{given[who]} ({number})"
        for namesakes in bearers.values()
        if len(namesakes) > 1
        for number, who in enumerate(namesakes, 1)
    }


def in_the_open(state: CharacterState | None) -> CharacterState | None:
    """A character's state without what only held rolls have told of it, such as its name."""
    if state is None or not state.public:
        return None
    return _without_secret_name(state) if state.called_in_secret else state


def _without_secret_name(state: CharacterState) -> CharacterState:
    return replace(state, called=None, called_in_secret=False)


class KnownParty(NamedTuple):
    """The party's states as someone knows them, and the names that go with those."""

    states: CharacterStates
    labels: dict[str, str]


class Characters:
    def __init__(self, fold: Fold) -> None:
        self._fold, self._timeline, self._log = fold, fold.timeline, fold.timeline.log
        self._first_called: dict[str, tuple[int, str]] = {}  # by character: position and name, in the open
        self._ever_called: dict[str, tuple[int, str]] = {}  # the same, hidden rolls included
        self._known: dict[bool, KnownParty] = {}  # by `public`; every view of a change asks again
        self._known_of: CharacterStates | None = None

    def add(self, entry: Entry) -> None:
        """Remembers the first name that an entry gave its character, and the first given in the open."""
        event = entry.event
        hidden = isinstance(event, Rolled) and (event.secret or event.npc)
        if isinstance(event, Personal) and event.called:
            self._ever_called.setdefault(event.character, (entry.position, event.called))
            if not hidden:
                self._first_called.setdefault(event.character, (entry.position, event.called))

    def drop_after(self, position: int) -> None:
        self._first_called = {who: first for who, first in self._first_called.items() if first[0] <= position}
        self._ever_called = {who: first for who, first in self._ever_called.items() if first[0] <= position}

    def who(self, character: str) -> str:
        """The character that an id stands for, following `same_as`."""
        return self._timeline.roster.who(character)

    def name(self, character: str) -> str:
        """The name that the GM sees, told apart from any namesake's. It may give a held roll away."""
        return self.known(public=False).labels.get(self.who(character)) or self.plain_name(character)

    def known(self, public: bool) -> KnownParty:
        """The party as it stands, as the GM or with `public` as the whole table knows it."""
        states = self._fold.states
        if self._known_of is not states:
            self._known_of, self._known = states, {}
        if public not in self._known:
            known = self.in_the_open(states) if public else states
            self._known[public] = KnownParty(known, self.labels(known, self._timeline.roster))
        return self._known[public]

    def in_the_open(self, states: CharacterStates) -> CharacterStates:
        """What the table knows of these, in the order in which the characters were first seen in the open."""
        return {
            who: _without_secret_name(state) if state.called_in_secret else state
            for who in self.by_arrival(states)
            if (state := states[who]).public
        }

    def labels(self, states: CharacterStates, roster: Roster) -> dict[str, str]:
        """The names of the characters in `states`, with namesakes told apart."""
        return told_apart(
            {
                who: roster.names.get(who) or state.called or self.once_called(who)
                for who, state in states.items()
            }
        )

    def own_name(self, character: str) -> str:
        """For the GM: the name of this id itself, without following `same_as`. It may be an NPC's."""
        first = self._ever_called.get(character)
        return self._timeline.roster.names.get(character) or (first[1] if first else character)

    def plain_name(self, character: str) -> str:
        """As `name`, without the number that tells namesakes apart."""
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
        """The name of a step's character. An NPC that the GM has not named takes the name on its roll."""
        name = self.name(step.effective.character)
        return (
            step.effective.npc and name == step.effective.character and step.effective.event.called
        ) or name

    def character(self, character: str) -> Character:
        return self._timeline.ruleset.character(
            character, self.plain_name(character), self._fold.states[character].sheet
        )

    def characters(self) -> tuple[Character, ...]:
        """The party, without those who have retired."""
        return tuple(map(self.character, in_party(self._fold.states)))

    def is_retired(self, character: str) -> bool:
        state = self._fold.states.get(self.who(character))
        return bool(state and state.retired_by)

    def sheet(self, character: str) -> Any:
        """A character's present sheet: a fresh one for a newcomer, and None for an NPC."""
        if self._timeline.roster.is_npc(character):
            return None
        state = self._fold.states.get(self.who(character))
        return state.sheet if state else self._timeline.ruleset.new_sheet(self._fold.rules)

    def by_arrival(self, characters: Iterable[str]) -> list[str]:
        """Those of these characters who have had an entry in the open, in the order of their first ones."""
        return self._fold.by_arrival(characters)

    def states_at(self, position: int) -> CharacterStates:
        """Everyone's state just after an entry, by today's rulings."""
        return self._fold.states_at(position)
