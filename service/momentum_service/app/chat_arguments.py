"""The words after a chat command, and the characters and rolls that they name."""

import re
from collections.abc import Callable
from typing import Any, overload

from msgspec import Struct

from momentum_service.app.permissions import characters_of
from momentum_service.catalogue import say, to_say
from momentum_service.ledger.campaign import Campaign
from momentum_service.protocol.cards import Who
from momentum_service.protocol.commands import Command
from momentum_service.protocol.replies import Refusal
from momentum_service.views import names
from momentum_service.views.audience import Gm, Players

NUMBER = re.compile(r"[+-]?[0-9]{1,6}")
NO_CHARACTER = to_say(
    "You have no character in the party yet. Make any roll from your character's sheet, then type this again."
)


class ChatArguments:
    """The words after a verb, to be taken one by one. Names are looked up among those the sender may know."""

    def __init__(
        self, campaign: Campaign, words: list[str], player: Who | None, speaker: str | None, now: int
    ) -> None:
        self.campaign = campaign
        self.words = words
        self.player = player  # none for the GM
        self.speaker = speaker
        self.now = now
        self.audience = Players(campaign, now) if player else Gm(campaign, now)

    @overload
    def take_number(self, needed: str) -> int: ...
    @overload
    def take_number(self) -> int | None: ...
    def take_number(self, needed: str | None = None) -> int | None:
        """Takes the last or first word if it is a number, and not just part of a name like "Guard 2"."""
        if needed or not self.matches(self.words):
            for index in (-1, 0) if self.words else ():
                if NUMBER.fullmatch(self.words[index]):
                    return int(self.words.pop(index))
        if needed:
            raise Refusal("invalid", say("That needs a number, as in: {example}", example=needed))
        return None

    def take_character(self) -> str:
        """Takes a name from the start of the words, if one is there and leaves some."""
        for count in range(min(len(self.words) - 1, 8), 0, -1):
            if self.matches(self.words[:count]):
                name, self.words = self.words[:count], self.words[count:]
                return self.character(name)
        return self.character([])

    def matches(self, words: list[str]) -> list[str]:
        return names.matching(self.audience, " ".join(words))

    def character(self, words: list[str] | None = None) -> str:
        """The character that the words name or, with none, the one that the sender must mean."""
        words = self.words if words is None else words
        found = self.matches(words) if words else self._obvious()
        if self.player and self.player.id and not words and not self._plays_any(self.player):
            raise Refusal("invalid", say(NO_CHARACTER))
        if len(found) > 1 and self.player:
            own = characters_of(self.campaign, self.player)
            found = [who for who in found if who in own] or found
        return names.only_one(self.audience, found, " ".join(words))

    def roll(self, words: list[str] | None = None, npcs: bool = False) -> str:
        """The id of the entry at `#12`, of the named character's latest roll, or of the latest of all."""
        words = self.words if words is None else words
        if len(words) == 1 and words[0].startswith("#"):
            return self.campaign.find(words[0]).id
        character = self.character(words) if words else None
        for _, step in self.campaign.rolls.before():
            if character in (None, step.effective.character) and (npcs or not step.effective.npc):
                return step.effective.entry
        raise Refusal("unknown_target", say("There is no roll for that yet."))

    def _plays_any(self, player: Who) -> bool:
        return not characters_of(self.campaign, player).isdisjoint(self.audience.states())

    def _obvious(self) -> list[str]:
        known = list(self.audience.party())
        own = [who for who in known if self.player and who in characters_of(self.campaign, self.player)]
        speaker = self.speaker and self.campaign.party.who(self.speaker)
        if speaker in (own or known):
            return [speaker] if speaker else []
        if speaker and not own and self.campaign.party.is_retired(speaker):
            return [speaker]  # to be refused, and not taken for whoever is left
        return own or known


class ChatCommand(Struct, frozen=True):
    usage: str  # its line in `help`, marked with `to_say`
    parse: Callable[[ChatArguments], Command | str]  # words are an answer for the sender alone
    for_players: bool = False
    is_free_text: bool = False  # its words are taken as they are, so "because" starts no reason
    offered: Callable[[Any], bool] = lambda rules: True  # whether `help` lists it under these house rules
