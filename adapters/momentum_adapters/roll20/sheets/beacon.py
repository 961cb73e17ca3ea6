"""A sheet built on Beacon that has no file here. Each draws its own HTML, most after Roll20's example."""

import re

from msgspec.structs import replace
from selectolax.lexbor import LexborNode

from momentum_adapters.readings import Reading
from momentum_adapters.roll20 import reasons
from momentum_adapters.roll20.dice import Roll, whole
from momentum_adapters.roll20.dom import tooltip_rolls
from momentum_adapters.roll20.markup import number_in, text_of
from momentum_adapters.roll20.message import Message, squeezed
from momentum_adapters.roll20.sheets.common import no_test, tested, with_total
from momentum_adapters.roll20.words import hinted

_CHARACTER = '[class*="character-name"], [class*="charname"], [class*="characterName"]'
_TITLE = '.header__title, [class$="title"]:not([class*="subtitle"]), h1, h2, h3, h4'
_TOTAL = '[class*="total"]'
_ONE_D20 = re.compile(r"(?:^|\[)1?d20\]?$", re.I)


def read(message: Message) -> list[Reading] | None:
    card = message.card
    if message.named is None or card is None:
        return None
    if not message.text:
        return [message.ignored(reasons.NOT_POSTED)]
    rolls = list(message.named.items()) or [("", roll) for roll in tooltip_rolls(card)]
    tests = [(name, roll) for name, roll in rolls if roll.is_test]
    total = _total(card)
    if len(tests) != 1 and total is not None and (die := _drawn_die(card)):
        tests = [("", Roll(formula="", total=die, d20s=(die,)))]
    if not tests:
        return [no_test(message, [roll for _, roll in rolls])]
    (name, roll), *rest = tests
    # With a second d20, the card's total may be either's.
    other = rest[0][1] if rest and rest[0][1].repeats(roll) else None
    if other and total is not None and total not in (roll.total, other.total):
        return [message.ignored(reasons.UNREAD)]
    if other and total is not None:
        roll, other = roll if total == roll.total else other, None
    elif total is not None:
        roll = with_total(roll, total)
    if not roll.is_test:
        return [no_test(message, [roll])]
    character = text_of(card, _CHARACTER)
    title = text_of(card, _TITLE) or next((line for line in message.lines if line != character), "")
    subtitle = text_of(card, '[class*="subtitle"]')
    purpose = hinted(title, f"{subtitle} {name}")
    if purpose.kind == "check" and (named := hinted(name, "")).known and not purpose.known:
        purpose = replace(named, ignored=purpose.ignored)
    return [tested(message, roll, purpose, character, other=other, beside=(title, subtitle))]


def _total(card: LexborNode) -> int | None:
    """The first element that is named for a total and holds only a number."""
    texts = (squeezed(node.text()) for node in card.css(_TOTAL))
    return next((int(text) for text in texts if re.fullmatch(r"-?[0-9]{1,9}", text)), None)


def _drawn_die(card: LexborNode) -> int | None:
    """Many sheets post their card apart from its dice, so that only its breakdown has the d20."""
    faces = [node.text() for node in card.css('[class*="d20-result--kept"]')] or [
        text_of(part, ".component__value")
        for part in card.css(".roll__component")
        if _ONE_D20.search(text_of(part, ".component__label"))
    ]
    die = whole(number_in(faces[0])) if len(faces) == 1 else 0
    return die if 1 <= die <= 20 else None
