"""Beyond20, which rolls from D&D Beyond's sheets. Each d20 is a roll of its own, with a cell on the card."""

import re

from msgspec.structs import replace

from momentum_adapters.foundry import flavor, markup
from momentum_adapters.foundry.card import Card
from momentum_adapters.foundry.dice import kept_d20, unbundled
from momentum_adapters.readings import Dice, Kind, Reading

CARD_MARK = "beyond20-message"
_BONUS = re.compile(r"\([+-]?\d.*\)$")  # a check's or a save's title ends in one: "Athletics (+5)"


def read(card: Card) -> list[Reading]:
    html = card.message.html
    title = markup.text_of(markup.parse(html, CARD_MARK).css_first(".beyond20-title, summary"))
    cells = markup.parse(html, "beyond20-roll-cells").css(".beyond20-roll-cell")
    # Only an item or a spell has a description or damage, and its name says nothing of the roll.
    of_item = "<summary" in html or "beyond20-roll-damage" in html or "beyond20-button-roll-damages" in html
    if not of_item and (reason := flavor.reason_in(title)):
        return card.ignore(reason)
    rolls = [member for roll in card.rolls for member in unbundled(roll)]
    thrown = [
        kept_d20(rolls[index])
        if index < len(rolls)
        else markup.shown_d20(cell, cell.css_first(".beyond20-roll-value"))
        for index, cell in enumerate(cells)
        if not cell.css_first(".beyond20-roll-detail-discarded")
    ]
    if not thrown or not (d20 := thrown[0]):
        return card.ignore()
    kind: Kind | None = "attack" if of_item else flavor.kind_in(title)
    test = card.test(kind or "check", d20, label=card.label(title), bare=not (kind or _BONUS.search(title)))
    spare = thrown[1] if thrown[1:] else None
    return [replace(test, other=Dice(spare.die, spare.total)) if spare else test]
