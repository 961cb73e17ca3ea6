"""The Group Roll module's card: a row for each token, which gives its name and no id."""

from msgspec.structs import replace

from momentum_adapters.foundry import flavor, markup
from momentum_adapters.foundry.card import Card
from momentum_adapters.foundry.dice import D20
from momentum_adapters.foundry.speakers import known_by_name
from momentum_adapters.foundry.values import whole, word
from momentum_adapters.readings import Reading

CARD_MARK = "grm-grid"


def read(card: Card) -> list[Reading]:
    grid, title = markup.parse(card.message.html, CARD_MARK), card.title()
    if reason := flavor.reason_in(title):
        return card.ignore(reason)
    kind, label = flavor.kind_in(title) or "check", card.label(title)
    rows = zip(grid.css(".grm-name-col"), grid.css(".dice-rolls"), grid.css(".grm-roll"), strict=False)
    tests: list[Reading] = []
    for index, (name, dice, result) in enumerate(rows):
        # The total may be drawn as a tick or a cross, but its parts are always in the tooltip.
        parts = [whole(part) for part in word(result.attributes.get("title")).split(" + ")]
        faces = [whole(face.text()) for face in dice.css("li.d20")]
        die = parts[0] or 0
        if None not in parts and die in faces and 1 <= die <= 20 and markup.text_of(name):
            d20 = D20(die, sum(filter(None, parts)), None)
            test = card.test(kind, d20, label=label, index=index)
            tests.append(replace(test, speaker=known_by_name(markup.text_of(name))))
    return tests or card.ignore()
