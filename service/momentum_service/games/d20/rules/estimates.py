"""The DC that the play around a roll suggests for it."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import takewhile
from math import ceil
from statistics import median
from typing import Literal, cast

from msgspec import Struct

from momentum_service.games.d20.rules.events import DcAnnounced, RollMade
from momentum_service.games.d20.rules.fights import LULL, ends_fight
from momentum_service.games.d20.rules.house_rules import D20Rules
from momentum_service.games.d20.rules.rulings import against, is_idle
from momentum_service.ledger.ruleset import Around, EffectiveEntry, Nearby, Topic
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

_FIGHT_ENDS = "the fight ends"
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
    save: str = ""


def topics(effective: EffectiveEntry, rules: D20Rules) -> tuple[Topic, ...]:
    """What a roll reads: nothing, unless it is the party's and would get the usual DC or none."""
    roll = effective.event
    if not isinstance(roll, RollMade) or effective.npc or is_idle(roll, rules) or save_of(roll) in _OWN_DC:
        return ()
    found = against(roll, effective, rules)
    is_open = found[0] == "usual" if found else not (roll.bare and rules.bare_rolls == "ignore")
    return TOPICS[roll.kind] if is_open else ()


def save_of(roll: RollMade) -> str:
    """Equal for saves of one sort, whether the VTT named it or only a label does. Empty for other rolls."""
    return _save_named(roll.save, roll.label or "") if roll.kind == "save" else ""


@lru_cache(maxsize=1024)
def _save_named(save: str | None, label: str) -> str:
    words = re.findall(r"\w+", label.casefold())
    named = (*(word for word in words if word in _OWN_DC), save, *map(_SAVE_WORDS.get, words))
    return next(filter(None, named), " ".join(words))


def clue(event: Event, effective: EffectiveEntry | None) -> tuple[tuple[Topic, ...], object]:
    """What an entry that everyone saw tells the rolls around it."""
    if isinstance(event, DcAnnounced):
        return (SAVES,), Estimate(event.dc, "card", save=event.save)
    if not (effective and isinstance(event, RollMade)):
        return (ATTACKS,) if ends_fight(event) else (), _FIGHT_ENDS
    if (save := save_of(event)) in _OWN_DC:
        return (), None
    if event.dc is None or (effective.npc and event.kind != "save"):
        # It still keeps a fight going, and counts towards how far a roll looks.
        return () if event.kind == "check" else TOPICS[event.kind][:1], None
    known = Estimate(event.dc, "roll", effective.entry, effective.character, save)
    return (SAVES,) if effective.npc else TOPICS[event.kind], known


def estimate(effective: EffectiveEntry, around: Around) -> Estimate | None:
    roll = cast(RollMade, effective.event)
    found = None
    if roll.kind == "attack":
        found = _from_fight(effective.character, *around(ATTACKS))
    elif roll.kind == "save":
        found = _from_saves(save_of(roll), *around(SAVES))
    if found:
        return found
    known = [each.dc for _, _, each in around(KNOWN[roll.kind])[0]]
    return Estimate(ceil(median(known)), "median") if len(known) >= ENOUGH else None


def _from_fight(attacker: str, *sides: Iterator[Nearby]) -> Estimate | None:
    own, anyones = [], []
    for side in sides:
        for count, each in enumerate(takewhile(lambda each: each[2] is not _FIGHT_ENDS, side)):
            if count == 0:
                anyones.append(each)
            if each[2].character == attacker:
                own.append(each)
                break
    return _nearest(own or anyones)


def _from_saves(save: str, earlier: Iterator[Nearby], later: Iterator[Nearby]) -> Estimate | None:
    # A card speaks only for the saves that follow it.
    sides = earlier, (each for each in later if each[2].basis != "card")
    firsts = (next((each for each in side if each[2].save == save), None) for side in sides)
    return _nearest(each for each in firsts if each and each[0] <= SAME_EFFECT)


def _nearest(found: Iterable[Nearby]) -> Estimate | None:
    """By whole seconds, then by the rolls between, and then the earlier."""
    nearest = min(found, key=lambda each: (each[0] // 1000, each[1]), default=None)
    return nearest[2] if nearest else None
