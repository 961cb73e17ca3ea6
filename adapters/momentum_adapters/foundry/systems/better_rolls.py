"""Better Rolls and its successor Ready Set Roll: dnd5e modules that may throw a spare d20 with each test."""

from contextlib import suppress
from typing import Any, NamedTuple

from msgspec.structs import replace

from momentum_adapters import json_text
from momentum_adapters.foundry import flavor, formula, markup, reasons
from momentum_adapters.foundry.card import Card
from momentum_adapters.foundry.dice import D20, active_d20s, stored_roll
from momentum_adapters.foundry.values import Json, dc, dig, items, one_line, required, word
from momentum_adapters.limits import MAX_ROLLS
from momentum_adapters.readings import Dice, Kind, Reading

CARD_MARKS = ("red-dual", "rsr-dual")
_MOST_COLUMNS = 4
_KINDS: dict[str, Kind] = {
    **{"attack": "attack", "save": "save", "death": "save"},
    **{"check": "check", "skill": "check", "tool": "check"},
}


class _Row(NamedTuple):
    """One test on a card."""

    purpose: str
    thrown: list[D20]  # the die that counts, then any spares
    formula: Any = None
    dc: int | None = None


def read(card: Card) -> list[Reading] | None:
    """None unless this is a card with a test, from Better Rolls or from Ready Set Roll before version 3."""
    flags = card.message.flags or {}
    if not ("betterrolls5e" in flags or "rsr5e" in flags or any(m in card.message.html for m in CARD_MARKS)):
        return None
    title, rows = _better_rolls_data(card)
    if not rows:
        title, rows = _ready_set_roll_data(card)
    rows = [row for row in rows or _drawn(card) if row.thrown]
    if not rows:
        return None
    if not all(formula.can_give(row.formula, *row.thrown[0][:2]) for row in rows):
        return card.ignore(reasons.IMPOSSIBLE)
    title = title or markup.text_of(markup.first(card.message.html, "item-name"))
    if not any(row.purpose == "attack" for row in rows) and flavor.reason_in(title) == reasons.INITIATIVE:
        return card.ignore(reasons.INITIATIVE)
    return [_test(card, title, row, index) for index, row in enumerate(rows)]


def _test(card: Card, title: str, row: _Row, index: int) -> Reading:
    d20, *spares = row.thrown
    kind = _KINDS.get(row.purpose) or flavor.kind_in(title) or "check"
    label = "Death save" if row.purpose == "death" else card.label(title)
    test = card.test(kind, d20, label=label, dc=row.dc, index=index)
    return replace(test, other=Dice(spares[0].die, spares[0].total)) if spares else test


def _better_rolls_data(card: Card) -> tuple[str, list[_Row]]:
    entries = items(card.flag("betterrolls5e", "entries"))[:MAX_ROLLS]
    title = next((dig(entry, "title") for entry in entries if dig(entry, "type") == "header"), None)
    rows = []
    for entry in entries:
        if dig(entry, "type") == "multiroll":
            thrown = [
                D20(faces[0], required(column.get("total"), "flags.betterrolls5e.entries.total"), None)
                for column in items(entry.get("entries"))
                if not dig(column, "ignored")
                and len(faces := active_d20s(stored_roll(dig(column, "roll")))) == 1
            ]
            rows.append(_Row(word(entry.get("rollType")), thrown, entry.get("formula")))
    return one_line(title), rows


def _ready_set_roll_data(card: Card) -> tuple[str, list[_Row]]:
    title, rows = "", []
    for field in items(card.flag("rsr5e", "fields"))[:MAX_ROLLS]:
        with suppress(ValueError):
            field = json_text.decode(field, object) if isinstance(field, str) else field
        name, data = field if len(items(field)) == 2 else (None, None)
        if name == "header":
            title = one_line(dig(data, "title"))
        elif name in ("attack", "check") and (faces := active_d20s(roll := stored_roll(dig(data, "roll")))):
            # The spare die and later advantage change the dice, and leave the roll's total as it was.
            terms = formula.sum_of(roll.get("terms"))
            bonus = (
                required(roll.get("total"), "rolls.total") - faces[0] if terms is None else terms - sum(faces)
            )
            thrown = [D20(face, face + bonus, None) for face in faces]
            target = dc(dig(roll, "options", "targetValue"))
            rows.append(_Row(word(dig(data, "rollType")) or name, thrown, dc=target))
    return title, rows


def _drawn(card: Card) -> list[_Row]:
    """Early versions have their dice in the HTML alone: a column for each d20, and one total under each."""
    html = card.message.html
    mark = next((mark for mark in CARD_MARKS if mark in html), None)
    rows: list[_Row] = []
    for block in markup.parse(html, mark).css(f".{mark}") if mark else ():
        purpose = word(block.attributes.get("data-type"))
        # With no type, only the first block is known not to be damage.
        if purpose not in _KINDS and (purpose or rows):
            continue
        columns = zip(
            block.css(".dice-row-item.tooltip")[:_MOST_COLUMNS], block.css(".dice-total"), strict=False
        )
        thrown = [
            d20
            for column, total in columns
            if not total.css_matches(".ignored") and (d20 := markup.shown_d20(column, total))
        ]
        purpose = purpose or ("attack" if "data-item-id" in html else "")
        rows.append(_Row(purpose, thrown, markup.text_of(block.css_first(".dice-formula"))))
    return rows


def is_moved(card: Card) -> bool:
    """Ready Set Roll moves an attack made through the dialog onto the item's card, and deletes the first."""
    return card.message.flavor == "vanilla" and card.flag("rsr5e") is not None


def dual_roll(card: Card) -> tuple[Json, D20] | None:
    """Ready Set Roll 3 puts the spare dice in the roll itself, and in its total. The first one counts."""
    if not card.flag("rsr5e", "dual"):
        return None
    for roll in card.rolls:
        if roll.get("class") == "D20Roll" and (faces := active_d20s(roll)):
            return roll, D20(faces[0], required(roll.get("total"), "rolls.total") - sum(faces[1:]), None)
    return None
