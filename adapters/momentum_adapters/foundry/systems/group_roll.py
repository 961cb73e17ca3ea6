"""The Group Roll module's card: a row for each token, which gives its name and no id."""

from msgspec.structs import replace

from momentum_adapters.foundry import flavor, markup, privacy, reasons
from momentum_adapters.foundry.card import Card
from momentum_adapters.foundry.dice import D20
from momentum_adapters.foundry.shared_cards import may_roll_for
from momentum_adapters.foundry.speakers import actor_speaker, known_by_name
from momentum_adapters.foundry.values import whole, word
from momentum_adapters.readings import D20Test, Reading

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
        if None in parts or die not in faces or not 1 <= die <= 20:
            tests += card.ignore(reasons.IMPOSSIBLE) if any(faces) else []
        elif roller := markup.text_of(name):
            test = card.test(kind, D20(die, sum(filter(None, parts)), None), label=label, index=index)
            tests.append(_for_roller(card, test, roller))
    return tests or card.ignore()


def _for_roller(card: Card, test: D20Test, name: str) -> D20Test:
    """The test as made by the one actor that has this name, or whose token has. Otherwise it is an NPC's."""
    named = [actor for actor in card.actors.values() if name in (actor.get("name"), actor.get("tokenName"))]
    if len(named) != 1 or not may_roll_for(card, named[0]):
        return replace(test, speaker=known_by_name(name))
    speaker = actor_speaker(named[0], alias=name)
    return privacy.with_privacy(replace(test, speaker=speaker), card.message, named[0])
