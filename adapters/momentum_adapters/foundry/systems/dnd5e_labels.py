"""One name for each 5E check and save, whatever the roller's language or module, so that a group is one."""

import re
from typing import Any

from msgspec.structs import replace

from momentum_adapters.foundry.values import dig, word
from momentum_adapters.readings import D20Test, Kind, Reading

_ABILITIES = {
    "str": "Strength",
    "dex": "Dexterity",
    "con": "Constitution",
    "int": "Intelligence",
    "wis": "Wisdom",
    "cha": "Charisma",
    "hon": "Honor",
    "san": "Sanity",
}
_SKILLS = {
    "acr": "Acrobatics",
    "ani": "Animal Handling",
    "arc": "Arcana",
    "ath": "Athletics",
    "dec": "Deception",
    "his": "History",
    "ins": "Insight",
    "itm": "Intimidation",
    "inv": "Investigation",
    "med": "Medicine",
    "nat": "Nature",
    "prc": "Perception",
    "prf": "Performance",
    "per": "Persuasion",
    "rel": "Religion",
    "slt": "Sleight of Hand",
    "ste": "Stealth",
    "sur": "Survival",
}

_SKILL = re.compile(rf"\b(?:{'|'.join(_SKILLS.values())})\b", re.I)
_ABILITY = re.compile(rf"\b(?:{'|'.join(_ABILITIES.values())}|dex|wis|^(?:str|con|int|cha))\b", re.I)
_SKILL_NAMES = {name.lower(): name for name in _SKILLS.values()}


def from_ids(kind: Kind, purpose: str, details: Any) -> str | None:
    if purpose == "concentration":
        return "Concentration"
    if purpose == "death":
        return "Death save"
    if skill := word(dig(details, "skillId") or dig(details, "skill")):
        return _SKILLS.get(skill)
    if purpose == "tool" or dig(details, "tool"):
        return None
    ability = _ABILITIES.get(word(dig(details, "abilityId") or dig(details, "ability")))
    return ability and f"{ability} {kind}"


def relabelled(reading: Reading, heading: str) -> Reading:
    """A macro's or a module's roll, named as the sheet's would be."""
    if not isinstance(reading, D20Test) or reading.kind == "attack":
        return reading
    text = f"{reading.label} {heading}"
    if reading.kind == "check" and (skill := _SKILL.search(text)):
        return replace(reading, label=_SKILL_NAMES.get(skill[0].lower()))
    if ability := _ABILITY.search(reading.label or ""):
        return replace(reading, label=from_ids(reading.kind, "", {"ability": ability[0][:3].lower()}))
    return reading
