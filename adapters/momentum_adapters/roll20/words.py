"""What the words on a roll say it was for, and the plain label that a group's rolls share."""

import html
import re
from typing import get_args

from msgspec import Struct

from momentum_adapters.limits import MAX_LABEL
from momentum_adapters.readings import Kind, Save, death_save_dc
from momentum_adapters.roll20 import reasons
from momentum_adapters.roll20.message import INLINE, squeezed

_MAX_WORDS = 4000

_LINK = re.compile(r"\[([^\[\]]*)\]\([^)]*\)?")
_MARKUP = re.compile(r"</?[a-z][^<>]*>|\*+|``", re.I)
_KEY = re.compile(r"\^\{\s*([^{}]*?)(?:-u)?\s*\}")
_SMALL_WORDS = {"a", "an", "and", "of", "the", "in", "to"}
_NUMBERS = re.compile(
    r"""\(\ ?[-+−]?\ ?(?:\d|d\d)[^()]*\) | \(\ ?\)
    | (?:\b(?:vs\.?|versus|against|at)\ )?\b(?:dc|ac|tn|difficulty|target)\W{0,3}\d+
    | \b(?:vs\.?|versus|against)\ ?\d+ | [-+−<>=]+\ ?\d+(?:d\d+)? | \b\d*d\d+\b
    | \(?(?:\bwith\ )?\b(?:dis)?adv(?:antage)?\b\)?""",
    re.I | re.X,
)
_FIGURES = re.compile(r"\d+(?:(?:st|nd|rd|th)\b)?")
_ABILITIES = ("Strength", "Dexterity", "Constitution", "Intelligence", "Wisdom", "Charisma")
_SKILLS = (
    "Acrobatics, Animal Handling, Arcana, Athletics, Bluff, Deception, Diplomacy, Dungeoneering, Endurance, "
    "History, Insight, Intimidate, Intimidation, Investigation, Medicine, Nature, Perception, Performance, "
    "Persuasion, Religion, Sleight of Hand, Stealth, Streetwise, Survival, Thievery"
)
_SKILL = re.compile(rf"\b({_SKILLS.replace(', ', '|')})\b", re.I)
ABILITY = re.compile(r"\b(" + "|".join(f"{name[:3]}(?:{name[3:]})?" for name in _ABILITIES) + r")\b", re.I)

# A page shows a sheet's labels in the reader's language; the feed has English keys.
_INITIATIVE = re.compile(r"\b(?:init|ini[tcz]iativ[eao]|инициатива)\b|イニシアチブ|先攻|&\{tracker", re.I)
_SAVE = re.compile(
    r"\bsav(?:es?|ing)\b|rettung|sauvegarde|\bjds\b|salvaci[oó]n|salvezza|salvaguarda|спас|セーヴ|豁免", re.I
)
_DEATH = re.compile(r"\bdeath\b|\btod|\bmort|muerte|смерт|死亡", re.I)
_CONCENTRATION = re.compile(r"\b[ck]on[cz]entra[tcz]i(?:[oó]ne?|ng)\b(?! check)", re.I)
_DEFENCES: dict[Save, str] = {"fortitude": "fort(?:itude)?", "reflex": "ref(?:lex)?", "will": "will"}
_ATTACK = re.compile(
    r"\b(?:attack(?:s|ing|damage)?|atk|accuracy|to[- ]?hit)\b|\bvs\.? (?:ac|fort|ref|will)", re.I
)
_AC = re.compile(r"\bac\W{0,3}\d", re.I)
_DAMAGE = re.compile(r"\b(?:damage|dmg|healing)\b", re.I)
_NO_TEST = re.compile(r"\b(?:hit di(?:c?e)|recharge|wild magic|portent|roll table)\b", re.I)


class Purpose(Struct, frozen=True):
    kind: Kind = "check"
    label: str | None = None
    dc: int | None = None
    ignored: str | None = None
    known: bool = False  # the label is a skill or an ability, and not just words

    @property
    def is_vague(self) -> bool:
        """Whether it is a check only because the words say nothing else."""
        return self.kind == "check" and not self.ignored and not self.known


