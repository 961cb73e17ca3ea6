"""The DC that the play around a roll suggests for it."""

import re
from functools import lru_cache
from math import ceil
from statistics import median
from typing import Literal, cast

from msgspec import Struct

from momentum_service.games.d20.rules.events import DcAnnounced, RollMade
from momentum_service.games.d20.rules.fights import LULL, ends_fight
from momentum_service.games.d20.rules.house_rules import D20Rules
from momentum_service.games.d20.rules.rulings import against, is_idle
from momentum_service.ledger.ruleset import Around, Clue, EffectiveEntry, Nearby, Topic
from momentum_service.protocol.events import Event

SAME_EFFECT = 2 * 60 * 1000  # between two saves, or a card and its save
ENOUGH = 3  # known DCs for a median

ATTACKS = Topic("attacks", before=100, after=100, gap=LULL)
SAVES = Topic("saves", before=50, after=50, gap=SAME_EFFECT)
KNOWN = {kind: Topic(f"known {kind}", before=20) for kind in ("attack", "save", "check")}
TOPICS = {
    "attack": (ATTACKS, KNOWN["attack"]),
    "save": (SAVES, KNOWN["save"]),
    "check": (KNOWN["check"],),
}

# A roll with no DC to give still keeps a fight going, and counts towards how far a roll looks.
_WITHOUT_DC = {"attack": Clue((ATTACKS,)), "save": Clue((SAVES,)), "check": None}
_OWN_DC = ("death", "concentration")
_ABILITIES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
_SAVE_WORDS = {
    **{word: name[:3] for name in _ABILITIES for word in (name, name[:3])},
    **{"fortitude": "fortitude", "fort": "fortitude", "reflex": "reflex", "ref": "reflex", "will": "will"},
}


class Estimate(Struct, frozen=True, gc=False):
    dc: int
    basis: Literal["roll", "card", "median"]
    entry: str = ""  # the roll or the card that had this DC
    character: str = ""  # who made that roll


def takes_estimate(effective: EffectiveEntry, rules: D20Rules) -> bool:
    """Whether a roll gets an estimate: with the rule on, a party roll that has at most the usual DC."""
    roll = effective.event
    if not (rules.estimate_dcs and isinstance(roll, RollMade) and roll.dc is None):
        return False
    if effective.npc or is_idle(roll, rules) or save_of(roll) in _OWN_DC:
        return False
    found = against(roll, effective, rules)
    return found[0] == "usual" if found else not (roll.bare and rules.bare_rolls == "ignore")


def save_of(roll: RollMade) -> str:
    """A key that is equal for saves of one sort, from the VTT's name or the label. Empty for other rolls."""
    return _save_named(roll.save, roll.label or "") if roll.kind == "save" else ""


@lru_cache(maxsize=1024)
def _save_named(save: str | None, label: str) -> str:
    words = re.findall(r"\w+", label.casefold())
    named = (*(word for word in words if word in _OWN_DC), save, *map(_SAVE_WORDS.get, words))
    return next(filter(None, named), " ".join(words))


def clue(event: Event, effective: EffectiveEntry | None) -> Clue | None:
    """What an entry that everyone saw tells the rolls around it."""
    if isinstance(event, DcAnnounced):
        return Clue((SAVES,), Estimate(event.dc, "card"), event.save, onward=True)
    if not (effective and isinstance(event, RollMade)):
        return Clue((ATTACKS,), ends=True) if ends_fight(event) else None
    if (save := save_of(event)) in _OWN_DC:
        return None
    if event.dc is None or (effective.npc and event.kind != "save"):
        return _WITHOUT_DC[event.kind]
    known = Estimate(event.dc, "roll", effective.entry, effective.character)
    subject = save if event.kind == "save" else effective.character
    return Clue((SAVES,) if effective.npc else TOPICS[event.kind], known, subject)


def estimate(effective: EffectiveEntry, around: Around) -> Estimate | None:
    """The nearest like roll's DC, or else the median of the recent ones, if there are enough."""
    roll = cast(RollMade, effective.event)
    found: list[Nearby] = []
    if roll.kind == "attack":
        found = around.nearest(ATTACKS, effective.character) or around.nearest(ATTACKS)
    elif roll.kind == "save":
        found = [each for each in around.nearest(SAVES, save_of(roll)) if each[0] <= SAME_EFFECT]
    if found:
        # By whole seconds, then by the rolls between, and then the earlier.
        return cast(Estimate, min(found, key=lambda each: (each[0] // 1000, each[1]))[2])
    known = [each.dc for each in around.latest(KNOWN[roll.kind])]
    return Estimate(ceil(median(known)), "median") if len(known) >= ENOUGH else None
