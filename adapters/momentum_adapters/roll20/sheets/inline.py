"""[[Rolls]] in a line of chat, as macros and the 4E sheet's checks write them."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from momentum_adapters.readings import D20Test, Dice, Ignored, Reading
from momentum_adapters.roll20 import reasons
from momentum_adapters.roll20.dice import is_handful
from momentum_adapters.roll20.limits import MAX_TESTS
from momentum_adapters.roll20.message import INLINE, Message
from momentum_adapters.roll20.sheets.common import numbered, tested
from momentum_adapters.roll20.words import Purpose, plain, purpose_of

_SECOND_DIE = re.compile(r"[|/\\]+|or|\W*(?:(?:if|with|w/) )?(?:(?:dis)?adv(?:antage)?\W*)+", re.I)
_CONFIRMATION = re.compile(r"\bconfirm|\bcrit", re.I)
_ONLY_THE_ROW = re.compile(r"attack(?: roll)?|accuracy|to[- ]?hit", re.I)  # the heading has the weapon
_CLAUSE = re.compile("[,;|]")
_AGAINST = re.compile(r"\s*(?:\(|vs\b|versus|against)", re.I)
_OPPONENTS = re.compile(r"\b(?:vs\.?|versus|against) [^,;|]{1,60}['’]s(?: \w+)?:?$", re.I)  # "vs Troll's"
_MAX_RUN = 9
_BRACKETED = re.compile(r" ?\([^()]*\)")


def read(message: Message) -> list[Reading]:
    if message.text.lstrip().startswith("Momentum"):  # one of our own lines
        return [message.ignored(reasons.TALK)]
    readings = read_lines(message, message.lines)
    sides = {size for roll in message.inline.values() for size in roll.sides}
    if is_handful(sides) and all(isinstance(each, D20Test) and each.bare for each in readings):
        return [message.ignored(reasons.HANDFUL)]
    return readings


def read_lines(
    message: Message, lines: Iterable[str], title: str = "", character: str | None = None
) -> list[Reading]:
    """Each d20 is a test, named by the words beside it, or else by the title or the line above."""
    readings: list[D20Test | Ignored] = []
    heading, previous = title, None
    shown: set[str] = set()  # a macro can show one roll twice
    for line in lines:
        parts, earlier_lines = INLINE.split(line), len(readings)
        if len(parts) == 1:
            heading = title or line.strip() or heading
        for at in range(1, len(parts), 2):
            roll = message.inline.get(int(parts[at]))
            if roll is None or not roll.is_test or parts[at] in shown:
                continue
            if len(readings) > MAX_TESTS:
                return [message.ignored(reasons.TOO_MANY)]
            shown.add(parts[at])
            before, after = plain(parts[at - 1]), plain(parts[at + 1])
            last = readings[-1] if readings else None
            follows = last if len(readings) > earlier_lines and isinstance(last, D20Test) else None
            if follows and _OPPONENTS.search(before[-80:]):
                if follows.dc is None and roll.total > 0:
                    readings[-1] = replace(follows, dc=roll.total, bare=False)
            elif previous and roll.repeats(previous) and _SECOND_DIE.fullmatch(before[:40]):
                if isinstance(last, D20Test) and last.other is None:
                    readings[-1] = replace(last, other=Dice(roll.d20s[0], roll.total))
            elif not (last and _CONFIRMATION.search(before)):
                previous = roll
                purpose = _purpose(before, after, heading, ends_line=at + 2 == len(parts))
                if follows and follows.kind == "attack" and purpose == Purpose():
                    purpose = Purpose(kind="attack", label=follows.label)  # the rest of a full attack
                beside = (*_own_words(message, parts, at), roll.comment, heading)
                readings.append(tested(message, roll, purpose, character, beside=beside))
    return numbered(message, readings)


def _own_words(message: Message, parts: list[str], at: int) -> tuple[str, str]:
    """The text after and before the roll at `parts[at]`, as far as the next dice, with any numbers in it."""

    def run(step: int) -> tuple[str, bool]:
        texts, index = [parts[at + step]], at + 2 * step
        while 0 < index < len(parts) and len(texts) < _MAX_RUN:
            roll = message.inline.get(int(parts[index]))
            is_second_die = bool(_SECOND_DIE.fullmatch(plain(texts[-1])[:40]))
            if roll is None or (roll.sides and not is_second_die):
                return "".join(texts[::step]), bool(roll and roll.d20s)
            texts += ["" if roll.sides else f"$[[{parts[index]}]]", parts[index + step]]
            index += 2 * step
        return "".join(texts[::step]), False

    (after, d20_follows), (before, d20_precedes) = run(1), run(-1)
    # Between two d20s, the first clause is the first's and the last is the second's.
    if d20_follows:
        after = _CLAUSE.split(after)[0] if _CLAUSE.search(after) or _AGAINST.match(after) else ""
    if d20_precedes:
        before = _CLAUSE.split(before)[-1] if _CLAUSE.search(before) or not _AGAINST.match(before) else ""
    return after, before


def _purpose(before: str, after: str, heading: str, *, ends_line: bool) -> Purpose:
    # In "[[1d20]] (Strength Check)" the brackets say it all, whatever flavour comes first.
    if (bracketed := _BRACKETED.match(after)) and (purpose := purpose_of(bracketed[0])) != Purpose():
        return purpose
    beside = [purpose_of(before), purpose_of(after if ends_line else _CLAUSE.split(after)[0])]
    if not ends_line and beside[1].ignored == reasons.DAMAGE:  # those words belong to the next roll
        beside.pop()
    said = [purpose for purpose in (*beside, purpose_of(heading)) if purpose != Purpose()]
    for each in said:
        if _ONLY_THE_ROW.fullmatch(each.label or ""):
            return replace(each, label=purpose_of(heading).label or each.label)
        if each.kind != "check" or each.ignored == reasons.INITIATIVE:
            return each
    return next((each for each in said if each.known), said[0] if said else Purpose())
