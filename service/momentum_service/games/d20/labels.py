"""Whether two labels name the same check or save, however each was typed."""

import re

from msgspec import Struct

from momentum_service.app.typed_terms import in_english
from momentum_service.games.d20.rules.commands import Kind
from momentum_service.games.d20.usual_tests import USUAL_TESTS
from momentum_service.ledger.campaign import Campaign

_KINDS: dict[str, Kind] = {"attack": "attack", "save": "save", "saving": "save", "check": "check"}
_FILLERS = (*_KINDS, "throw", "roll", "skill", "ability", "a", "an", "the")
_ABILITIES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
# An ability comes last, since "Wisdom (Perception)" is Perception.
_NAMES = (*(name for name in USUAL_TESTS if name not in (*_KINDS, *_ABILITIES)), *_ABILITIES)
_OR = re.compile(r"[/,]| (?:or|o|ou|oder|или) ", re.IGNORECASE)


class Test(Struct, frozen=True):
    """What a label says is rolled."""

    subject: str  # such as "perception"; empty if it says none
    kind: Kind | None

    def fits_kind(self, other: "Test") -> bool:
        return None in (self.kind, other.kind) or self.kind == other.kind

    def matches(self, other: "Test") -> bool:
        return bool(self.subject) and self.subject == other.subject and self.fits_kind(other)


def named_test(campaign: Campaign, label: str | None, kind: Kind | None = None) -> Test:
    """The test that a label names, in English or the table's language. A given `kind` outranks its own."""
    words = re.findall(r"[^\W\d]+", in_english(campaign, label or "", USUAL_TESTS).casefold())
    kind = kind or next((_KINDS[word] for word in words if word in _KINDS), None)
    subject = " ".join(word for word in words if word not in _FILLERS)
    named = (name for name in _NAMES if name != "death" and f" {name} " in f" {subject} ")
    begun = (name for name in (*_ABILITIES, *_NAMES) if len(subject) >= 3 and name.startswith(subject))
    return Test(next(named, None) or next(begun, subject), kind)


def named_tests(campaign: Campaign, label: str) -> list[Test]:
    """Each test that a label gives a choice of. In "Str or Dex save", both are saves."""
    tests = [named_test(campaign, part) for part in _OR.split(label)]
    kind = next((test.kind for test in tests if test.kind), None)
    return [Test(test.subject, test.kind or kind) for test in tests]
