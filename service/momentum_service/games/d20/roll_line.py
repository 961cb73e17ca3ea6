"""Reads a d20 roll from a line such as `mi 14+5 stealth dc 15`: who, the dice, and then the rest."""

import re
from typing import cast

from momentum_service.app.chat_arguments import ChatArguments
from momentum_service.app.roll_lines import roller, take_name
from momentum_service.app.typed_terms import in_english
from momentum_service.catalogue import say
from momentum_service.games.d20.button_commands import EnterRoll
from momentum_service.games.d20.rules.commands import Kind
from momentum_service.games.d20.usual_tests import USUAL_TESTS
from momentum_service.protocol.reading import checked, quoted
from momentum_service.protocol.replies import Refusal

EXAMPLE = "Mira 14+5 stealth dc 15"
KINDS = ("attack", "save", "check")
_DICE = re.compile(r"(?P<die>\d{1,6})(?: ?= ?(?P<total>-?\d{1,6})|(?P<adds>(?: ?[+-] ?\d{1,6})*))(?: |$)")
_TARGET = re.compile(r"(?:^| )\(?(?P<noun>dc|ac|vs)[ :=]*(?P<dc>\d{1,6})[).,]?(?= |$)", re.IGNORECASE)
_NUMBER = re.compile(r"[+=-]?\d|[+=-]$")
_NO_LABEL = re.compile(
    r".*\d.*|[+=-]|dc|ac", re.IGNORECASE
)  # players read a label, so no DC may slip into it
_BLIND = ("blind", "secret", "hidden")  # as the last word only, for a "secret door" is no blind roll
_SHORT = {"con": "constitution", "int": "intelligence"}  # each starts another test too


def read_roll(line: ChatArguments) -> EnterRoll:
    """The roll that a line means. A number that is neither the dice nor the DC is refused, not guessed at."""
    character, called = _take_roller(line)
    dice = _DICE.match(" ".join(line.words))
    if dice is None:
        raise Refusal(
            "invalid", say("The d20 comes straight after the name, as in: {example}", example=EXAMPLE)
        )
    die, rest = int(dice["die"]), dice.string[dice.end() :]
    if not 1 <= die <= 20:
        raise Refusal("invalid", say("A d20 cannot show {die}. Type the die, then its bonus: 14+5", die=die))
    adds = re.findall(r"[+-]\d+", (dice["adds"] or "").replace(" ", ""))
    total = int(dice["total"]) if dice["total"] else die + sum(map(int, adds))

    target, words = _TARGET.search(rest), _TARGET.sub("", rest, count=1).split()
    for word in words:
        if _NO_LABEL.fullmatch(word):
            raise Refusal(
                "invalid",
                say("What is {word}? A roll reads like this: {example}", word=quoted(word), example=EXAMPLE),
            )
    is_blind = bool(words) and words[-1].casefold() in _BLIND
    words = words[:-1] if is_blind else words
    kind, label = _kind_and_label(line, words, is_against_ac=bool(target and target["noun"].lower() == "ac"))
    return checked(
        lambda: EnterRoll(
            character=character,
            called=called,
            npc=called is not None,
            kind=kind,
            die=die,
            total=total,
            dc=int(target["dc"]) if target else None,
            label=label,
            secret=is_blind,
        )
    )


def _take_roller(line: ChatArguments) -> tuple[str, str | None]:
    """The id of whoever rolled, and the name if it is an NPC's."""
    name = take_name(line)
    if name:
        return roller(line, name), None
    while line.words and not _NUMBER.match(line.words[0]):
        name.append(line.words.pop(0))
    if not name or name[0].casefold() != "npc":
        return roller(line, name), None
    called = " ".join(name[1:])
    return (f"npc:{called.lower()}", _capitalized(called)) if called else ("an-npc", "An NPC")


def _kind_and_label(line: ChatArguments, words: list[str], is_against_ac: bool) -> tuple[Kind, str | None]:
    words = [_in_full(word, KINDS) for word in words]
    meant = [
        "save" if word.casefold() == "saving" else in_english(line.campaign, word, KINDS) for word in words
    ]
    said = [word.casefold() for word in meant if word.casefold() in KINDS]
    if len({*said, *["attack"] * is_against_ac}) > 1:
        raise Refusal("invalid", say("A roll is only one of an attack, a save and a check."))
    kind = cast(Kind, said[0] if said else "attack" if is_against_ac else "check")
    # "Stealth check" has to fall in one group with "Stealth". A death save is known by its whole name.
    if not words or words[0].casefold() != "death":
        words = [word for word, each in zip(words, meant, strict=True) if each.casefold() not in KINDS]
        words = [word for word in words if not (kind == "save" and word.casefold() == "throw")]
    if len(words) == 1 and kind != "attack":  # the "med" of "med kit" is no skill cut short
        words = [_in_full(_SHORT.get(words[0].casefold(), words[0]), USUAL_TESTS)]
    return kind, _capitalized(" ".join(words)) or None


def _in_full(word: str, tests: tuple[str, ...]) -> str:
    """The test that alone starts with these three letters or more, or else the word as it is."""
    found = [test for test in tests if len(word) >= 3 and test.startswith(word.casefold())]
    return found[0] if len(found) == 1 else word


def _capitalized(text: str) -> str:
    return text[:1].upper() + text[1:]
