"""Who is who. A description holds for the whole timeline, earlier entries included."""

from collections.abc import Iterable

from msgspec import UNSET

from momentum_service.protocol.events import CharacterDescribed


class Roster:
    """Names, tracking, players and `same_as` links, by character id.

    A roster never changes. To add descriptions, make a new one with the old one as `onto`.
    """

    def __init__(self, descriptions: Iterable[CharacterDescribed] = (), onto: "Roster | None" = None) -> None:
        self.names: dict[str, str] = dict(onto.names) if onto else {}
        self.tracked: dict[str, bool] = dict(onto.tracked) if onto else {}
        self.players: dict[str, tuple[str, ...]] = dict(onto.players) if onto else {}
        self._links: dict[str, str | None] = dict(onto._links) if onto else {}
        for said in descriptions:
            if said.name is not UNSET:
                self.names[said.character] = said.name
            if said.tracked is not UNSET:
                self.tracked[said.character] = said.tracked
            if said.players is not UNSET:
                self.players[said.character] = said.players
            if said.same_as is not UNSET:
                self._links[said.character] = said.same_as
                if said.npcs and said.same_as:
                    self.tracked = {said.character: False, said.same_as: False} | self.tracked
        self.cycle: list[str] = []
        self.real = {alias: self._follow(alias) for alias, link in self._links.items() if link is not None}

    def _follow(self, alias: str) -> str:
        """The id at the end of an alias's links. If they loop, sets `cycle` and returns the alias."""
        chain = [alias]
        while (link := self._links.get(chain[-1])) is not None:
            if link in chain:
                self.cycle = [*chain[chain.index(link) :], link]
                return alias
            chain.append(link)
        return chain[-1]

    def differing(self, other: "Roster") -> set[str]:
        """The ids for which `who` or `is_npc` may differ between this roster and the other."""
        found = {who for who, _ in self.tracked.items() ^ other.tracked.items()}
        aliases = {alias for alias, real in self.real.items() if real in found}
        return found | aliases | {alias for alias, _ in self.real.items() ^ other.real.items()}

    def who(self, character: str) -> str:
        """The character that an id stands for, following `same_as`."""
        return self.real.get(character, character)

    def is_npc(self, character: str, said_so: bool = False) -> bool:
        """Whether a character is untracked. `said_so` is the roll's own claim, which a description overrides.

        An alias is tracked if the character that it stands for is.
        """
        real = self.real.get(character)
        if real is not None:
            return not self.tracked.get(real, True)
        return not self.tracked.get(character, not said_so)
