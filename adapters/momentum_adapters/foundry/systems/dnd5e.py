"""D&D 5E, versions 1 to 6. Up to 5 a flag gives the kind of roll; from 6 the message's type does."""

from typing import Any

from msgspec.structs import replace

from momentum_adapters.foundry import flavor, markup, reasons, saves, statuses
from momentum_adapters.foundry.card import Card
from momentum_adapters.foundry.dice import D20, kept_d20
from momentum_adapters.foundry.systems import (
    better_rolls,
    beyond20,
    dnd5e_labels,
    generic,
    group_roll,
    midi_qol,
)
from momentum_adapters.foundry.values import Json, dc, dig, items, whole, word
from momentum_adapters.readings import (
    USUAL_CONDITIONS,
    ActorState,
    D20Test,
    Kind,
    KnownMeters,
    Reading,
    Speaker,
    Verdict,
)

_KINDS: dict[str, Kind] = {
    "attack": "attack",
    "save": "save",
    "death": "save",
    "concentration": "save",
    "ability": "check",
    "skill": "check",
    "tool": "check",
    "check": "check",
}
_NO_TEST = {
    "damage": reasons.DAMAGE,
    "healing": reasons.HEALING,
    "hitDie": reasons.HEALING,
    "hitPoints": reasons.HEALING,
    "initiative": reasons.INITIATIVE,
    "recharge": reasons.RECHARGE,
}
_OWN_FORMULA = ("generic", "other")
_SUBTYPES = ("death", "concentration", "initiative")  # an ordinary save's is "ability", as is a check's
_LEAST_CONCENTRATION_DC = 10

_BURDENS = USUAL_CONDITIONS | {"dehydration", "malnutrition", "suffocation", "surprised"}
_IMPLIES = {
    "sleeping": ("unconscious", "incapacitated", "prone"),
    "unconscious": ("incapacitated", "prone"),
    "paralyzed": ("incapacitated",),
    "petrified": ("incapacitated",),
    "stunned": ("incapacitated",),
}


def read(card: Card) -> list[Reading]:
    if readings := _module_card(card):
        return _relabelled(card, readings)
    purpose, details = _purpose(card)
    if midi_qol.is_item_card(card, purpose):
        attack = midi_qol.attack(card)
        if attack is None:
            return card.ignore(midi_qol.reason(card))
        test = _attack(card, *attack)
        return [test if test.dc or test.verdict else replace(test, verdict=midi_qol.verdict(card))]
    if purpose in _NO_TEST:
        return card.ignore(_NO_TEST[purpose])
    if purpose not in _KINDS:
        return _relabelled(card, _unflagged(card, purpose))
    if not (found := better_rolls.dual_roll(card) or card.first_d20()):
        return generic.unflagged(card, kind="attack") if purpose == "attack" else card.ignore()
    roll, d20 = found
    kind = _KINDS[purpose]
    if kind == "attack":
        return [_attack(card, roll, d20), *_further_attacks(card, roll)]
    target = generic.roll_dc(roll) or dc(dig(d20.options, "target"))
    test = card.test(
        kind, d20, label=dnd5e_labels.from_ids(kind, purpose, details) or card.label(), dc=target
    )
    if target != _LEAST_CONCENTRATION_DC or _was_asked_for(card):
        return [test]
    # The sheet knows no damage, so it gives a concentration save the least DC, and any other save none.
    if purpose == "concentration" or saves.is_concentration(card):
        return [replace(test, dc=None)]
    # Up to dnd5e 5 that DC is its only mark, and a link in a journal may give the same. So the DC stands.
    is_like_one = purpose == "save" and card.flag("dnd5e", "roll") and saves.named(test.label) == "con"
    return [replace(test, save="concentration") if is_like_one and not card.flag("midi-qol") else test]


def _module_card(card: Card) -> list[Reading] | None:
    if beyond20.CARD_MARK in card.message.html:
        return beyond20.read(card)
    if group_roll.CARD_MARK in card.message.html:
        return group_roll.read(card)
    return better_rolls.read(card)


def _relabelled(card: Card, readings: list[Reading]) -> list[Reading]:
    return [dnd5e_labels.relabelled(reading, card.heading()) for reading in readings]


