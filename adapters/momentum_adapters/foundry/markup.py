"""Dice that a card shows only as HTML."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from selectolax.lexbor import LexborHTMLParser, LexborNode

from momentum_adapters.foundry import flavor, formula
from momentum_adapters.foundry.dice import D20
from momentum_adapters.foundry.values import one_line, required, whole
from momentum_adapters.limits import MAX_MARKUP

_KEPT_D20 = "li.roll.d20:not(.discarded):not(.rerolled)"
_MOST_SHOWN = 20
_DEEPEST = 20  # elements around a die
_LARGEST_BONUS = 100
_TITLE_WITHIN = 3000  # characters from the start of a card
_TITLES = "h1, h2, h3, h4, header, [class*=title], [class*=header], .dice-flavor, .flavor-text, .item-name"
_DICE_BEGIN = re.compile(r"dice-(?:formula|result|tooltip|total)")
_FORMULA = re.compile(r"""dice-formula[^<>]{0,200}>((?:[^<]|<(?!/div)){0,500})""")
_BLOCKS = frozenset({"dice-result", "dice-roll"})
_NO_TEST = re.compile(r"discard|ignored|confirm|(?:^|[ -])damage-roll|roll-damage")  # in a class
_WORD = re.compile(r"(?<!\w)[^\W\d]{2}")


def parse(html: str, mark: str) -> LexborHTMLParser:
    """Only a stretch, from the tag with the mark: parsing time grows with the square of a page's depth."""
    found = html.find(mark)
    start = max(html.rfind("<", 0, found), 0)
    return LexborHTMLParser(html[start : start + MAX_MARKUP].encode(errors="replace") if found >= 0 else b"")


def first(html: str, css_class: str) -> LexborNode | None:
    return parse(html, css_class).css_first(f".{css_class}")


def shown_d20(block: LexborNode | None, total: LexborNode | None = None) -> D20 | None:
    """The kept die and the total in one of Foundry's own roll blocks."""
    if block is None:
        return None
    face = block.css_first(_KEPT_D20)
    total = total or block.css_first(".dice-total")
    if face is None or total is None or len(_kept_beside(face)) > 1:
        return None
    die = required(face.text(), "content: li.d20", 1, 20)
    # Modules draw the natural die or a badge inside the total, each in an element of its own.
    number = required(total.text(deep=False).strip() or _first_text(total), "content: .dice-total")
    drawn = text_of(block.css_first(".dice-formula"))
    if formula.adds_d20s(drawn):
        return None
    # A card that draws the die alone may still add a bonus to it.
    possible = drawn in ("1d20", "d20") or formula.can_give(drawn, die, number)
    return D20(die, number, None) if possible and abs(number - die) <= _LARGEST_BONUS else None


def shown_d20s(html: str) -> list[D20]:
    """Every kept d20 that a card draws. One roll block may have several results under one formula."""
    shown = []
    for block in parse(html, "dice-roll").css(".dice-roll")[:_MOST_SHOWN]:
        results = block.css(".dice-result")[:_MOST_SHOWN]
        if len(block.css(".dice-roll")) == 1:  # else it only wraps other blocks
            shown += [d20 for each in (results if results[1:] else [block]) if (d20 := shown_d20(each))]
    return shown


def drawn_throws(html: str) -> list[list[int]]:
    """The kept d20 faces of each roll that a card draws, unless it is drawn as a sum, damage or a spare."""
    blocks: dict[int, list[int]] = {}
    start = "<" if len(html) <= MAX_MARKUP else "dice-roll" if "dice-roll" in html else "d20"
    for face in parse(html, start).css(".d20:not(.rerolled)"):
        around = list(islice(_outwards(face), _DEEPEST))
        if any(_NO_TEST.search(_classes(node)) for node in around) or len(_kept_beside(face)) > 1:
            continue
        block = next((node for node in around if _BLOCKS.intersection(_classes(node).split())), face)
        if (number := whole(face.text())) and not formula.adds_d20s(
            text_of(block.css_first(".dice-formula"))
        ):
            blocks.setdefault(block.mem_id, []).append(number)
    return list(blocks.values())


def _outwards(node: LexborNode | None) -> Iterator[LexborNode]:
    while node is not None and node.tag != "body":
        yield node
        node = node.parent


def _classes(node: LexborNode) -> str:
    return node.attributes.get("class") or ""


def formula_in(html: str) -> str:
    """The first formula that a card draws, with whatever it writes after it."""
    found = _FORMULA.search(html)
    return flavor.heading(found[1].replace("<=", "≤")) if found else ""


def title(html: str) -> str:
    """The heading that a card has above its dice."""
    return _title(html[:_TITLE_WITHIN]) if "<" in html else ""


@lru_cache(maxsize=16)
def _title(html: str) -> str:
    above = _DICE_BEGIN.split(html, maxsplit=1)[0]
    lines = (flavor.heading(node.html) for node in parse(above, "<").css(_TITLES))
    return next(filter(_WORD.search, lines), "")


def _first_text(node: LexborNode) -> str:
    return next(filter(None, (child.text().strip() for child in node.iter())), "")


def text_of(node: LexborNode | None) -> str:
    return "" if node is None else one_line(node.text())


def _kept_beside(face: LexborNode) -> list[LexborNode]:
    return (face.parent or face).css(_KEPT_D20)
