"""Roll20's D&D 2024 sheet, whose card is HTML in the feed too."""

from momentum_adapters.readings import Reading
from momentum_adapters.roll20 import reasons
from momentum_adapters.roll20.dice import whole
from momentum_adapters.roll20.dom import tooltip_rolls
from momentum_adapters.roll20.markup import number_in, text_of
from momentum_adapters.roll20.message import Message
from momentum_adapters.roll20.sheets.common import chosen, no_test, tested, with_total
from momentum_adapters.roll20.words import Purpose, label_of, purpose_of


def read(message: Message) -> list[Reading] | None:
    card = message.card
    if message.template != "dnd-2024" or card is None:
        return None
    marked = card.css_first("[data-rollsubcategory]")
    category = (marked.attributes.get("data-rollsubcategory") or "") if marked else ""
    purpose = _purpose(category, text_of(card, ".header__title"))
    headline = card.css_first(".die__total--preferred") or card.css_first(".die__total, .total__value")
    total = number_in(headline.attributes.get("data-result") or headline.text()) if headline else None
    if total is None:
        return [message.ignored(reasons.TALK)]
    if purpose.ignored:
        return [message.ignored(purpose.ignored)]
    rolls = tooltip_rolls(card)
    tests = [roll for roll in rolls if roll.is_test]
    if (base := (message.named or {}).get("Base")) and base.d20s and len(tests) < 2:
        rolls, tests = [base], [base] if base.is_test else []
    if not tests:
        return [no_test(message, rolls)]
    roll, _ = chosen(
        tests[0],
        tests[1] if len(tests) > 1 else None,
        advantage=bool(card.css_first(".dnd-2024__header--Advantage")),
        disadvantage=bool(card.css_first(".dnd-2024__header--Disadvantage")),
    )
    roll = with_total(roll, whole(total))
    if not roll.is_test:
        return [no_test(message, [roll])]
    return [tested(message, roll, purpose, text_of(card, ".meta__character-name"))]


def _purpose(category: str, title: str) -> Purpose:
    """The category decides the kind, as a weapon or a spell may have any name."""
    by_category = purpose_of(category)
    if by_category.ignored or by_category.dc:
        return by_category
    if by_category.kind == "attack":
        return Purpose("attack", label_of(title))
    by_title = purpose_of(title)
    if by_category.kind == "save" and by_title.kind != "save":
        return purpose_of(f"{title} Save")
    return by_title
