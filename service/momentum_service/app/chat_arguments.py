"""The words after a chat command, and the characters and rolls that they name."""

import re
from collections import Counter

from momentum_service.app.permissions import characters_of
from momentum_service.ledger.campaign import Campaign
from momentum_service.protocol.cards import Who
from momentum_service.protocol.reading import quoted
from momentum_service.protocol.replies import Refusal
from momentum_service.views.audience import seen_name, seen_standings

NUMBER = re.compile(r"[+-]?[0-9]{1,6}")


class ChatArguments:
    def __init__(self, campaign: Campaign, words: list[str], player: Who | None, speaker: str | None) -> None:
        self.campaign = campaign
        self.words = words
        self.player = player  # none for the GM
        self.speaker = speaker

    def take_number(self, needed: str | None = None) -> int | None:
        """Takes the last or first word if it is a number, and not just part of a name like "Guard 2"."""
        if needed or not self.matches(self.words):
            for index in (-1, 0) if self.words else ():
                if NUMBER.fullmatch(self.words[index]):
                    return int(self.words.pop(index))
        if needed:
            raise Refusal("invalid", f"That needs a number, as in: {needed}")
        return None

    def take_character(self) -> str:
        """Takes a name from the start of the words, if one is there and leaves some."""
        for count in range(min(len(self.words) - 1, 8), 0, -1):
            if self.matches(self.words[:count]):
                name, self.words = self.words[:count], self.words[count:]
                return self.character(name)
        return self.character([])

    def matches(self, words: list[str]) -> list[str]:
        typed = " ".join(words).strip("\"'“”").casefold()
        if not typed:
            return []
        names = {who: _plain(self.name(who)) for who in self._known()}
        return (
            [who for who, label in self._labels().items() if typed == _plain(label) != names[who]]
            or [who for who, name in names.items() if typed in (name, who.casefold())]
            or [who for who, name in names.items() if name.startswith(typed)]
            or [who for who, name in names.items() if f" {typed}" in name]
        )

    def character(self, words: list[str] | None = None) -> str:
        """The character that the words name or, with none, the one that the sender must mean."""
        words = self.words if words is None else words
        found = self.matches(words) if words else self._obvious()
        if len(found) > 1 and self.player:
            own = characters_of(self.campaign, self.player)
            found = [who for who in found if who in own] or found
        if len(found) == 1:
            return found[0]
        labels = self._labels()
        choices = ", ".join(labels[who] for who in found or labels)
        if not choices:
            raise Refusal("invalid", "Nobody has momentum yet; it starts with a character's first roll.")
        if words and not found:
            raise Refusal("invalid", f"Nobody is called {quoted(' '.join(words))}. The party: {choices}.")
        raise Refusal("invalid", f"Which character do you mean: {choices}?")

    def roll(self, words: list[str] | None = None, npcs: bool = False) -> str:
        """The id of the entry at `#12`, of the named character's latest roll, or of the latest of all."""
        words = self.words if words is None else words
        if len(words) == 1 and words[0].startswith("#"):
            return self.campaign.log.find(words[0]).id
        character = self.character(words) if words else None
        for _, step in self.campaign.rolls_before():
            if character in (None, step.play.character) and (npcs or not step.play.npc):
                return step.play.entry
        raise Refusal("unknown_target", "There is no roll for that yet.")

    def name(self, character: str) -> str:
        return seen_name(self.campaign, character, gm=not self.player)

    def _known(self) -> list[str]:
        return list(seen_standings(self.campaign, gm=not self.player))

    def _labels(self) -> dict[str, str]:
        """Characters with one name are told apart as "Guard (1)" and "Guard (2)", in the party's order."""
        names = {who: self.name(who) for who in self._known()}
        bearers, seen = Counter(map(_plain, names.values())), Counter[str]()
        for who, name in names.items():
            if bearers[_plain(name)] > 1:
                seen[_plain(name)] += 1
                names[who] = f"{name} ({seen[_plain(name)]})"
        return names

    def _obvious(self) -> list[str]:
        known = self._known()
        own = [who for who in known if self.player and who in characters_of(self.campaign, self.player)]
        speaker = self.speaker and self.campaign.timeline.roster.who(self.speaker)
        if speaker in (own or known):
            return [speaker] if speaker else []
        return own or known


def _plain(name: str) -> str:
    return " ".join(name.split()).casefold()
