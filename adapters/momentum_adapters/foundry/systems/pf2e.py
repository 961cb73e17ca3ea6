"""Pathfinder 2E, and Starfinder 2E, which is built from the same code."""

import re
from typing import Any

from msgspec.structs import replace

from momentum_adapters.foundry import markup, reasons, statuses
from momentum_adapters.foundry.card import Card
from momentum_adapters.foundry.systems import generic
from momentum_adapters.foundry.values import Json, dc, dig, items, whole, word
from momentum_adapters.readings import USUAL_CONDITIONS, ActorState, D20Test, Kind, Reading, Speaker

_KINDS: dict[str, Kind] = {
    "attack-roll": "attack",
    "spell-attack-roll": "attack",
    "saving-throw": "save",
    "skill-check": "check",
    "perception-check": "check",
    "counteract-check": "check",
    "check": "check",
}
_NO_TEST = {"flat-check": reasons.FLAT_CHECK, "initiative": reasons.INITIATIVE, "damage-roll": reasons.DAMAGE}
_STATISTIC = re.compile(r"check:statistic:([a-z-]+)")
_GLYPH = re.compile(r"^[ADTFR123] | [ADTFR](?= |$)")  # an action's cost, drawn with a font
# Companions and eidolons are often kept on a character's sheet.
_NOT_A_PLAYER = (
    "self:type:npc",
    "self:type:hazard",
    "self:type:familiar",
    "self:trait:minion",
    "self:trait:eidolon",
)

_BURDENS = USUAL_CONDITIONS | {
    *("clumsy", "controlled", "dazzled", "doomed", "drained", "encumbered", "enfeebled", "fascinated"),
    *("flat-footed", "fleeing", "grabbed", "immobilized", "off-guard", "persistent-damage", "stupefied"),
    "wounded",
}
_OFF_GUARD = ("off-guard", "flat-footed")
_IMPLIES = {
    "dying": ("unconscious", "blinded", "prone", *_OFF_GUARD),
    "unconscious": ("blinded", "prone", *_OFF_GUARD),
    "restrained": ("grabbed", "immobilized", *_OFF_GUARD),
    "grabbed": ("immobilized", *_OFF_GUARD),
    "confused": _OFF_GUARD,
    "paralyzed": _OFF_GUARD,
    "prone": _OFF_GUARD,
    "encumbered": ("clumsy",),
}


def read(card: Card) -> list[Reading]:
    flags = card.flag("pf2e") or card.flag("sf2e")
    context = dig(flags, "context")
    purpose = word(dig(context, "type"))
    if purpose in _NO_TEST:
        return card.ignore(_NO_TEST[purpose])
    if purpose not in _KINDS:
        return _unflagged(card)
    if not (found := card.first_d20()):
        return card.ignore()
    options = items(context.get("options"))
    test = card.test(
        _KINDS[purpose],
        found[1],
        label=_label(card, _KINDS[purpose], options),
        dc=dc(dig(context, "dc", "value")),
        replaces_total=_first_total(card) if context.get("isReroll") else None,
    )
    if any(option in options for option in _NOT_A_PLAYER):
        test = replace(test, speaker=replace(test.speaker, npc=True))
    return [test]


def _unflagged(card: Card) -> list[Reading]:
    """In 2021 a re-roll lost its flags, and only an icon marks it."""
    readings = generic.unflagged(card)
    if isinstance(readings[0], D20Test) and "reroll-indicator" in (card.message.flavor or ""):
        return [replace(readings[0], replaces_total=_first_total(card))]
    return readings


def _label(card: Card, kind: Kind, options: list[Any]) -> str | None:
    """The statistic's id, so that Seek and a plain Perception check make one group, in any language."""
    statistic = next(filter(None, (_STATISTIC.fullmatch(word(option)) for option in options)), None)
    if statistic and kind != "attack":
        name = statistic[1].replace("-", " ").title()
        return card.label(f"{name} save" if kind == "save" else name)
    return card.label(_GLYPH.sub("", card.heading().rpartition(": ")[2]))


def _first_total(card: Card) -> int | None:
    """A re-roll does not name the message that it replaces, but shows the old total first."""
    return whole(markup.text_of(markup.first(card.message.html, "dice-total")))


def sheet(actor: Json, speaker: Speaker) -> ActorState:
    return ActorState(
        speaker=speaker, conditions=statuses.burdens(statuses.statuses_of(actor), _BURDENS, _IMPLIES)
    )
