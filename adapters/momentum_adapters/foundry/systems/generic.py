"""Any system's d20, and the rolls that a known system's sheets did not make."""

import re

from msgspec.structs import replace

from momentum_adapters.foundry import flavor, inline, markup, reasons, statuses
from momentum_adapters.foundry.card import Card
from momentum_adapters.foundry.dice import is_odd_handful, sizes_in
from momentum_adapters.foundry.roll_under import is_roll_under
from momentum_adapters.foundry.throws import Throw, as_words, attached, linked, purpose_of
from momentum_adapters.foundry.values import Json, dc, dig, word
from momentum_adapters.readings import USUAL_CONDITIONS, ActorState, D20Test, Kind, Reading, Speaker
from momentum_adapters.target_words import target_in

_CLAUSE = re.compile("[,;|]")
_CORE_ROLL = '<div class="dice-roll"'
_ITEM_CARD = re.compile(r"""class=["'][^"'<>]{0,200}(?:card|description)""")


def read(card: Card, kind: Kind | None = None) -> list[Reading]:
    """In a system that we don't know, any heading on a character's roll is taken to be its sheet's."""
    of_actor = bool(card.message.speaker and card.message.speaker.actor)
    return unflagged(card, kind=kind, from_sheet=of_actor)


def unflagged(card: Card, *, kind: Kind | None = None, from_sheet: bool = False) -> list[Reading]:
    """`kind` is the system's own word, where it gave one."""
    rolls, throws = card.rolls, attached(card)
    if rolls and "damage" in word(rolls[0].get("class")).lower():
        throws = [throw for throw in throws if flavor.kind_in(throw.purpose)]
        if not throws:
            return card.ignore(reasons.DAMAGE)
    if not throws and not any(map(sizes_in, rolls)):
        links = inline.rolls_in(card.message.html)
        rolls = [link.roll for link in links]
        throws = _inline(card, links) or _drawn(card, kind, from_sheet)
    if not throws:
        purpose = card.rolls and f"{purpose_of(card.rolls[0])} {_card_purpose(card)}"
        return card.ignore(
            (flavor.reason_in(purpose) or flavor.reason_in(card.heading())) if purpose else None
        )

    odd = is_odd_handful({size for roll in rolls for size in sizes_in(roll)})
    found = [_test(card, throw, index, kind, from_sheet, odd) for index, throw in enumerate(throws)]
    tests = [test for test in found if isinstance(test, D20Test)]
    if not tests:
        return card.ignore(str(found[0]))
    # A card's further d20s may be spares or other people's, unless they are attacks or say what they are.
    typed = not card.rolls or "<" not in card.message.html or card.message.html.startswith(_CORE_ROLL)
    first, *later = tests
    named = {card.message.entry_id(i) for i, throw in enumerate(throws) if throw.kind()}
    return [first, *(test for test in later if typed or test.kind == "attack" or test.id in named)]


def _inline(card: Card, links: list[inline.Inline]) -> list[Throw]:
    """A d20 in an item's text, or in a list of damage rolls, counts only if it is called a test."""
    throws = linked(links)
    if not throws:
        return []
    in_talk = not _ITEM_CARD.search(card.message.html)
    leads = sizes_in(links[0].roll) <= {4, 20}  # an attack before its damage, perhaps blessed
    return [
        throw
        for throw in throws
        if throw.kind()
        or (in_talk and (len(throws) == len(links) or (leads and throw.roll is links[0].roll)))
    ]


def _drawn(card: Card, kind: Kind | None, from_sheet: bool) -> list[Throw]:
    """Some cards draw their rolls and attach none. Several, unless attacks, may be several people's."""
    if "d20" not in card.message.html or not (card.message.speaker and card.message.speaker.actor):
        return []
    shown = markup.shown_d20s(card.message.html)
    attacks = (kind or flavor.kind_in(card.heading() or card.title())) == "attack"
    return [Throw({}, d20) for d20 in shown] if attacks or (from_sheet and len(shown) == 1) else []


def _test(
    card: Card, throw: Throw, index: int, kind: Kind | None, from_sheet: bool, odd: bool
) -> D20Test | str:
    """The test, or the reason why it is none."""
    roll, d20, purpose, caption, _ = throw
    if reason := throw.reason(follows=index > 0):
        return reason
    if _card_purpose(card).lower().split()[:1] in (
        ["crit"],
        ["fumble"],
    ):  # DCC's, thrown from a card's button
        return reasons.TABLE
    if "generic" in purpose.split():  # an item's own formula, whatever the item is called
        return card.test("check", d20, label=card.label(caption or None), bare=True, index=index)
    heading = card.heading() or card.title()
    # From the most exact to the least. An attack or a save stays one, whatever its item is called.
    for text in (purpose, caption, _card_purpose(card), card.heading(), card.title()):
        if kind in ("attack", "save") and text in (card.heading(), card.title()):
            break
        if reason := flavor.reason_in(text):
            return reason
        kind = kind or flavor.kind_in(text)
    if odd and not throw.kind():
        return reasons.ODD_DICE
    target = (
        roll_dc(roll)
        or dc(dig(d20.options, "target"))
        or dc(card.stated("rollConfig", "mainRoll", "dc"))
        or _target_beside(throw, kind or "check")
    )
    of_sheet = "d20" in word(roll.get("class")).lower() or (from_sheet and (heading or caption))
    # A typed message's heading is its first roll's, and an inline roll's is the text before it.
    label = card.label(caption if caption and (index or not card.rolls) else heading or caption)
    test = card.test(
        kind or "check", d20, label=label, dc=target, bare=not (kind or target or of_sheet), index=index
    )
    if is_roll_under(card, roll, d20, test):
        return reasons.ROLL_UNDER
    rerolls = card.stated("rollConfig", "mainRoll", "reroll") or dig(roll, "options", "isReroll")
    return replace(test, replaces_latest=True) if rerolls is True else test


def _target_beside(throw: Throw, kind: Kind) -> int | None:
    """A caption may begin with the words that follow the roll before it."""
    before = _CLAUSE.split(throw.caption)[-1].strip()
    own = "" if inline.names_target(before) else before
    return target_in(throw.against, kind) or target_in(own, kind)


def _card_purpose(card: Card) -> str:
    flag = (
        card.stated("roll", "type")
        or card.stated("RollType")
        or card.stated("rollType")
        or card.stated("rollConfig", "type")
        or (card.stated("attackData") and "attack")
    )
    return as_words(flag, card.message.type, dig(card.message.system, "rollType"))


def roll_dc(roll: Json) -> int | None:
    """dnd5e's names for it, which the systems built on its code share."""
    return dc(dig(roll, "options", "target")) or dc(dig(roll, "options", "targetValue"))


def sheet(actor: Json, speaker: Speaker) -> ActorState:
    return ActorState(
        speaker=speaker, conditions=statuses.burdens(statuses.statuses_of(actor), USUAL_CONDITIONS, {})
    )
