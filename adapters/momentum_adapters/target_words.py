"""The words that set a number against a roll, such as "DC 15" and "vs AC 17", in either VTT."""

import re

from momentum_adapters.readings import Kind

# In Roll20's text, ⟦15⟧ is an inline roll of no dice, and ¦ is one of any dice.
NUMBER = r"⟦?([1-9]\d?)(?![\d%]|[.,]\d|d\d|st|nd|rd|th)"
IS = r"(?: of| is)?[ :=(]{0,3}"
VS = r"\b(?:vs?\.?|versus|against)(?![a-z])"
DC = r"\b(?:dc|tn|difficulty(?: class)?|target number|(?-i:SG|DD|CD|СЛ))"
AC = r"\b(?:[ekf]?ac|armou?r class|defen[cs]e|cmd|(?-i:CA|RK|КД))"
_EITHER = (
    rf"{VS}[ :]{{0,2}}(?![1-4] [a-z]){NUMBER}"  # "vs 2 goblins" gives none
    rf"|{VS}(?:(?!\b(?:for|dealing|doing|damage|dmg|hit)\b)[^\d,;|¦⟦]){{0,60}}"
    rf"(?:['’]s |(?=⟦)|\b(?:fort(?:itude)?|ref(?:lex)?|will|passive \w+) ){NUMBER}"
)
_NOT_ITS_OWN = r"(?!⟧? (?:\w+ )?sav)"  # "DC 13 Con save", beside a roll that is no save
_NO_COUNT = r"(?! (?:attacks?|targets?|times|rolls?)\b)"  # "vs. AC (2 attacks)"
# An attack's "Target: 2" and ">= 19" are whom it aims at and when it is a critical.
_TO_REACH = rf"(?:\btarget{IS}|(?<![a-z])(?<!crit )(?:>=|≥) ?){NUMBER}(?! ?[a-z])"
_TARGET: dict[Kind, re.Pattern[str]] = {
    # "Hits AC 16" says how far the total reaches, and not what it had to reach.
    "attack": re.compile(
        rf"(?<!hits ){AC}{IS}{NUMBER}{_NO_COUNT}|{VS} {DC}{IS}{NUMBER}{_NOT_ITS_OWN}|{_EITHER}", re.I
    ),
    "save": re.compile(rf"{DC}{IS}{NUMBER}|{_EITHER}|{_TO_REACH}", re.I),
    "check": re.compile(rf"(?<!save ){DC}{IS}{NUMBER}{_NOT_ITS_OWN}|{_EITHER}|{_TO_REACH}", re.I),
}


def target_in(text: str, kind: Kind) -> int | None:
    """The first DC or AC in plain text that a roll of this kind could be made against."""
    found = _TARGET[kind].search(text)
    return int(next(filter(None, found.groups()))) if found else None
