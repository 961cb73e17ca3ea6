"""midi-qol, a dnd5e module that gathers all the rolls of an item's use on one card, by updates."""

import re

from msgspec.structs import replace
from selectolax.lexbor import LexborNode

from momentum_adapters.foundry import markup, reasons, saves
from momentum_adapters.foundry.card import Card
from momentum_adapters.foundry.dice import D20, kept_d20
from momentum_adapters.foundry.shared_cards import Roller, read_roll
from momentum_adapters.foundry.systems import dnd5e_labels
from momentum_adapters.foundry.values import Json, dig, items, one_line, word
from momentum_adapters.readings import D20Test, Verdict

_HITS = "midi-qol-hits-display"
_ROWS = ".midi-qol-flex-container, .midi-qol-hit-class.target"
_RESULTS: dict[str, Verdict] = {
    **dict.fromkeys(("hit", "hits", "success", "criticals", "critically"), "above"),
    **dict.fromkeys(("miss", "misses", "failure", "fumbles"), "below"),
}
_UUID = re.compile(r"(?:Scene\.\w+\.Token\.(?P<token>\w{1,32})\.?)?(?:Actor\.(?P<actor>\w{1,32}))?")


def is_item_card(card: Card, purpose: str) -> bool:
    """Plain saves and checks carry midi-qol flags too, but they say what they are."""
    flags = card.flag("midi-qol")
    if purpose == "midi" or dig(flags, "d20AttackRoll") is not None:
        return True
    usage = card.message.type == "usage" or card.flag("dnd5e", "messageType") == "usage"
    return isinstance(flags, dict) and (usage or (not purpose and bool(card.flag("dnd5e", "use"))))


def attack(card: Card) -> tuple[Json, D20] | None:
    """Only the first roll can be the speaker's. Other d20s are targets' saves."""
    first = card.rolls[0] if card.rolls else {}
    if card.flag("midi-qol", "d20AttackRoll") is None and not is_attack(first):
        return None
    if d20 := kept_d20(first):
        return first, d20
    # Before dnd5e 3 the card held its attack as HTML alone.
    d20 = markup.shown_d20(markup.first(card.message.html, "midi-qol-attack-roll"))
    return ({}, d20) if d20 else None


def verdict(card: Card) -> Verdict | None:
    """A hit on every target that the card lists, or a miss on every one."""
    display = markup.first(card.message.html, _HITS)
    rows = [row for row in display.css(_ROWS) if row.css_first(".midi-qol-target-name")] if display else []
    results = {_result(row) for row in rows}
    # The flag is in no language, but it is false with no target too, and speaks for only one of several.
    if len(rows) == 1 and results == {None} and isinstance(is_hit := card.flag("midi-qol", "isHit"), bool):
        return "above" if is_hit else "below"
    return results.pop() if len(results) == 1 else None


def _result(row: LexborNode) -> Verdict | None:
    """Later versions give it as a class, and earlier ones as the row's first word."""
    words = (*(row.attributes.get("class") or "").split(), *markup.text_of(row).lower().split()[:1])
    return next(filter(None, map(_RESULTS.get, words)), None)


def named_saves(card: Card) -> list[D20Test]:
    """The targets' saves that say whose they are, as from midi-qol 14. A token's last one stands."""
    found = {roller.token: (roller, roll) for roll in card.rolls if (roller := _saver(card, roll))}
    if not found or not is_item_card(card, word(card.flag("dnd5e", "roll", "type"))):
        return []
    announced = saves.announced_dc(card)
    save = announced.save if announced else None
    label = dnd5e_labels.from_ids("save", "save", {"ability": save})
    tests = (read_roll(card, roller, roll, "Saving Throw", "target") for roller, roll in found.values())
    return [
        replace(test, save=save, label=label, dc=test.dc or (announced.dc if announced else None))
        for test in tests
        if isinstance(test, D20Test)
    ]


def _saver(card: Card, roll: Json) -> Roller | None:
    options = dig(roll, "options", "midi-qol")
    uuid = word(dig(options, "targetUuid"))
    if dig(options, "rollType") != "save" or not uuid or not (ids := _UUID.fullmatch(uuid)):
        return None
    # The card's list of targets has an unlinked token's actor after the token, and a linked one's alone.
    for target in items(card.flag("dnd5e", "targets")) or items(dig(card.message.system, "targets")):
        listed = word(dig(target, "uuid"))
        if (listed == uuid or listed.startswith(f"{uuid}.")) and (ids_listed := _UUID.fullmatch(listed)):
            actor = ids_listed["actor"] or ""
            return Roller(ids["token"] or actor, actor, one_line(target.get("name")))
    return Roller(ids["token"] or ids["actor"], ids["actor"] or "", "")


def is_attack(roll: Json) -> bool:
    return bool(
        dig(roll, "options", "midi-qol", "rollType") == "attack" or dig(roll, "options", "attackMode")
    )


def reason(card: Card) -> str | None:
    if card.first_d20():
        return reasons.TARGETS_SAVES
    return reasons.DAMAGE if any(roll.get("class") == "DamageRoll" for roll in card.rolls) else None
