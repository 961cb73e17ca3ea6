"""What a roll's heading says. It is in the table's language, so flags come first wherever there are any."""

import html
import re
from functools import lru_cache

from momentum_adapters.foundry import reasons
from momentum_adapters.foundry.values import one_line
from momentum_adapters.limits import MAX_LABEL
from momentum_adapters.readings import Kind, Verdict

_LONGEST = 2000  # a heading comes first, and whole descriptions may follow it
_BRIEF = 120  # characters; a longer flavor holds a description
_BLOCK_END = re.compile(r"</?(?:h\d|div|p|header|[bh]r)\b[^<>]*>", re.I)
_TAG = re.compile(r"<[^<>]*(?:>|$)")
_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
# Any number may be a DC or an AC, in any language, so a label ends before the first one.
_FROM_NUMBER = re.compile(
    r"(?:\b(?:vs|versus|against)\b.*|\b(?:DC|AC|SG|DD|CD|CA|RK|TN|СЛ|КД|target)\W*|[>≥]=? ?)?\d.*", re.I
)
_ROLLING = re.compile(r"^(?:rolls|rolling|uses|makes)(?: an?)? ", re.I)  # what is left of "Mira uses Stealth"

_LEADING_DC = re.compile(r"^(?:DC|SG|DD|CD|TN|СЛ)\W{0,2}\d+")  # "DC 15 Reflex Save"

# A result stands apart from the rest: "Reflex Save — Failure", "Longsword (hit)", "Success! Climb".
_RESULT = re.compile(
    r"(?P<before>[—–:|(\[,!]|\s-|[)\]]\s|(?<=save|roll)\s|(?<=check|throw)\s|(?P<first>^))"
    r"\s?(?:crit(?:ical)? )?(?:"
    r"(?P<above>success(?:ful|o)?|succeed(?:s|ed)|pass(?:ed)?|saved|hits?|"
    r"sukces|成功|erfolg|succès|réussite|éxito|sucesso|успех)"
    r"|fail(?:s|ed|ure)?|miss(?:es|ed)?|fumble|porażka|失败|"
    r"fehlschlag|misserfolg|échec|fallo|fracaso|falha|fallimento|провал"
    r")(?(first)(?:!|(?<!hit)(?<!miss)(?::| [—–|-])) (?=\w)|[!.)\] ]*(?:\([^()]*\))?$)",
    re.I,
)
_CONFIRMATION = re.compile(r"\bcrit\w* confirm|\bconfirm\w* (?:an? |the )?crit", re.I)
_NEVER_A_TEST = (
    (re.compile(r"\b(?:ini[tcz]iativ[ea]|init\b|inicjatyw|инициатив)", re.I), reasons.INITIATIVE),
    (re.compile(r"\brecharge\b", re.I), reasons.RECHARGE),
    (re.compile(r"\bflat check\b", re.I), reasons.FLAT_CHECK),
    (re.compile(r"\b(?:crit(?:ical)?(?: hit)?|fumble) (?:table|die)\b", re.I), reasons.TABLE),
    (re.compile(r"^(?:crit(?:ical)?|fumble) (?:roll$|\(table\b)", re.I), reasons.TABLE),
)
_NO_TEST = (
    (re.compile(r"\b(?:damage|schaden|dégâts|daño|dano|danio|danni|урон)", re.I), reasons.DAMAGE),
    (re.compile(r"\b(?:healing|hit (?:dic?e|points))\b", re.I), reasons.HEALING),
)
_SURE: tuple[tuple[re.Pattern[str], Kind], ...] = (
    # In "Bite Attack (DC 13 Con save)", the save is the target's.
    (re.compile(r"\battack(?: roll\b|\b.{0,60}\bDC ?[0-9]+ \w+ sav)", re.I), "attack"),
    (re.compile(r"\bsaving throw\b", re.I), "save"),
    (re.compile(r"\b(?:skill|ability) check\b", re.I), "check"),
)
_LIKELY: tuple[tuple[re.Pattern[str], Kind], ...] = (
    (
        re.compile(r"\b(?:save|sauvegarde|salvaci[oó]n|salvaguarda|salvezza)\b|rettungs|спасброс", re.I),
        "save",
    ),
    (
        re.compile(
            r"\b(?:attack(?:s|ing)?|strike|to hit|attaque|ataque|attacco|colpire)\b|angriff|атак", re.I
        ),
        "attack",
    ),
    (re.compile(r"\b(?:check|teste?|skill|prueba|prova)\b|probe\b|проверк", re.I), "check"),
    (re.compile(r"\b(?:strength|dexterity|constitution|intelligence|wisdom|charisma)\b", re.I), "check"),
)


def heading(flavor: str | None) -> str:
    """The first line, as plain text."""
    for block in _BLOCK_END.split((flavor or "")[:_LONGEST]):
        if text := _plain(block):
            return text
    return ""


def in_brief(flavor: str | None) -> str:
    """Every line of a short flavor, or else the first, as plain text."""
    if not flavor or len(flavor) > _BRIEF * 3:  # with its tags
        return heading(flavor)
    text = " | ".join(filter(None, map(_plain, _BLOCK_END.split(flavor))))
    return text if len(text) <= _BRIEF else heading(flavor)


def first_line(markup: str) -> str:
    """As plain text, which is empty if a new line begins at once."""
    return _plain(_BLOCK_END.split(markup[:_LONGEST], maxsplit=1)[0])


def last_line(markup: str) -> str:
    """As plain text."""
    tail = markup[-_LONGEST:]
    blocks = _BLOCK_END.split(tail if tail == markup else tail.partition(">")[2] or tail)
    return next(filter(None, map(_plain, reversed(blocks))), "")


def _plain(block: str) -> str:
    return one_line(html.unescape(_TAG.sub(" ", block)))


@lru_cache(maxsize=1024)  # the same few headings fill a chat
def kind_in(text: str) -> Kind | None:
    return next((kind for pattern, kind in (*_SURE, *_LIKELY) if pattern.search(text)), None)


@lru_cache(maxsize=1024)
def reason_in(text: str) -> str | None:
    """Why this is no test. "Save against fire damage" is one, if it has a d20."""
    if _CONFIRMATION.search(text):
        return reasons.CONFIRMATION
    if any(pattern.search(text) for pattern, _ in _SURE):
        return None
    patterns = _NEVER_A_TEST if kind_in(text) else (*_NEVER_A_TEST, *_NO_TEST)
    return next((reason for pattern, reason in patterns if pattern.search(text)), None)


@lru_cache(maxsize=1024)
def result_in(text: str) -> Verdict | None:
    found = _RESULT.search(text)
    return None if found is None else "above" if found["above"] else "below"


def label_from(text: str, *names: str) -> str | None:
    """What is the same for everyone in a group check: no name, no "(Advantage)", no DC, no result."""
    if result_in(text):
        text = _RESULT.sub(lambda found: found["before"][:1], text)
    for name in filter(None, names):
        if name in text:
            text = re.sub(rf"(?<!\w){re.escape(name)}(?:['’]s)?(?!\w)", " ", text)
    text = _FROM_NUMBER.sub("", _ASIDE.sub(" ", _LEADING_DC.sub("", text.strip())))
    return one_line(_ROLLING.sub("", text.strip(" :=-–—,.!+([|")), MAX_LABEL) or None