def _was_asked_for(card: Card) -> bool:
    """Whether a card asked for this roll, and so gave it a real DC."""
    return bool(
        card.flag("dnd5e", "originatingMessage")
        or card.flag("dnd5e", "requestResult")
        or dig(card.message.system, "origin")
        or card.flag("midi-qol", "isConcentrationCheck")
    )


def _further_attacks(card: Card, first: Json) -> list[Reading]:
    """On the cards of midi-qol and Ready Set Roll, further d20s are saves or spares."""
    if card.flag("midi-qol") or card.flag("rsr5e"):
        return []
    rolls = [roll for roll in card.rolls if roll is not first and roll.get("class") == "D20Roll"]
    return [_attack(card, roll, d20, index) for index, roll in enumerate(rolls, 1) if (d20 := kept_d20(roll))]


def _attack(card: Card, roll: Json, d20: D20, index: int = 0) -> D20Test:
    first = d20.total if better_rolls.is_moved(card) else None
    targets = items(card.flag("dnd5e", "targets")) or items(dig(card.message.system, "targets"))
    classes = {dc(dig(target, "ac")) for target in targets}
    if len(classes) > 1:
        armor_class, verdict = None, _verdict_on_all(d20.total, classes)
    else:
        armor_class, verdict = generic.roll_dc(roll) or next(iter(classes), None), None
    return card.test(
        "attack",
        d20,
        label=_item_name(card),
        dc=armor_class,
        verdict=verdict,
        replaces_total=first,
        index=index,
    )


def _unflagged(card: Card, purpose: str) -> list[Reading]:
    # An item's own d20 may be Counterspell's check or a wand's last charge, whatever the item is called.
    if (purpose in _OWN_FORMULA or card.heading().endswith("Other Formula")) and (found := card.first_d20()):
        return [card.test("check", found[1], label=_item_name(card), bare=True)]
    return generic.unflagged(card)


def _purpose(card: Card) -> tuple[str, Any]:
    """The system's word for the roll, and the data that names its skill or ability."""
    message = card.message
    if message.type in _KINDS or message.type in _NO_TEST or message.type in _OWN_FORMULA:
        subtype = word(dig(message.system, "type"))
        return subtype if subtype in _SUBTYPES else word(message.type), message.system
    details = card.flag("dnd5e", "roll") or card.flag("sw5e", "roll")
    if purpose := word(dig(details, "type")):
        return purpose, details
    # midi-qol with merging off, and other modules that roll for an item, leave the flag out.
    if card.rolls and card.rolls[0].get("class") == "D20Roll" and _is_attack(card, card.rolls[0]):
        return "attack", None
    return "", None


def _is_attack(card: Card, roll: Json) -> bool:
    return (
        midi_qol.is_attack(roll)
        or card.flag("dnd5e", "activity", "type") == "attack"
        or bool(card.flag("rsr5e", "renderAttack"))
        or flavor.kind_in(card.heading() or word(dig(roll, "options", "flavor"))) == "attack"
    )


def _verdict_on_all(total: int, armor_classes: set[int | None]) -> Verdict | None:
    """A hit on every target or a miss on every one. A target with no AC leaves it open."""
    hits = {None if armor_class is None else total >= armor_class for armor_class in armor_classes}
    return "above" if hits == {True} else "below" if hits == {False} else None


def _item_name(card: Card) -> str | None:
    heading = "" if better_rolls.is_moved(card) else card.heading()
    if not heading and "card-header" in card.message.html:
        header = markup.parse(card.message.html, "card-header")
        return card.label(markup.text_of(header.css_first(".title, h3")))
    return card.label(heading.rpartition(" - ")[0] or heading)


def sheet(actor: Json, speaker: Speaker) -> ActorState:
    level = whole(dig(actor, "system", "attributes", "exhaustion"))
    known = actor.get("known")
    return ActorState(
        speaker=speaker,
        conditions=statuses.burdens(statuses.statuses_of(actor), _BURDENS, _IMPLIES),
        exhaustion=None if level is None else min(max(level, 0), 6),
        known=KnownMeters(exhaustion=whole(known.get("exhaustion"))) if isinstance(known, dict) else None,
    )
