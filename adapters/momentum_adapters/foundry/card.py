"""A message with its rolls and its actor: what a system's reader works on."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from momentum_adapters.foundry import flavor, markup
from momentum_adapters.foundry.dice import D20, kept_d20, why_no_test
from momentum_adapters.foundry.message import Message
from momentum_adapters.foundry.speakers import speaker_of
from momentum_adapters.foundry.values import Json, dig, one_line
from momentum_adapters.readings import D20Test, Ignored, Kind, Reading, Verdict


class Card(Struct, frozen=True):
    message: Message
    rolls: list[Json]
    actor: Json | None
    actors: Mapping[str, Json] = {}  # others that the card names, by their own id or their token's
    system: str = ""

    def flag(self, *keys: str) -> Any:
        return dig(self.message.flags, *keys)

    def heading(self) -> str:
        return flavor.heading(self.message.flavor)

    def title(self) -> str:
        """The heading inside the card, which many sheets give in place of a flavor."""
        return markup.title(self.message.html)

    def label(self, text: str | None = None) -> str | None:
        names = (
            one_line(dig(self.actor, "name")),
            one_line(self.message.speaker and self.message.speaker.alias),
        )
        return flavor.label_from(
            self.heading() if text is None else text, *sorted(names, key=len, reverse=True)
        )

    def stated(self, *keys: str) -> Any:
        """A flag, whichever system or module set it."""
        found = (dig(flags, *keys) for flags in (self.message.flags or {}).values())
        return next(filter(None, found), None)

    def first_d20(self) -> tuple[Json, D20] | None:
        return next(((roll, d20) for roll in self.rolls if (d20 := kept_d20(roll))), None)

    def ignore(self, reason: str | None = None) -> list[Reading]:
        return [Ignored(self.message.entry_id(), reason or why_no_test(self.rolls))]

    def test(
        self,
        kind: Kind,
        d20: D20,
        *,
        label: str | None,
        dc: int | None = None,
        verdict: Verdict | None = None,
        bare: bool = False,
        index: int = 0,
        replaces_total: int | None = None,
    ) -> D20Test:
        message = self.message
        return D20Test(
            id=message.entry_id(index),
            speaker=speaker_of(message, self.actor, bare=bare),
            label=label,
            made_at=message.made_at,
            version=message.version,
            kind=kind,
            die=d20.die,
            total=d20.total,
            dc=dc,
            verdict=verdict,
            bare=bare,
            replaces_total=replaces_total,
        )