def plain(text: str | None) -> str:
    """Chat text as it reads on the page, without links, markup or inline rolls."""
    text = _LINK.sub(r"\1", INLINE.sub(" ", text or "")[:_MAX_WORDS])
    text = _KEY.sub(lambda key: titled(re.sub("[-_]", " ", key[1].removeprefix("move-title-"))), text)
    return squeezed(html.unescape(_MARKUP.sub("", text)))


def titled(text: str) -> str:
    words = text.lower().split()
    return " ".join(
        word if at and word in _SMALL_WORDS else word.capitalize() for at, word in enumerate(words)
    )


def label_of(text: str | None) -> str | None:
    """The words alone: a bonus would split a group check, and a DC must not be shown."""
    label = squeezed(_NUMBERS.sub(" ", plain(text))).strip(" :;,.!|=+-–#/{}")
    if label.startswith("(") and label.endswith(")"):
        label = label[1:-1].strip()
    label = titled(label) if label.isupper() or label.islower() else label
    return label[:MAX_LABEL].strip() if any(letter.isalpha() for letter in label) else None


def is_initiative(text: str) -> bool:
    return bool(_INITIATIVE.search(text))


def purpose_of(text: str | None) -> Purpose:
    words = plain(text)
    if is_initiative(words):
        return Purpose(ignored=reasons.INITIATIVE)
    if _NO_TEST.search(words):
        return Purpose(ignored=reasons.NO_TEST)
    named = ABILITY.search(words)
    ability = next((name for name in _ABILITIES if named and name[:3].lower() == named[1][:3].lower()), None)
    attack, save = _ATTACK.search(words), _SAVE.search(words)
    if attack and save and attack.start() < save.start():  # "to hit, and a Con save" is the target's save
        words, save = words[: save.start()], None
    if (
        _CONCENTRATION.search(words)
        and not attack
        and not _SKILL.search(words)
        and ability in (None, "Constitution")
    ):
        return Purpose("save", "Concentration save")
    if save:
        if ability:
            return Purpose("save", f"{ability} save")
        if _DEATH.search(words):
            return Purpose("save", "Death save", dc=death_save_dc("Death save"))
    label = label_of(_FIGURES.sub(" ", label_of(words) or ""))  # in free text, any number may be the DC
    if save:
        return Purpose("save", label)
    if attack:
        return Purpose("attack", label)
    if skill := _SKILL.search(words):
        return Purpose("check", titled(skill[1]), known=True)
    if _DAMAGE.search(words):
        return Purpose(ignored=reasons.DAMAGE)
    if _AC.search(words):
        return Purpose("attack", label)
    label = re.sub(r"(?i)(?:^| )(?:ability |skill )?(?:check|rolls?|rolled)$", "", label or "")
    if ABILITY.fullmatch(label):
        return Purpose("check", ability, known=True)
    return Purpose("check", label or None)


def hinted(title: str, hints: str) -> Purpose:
    """A card's purpose from its title, and from its other words where the title leaves the kind open."""
    purpose, hint = purpose_of(title), purpose_of(re.sub(r"[_\d]", " ", hints))
    if purpose.is_vague and (hint.kind != "check" or hint.ignored):
        return Purpose(hint.kind, label_of(title), hint.dc, hint.ignored)
    if hint.kind == "save" and purpose.label in _ABILITIES:
        return purpose_of(f"{purpose.label} save")
    return purpose


def save_in(text: str | None) -> Save | None:
    """What the words say that a save is made with."""
    words = plain(text)
    if _CONCENTRATION.search(words):
        return "concentration"
    if ability := ABILITY.search(words):
        return next((save for save in get_args(Save) if save == ability[1][:3].casefold()), None)
    named = (save for save, pattern in _DEFENCES.items() if re.search(rf"\b{pattern}\b", words, re.I))
    return next(named, "death" if _DEATH.search(words) else None)


def named_skill(text: str) -> str:
    skill = _SKILL.search(text)
    return skill[1] if skill else ""
