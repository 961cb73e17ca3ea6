"""The d20s that a message attaches or holds inline, each with what is said of it alone."""

import re
from typing import NamedTuple

from momentum_adapters.foundry import flavor, inline, reasons
from momentum_adapters.foundry.card import Card
from momentum_adapters.foundry.dice import D20, kept_d20
from momentum_adapters.foundry.values import Json, dig, items, word
from momentum_adapters.limits import MAX_LABEL
from momentum_adapters.readings import Kind

_WORD_BREAK = re.compile(r"[-_.]|(?<=[a-z])(?=[A-Z])")
_MARKED_AS = re.compile(r"(?:\w+\.)?is([A-Z]\w*)Roll")  # an option such as `isAttackRoll`
_TABLE_DIE = re.compile(r"\b(?:crit(?:ical)?|fumble|mishap)s?\b", re.I)


class Throw(NamedTuple):
    roll: Json  # empty for dice that are only drawn
    d20: D20
    purpose: str = ""  # the system's own names for it, as words
    caption: str = ""  # what the message says of this roll alone
    against: str = ""  # the words after it that name its target

    def kind(self) -> Kind | None:
        return flavor.kind_in(self.purpose) or flavor.kind_in(self.caption)

    def reason(self, *, follows: bool) -> str | None:
        """Why it is no test. A d20 that `follows` a test and is called a critical is thrown on a table."""
        if reason := flavor.reason_in(self.purpose) or flavor.reason_in(self.caption):
            return reason
        said = f"{self.purpose} {self.caption}" if follows else self.purpose
        return reasons.TABLE if _TABLE_DIE.search(said) and not self.kind() else None


def attached(card: Card) -> list[Throw]:
    """Level Up describes its rolls in a list beside them."""
    described = dict(enumerate(items(dig(card.message.system, "rollData"))))
    throws: list[Throw] = []
    for index, roll in enumerate(card.rolls):
        if (d20 := kept_d20(roll)) and not (throws and _repeats(roll, d20, throws[-1])):
            purpose = f"{purpose_of(roll)} {as_words(dig(described.get(index), 'type'))}"
            caption = dig(roll, "options", "flavor") or dig(described.get(index), "label")
            throws.append(Throw(roll, d20, purpose, flavor.heading(word(caption))))
    return throws


def linked(links: list[inline.Inline]) -> list[Throw]:
    return [
        Throw(link.roll, d20, purpose_of(link.roll), link.caption, link.against)
        for link in links
        if (d20 := kept_d20(link.roll))
    ]


def purpose_of(roll: Json) -> str:
    options = roll.get("options")
    groups = [options, *options.values()] if isinstance(options, dict) else []
    marks = (
        marked[1]
        for group in groups
        if isinstance(group, dict)
        for key, value in group.items()
        if value is True and (marked := _MARKED_AS.fullmatch(key))
    )
    stated = (dig(options, key) for key in ("type", "rollType", "title"))
    return as_words(*stated, *marks, word(roll.get("class")).removesuffix("Roll"))


def as_words(*names: object) -> str:
    """A system's own names for a roll, such as "SavingThrow" and "ability-save"."""
    return " ".join(_WORD_BREAK.sub(" ", name[:MAX_LABEL]) for name in names if isinstance(name, str))


def _repeats(roll: Json, d20: D20, before: Throw) -> bool:
    """Modules show a bonus that was added afterwards as the same dice again, with more terms."""
    terms, earlier = items(roll.get("terms")), items(before.roll.get("terms"))
    extends = len(terms) > len(earlier) and word(roll.get("formula")).startswith(
        word(before.roll.get("formula"))
    )
    return extends and d20.die == before.d20.die
