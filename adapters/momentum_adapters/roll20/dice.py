"""Roll20's tree of terms for one roll, and what it comes to."""

import math
import re
from collections.abc import Iterator, Set
from typing import Any

from msgspec import Struct

from momentum_adapters.roll20 import reasons
from momentum_adapters.roll20.arithmetic import value_of
from momentum_adapters.roll20.limits import MAX_DEPTH, MAX_FORMULA, refuse_over

_UNMODIFIED = re.compile(r"[\s{(]*\d*d20[a-z<>=\d]*[\s})]*(?:$|[^-+*/\s\w]|(?<=\s)[a-z])", re.I)
# Exploding dice, matches, and keeping within one group's member are not added up as they are listed.
_OWN_ADDING = re.compile(r"\d(?:!|mt)|\{[^,]*\}\s*[kd]", re.I)


class Face(Struct, gc=False):
    """A die's face, or the total of one member of a group."""

    v: float | None = None
    d: bool | None = None  # dropped or re-rolled


class Term(Struct):
    type: str = ""  # R dice, G a group in braces, M arithmetic, L a [label], C a comment
    dice: float | None = None
    sides: float | str | None = None
    table: str | None = None
    results: list[Face] = []
    rolls: list[list["Term"]] = []
    mods: Any = None
    text: str | None = None
    expr: str | float = ""


class Result(Struct):
    total: float
    rolls: list[Term] = []


class Roll(Struct, frozen=True, kw_only=True):
    formula: str
    total: int
    d20s: tuple[int, ...] = ()  # those that count
    d6s: tuple[int, ...] = ()
    uncapped: int | None = None  # the first member of `{a,b}`, whichever was kept
    dc: int | None = None
    sides: frozenset[int] = frozenset()  # of every die that fell
    fault: str | None = None  # one of `reasons`, where its d20 is no test
    comment: str = ""

    @property
    def is_test(self) -> bool:
        return len(self.d20s) == 1 and not self.fault

    @property
    def is_unmodified(self) -> bool:
        """Whether it is a d20 with no bonus, not even +0."""
        return self.d20s == (self.total,) and bool(_UNMODIFIED.match(self.formula[:MAX_FORMULA]))

    def repeats(self, first: "Roll") -> bool:
        """Whether this test is the same roll made again, as a second die for advantage is."""
        return self.formula == first.formula or self.total - self.d20s[0] == first.total - first.d20s[0]


def roll_of(formula: str, result: Result) -> Roll:
    terms = result.rolls
    total, dc, under = whole(result.total), None, False
    every = list(_walk(terms))
    for term in every:
        target = term.mods.get("success") if isinstance(term.mods, dict) else None
        if isinstance(target, dict) and any(_d20s([term])):
            # With a target, Roll20's own total is a count of successes.
            total = sum(_kept(term))
            point = target.get("point")
            under = target.get("comp") == "<="
            dc = whole(point) if target.get("comp") == ">=" and isinstance(point, int | float) else None
    members = next((term.results for term in terms if term.type == "G"), [])
    d20s = tuple(_d20s(terms))
    sides = frozenset(
        whole(term.sides) for term in every if isinstance(term.sides, int | float) and term.results
    )
    fault = None
    if d20s and (under or any(map(_crits_low, every)) or _is_subtracted(terms)):
        fault = reasons.ROLL_UNDER
    elif d20s and is_handful(sides):
        fault = reasons.HANDFUL
    elif d20s and _is_impossible(formula, result, every):
        fault = reasons.IMPOSSIBLE
    return Roll(
        formula=formula,
        total=total,
        d20s=d20s,
        d6s=tuple(face for term in _walk(terms) if _is_die(term, 6) for face in _kept(term)),
        uncapped=whole(members[0].v) if len(members) > 1 else None,
        dc=dc,
        sides=sides,
        fault=fault,
        comment=" ".join(term.text or "" for term in terms if term.type == "C"),
    )


def whole(number: float | None) -> int:
    return math.floor(number) if number is not None and math.isfinite(number) else 0


def is_handful(sides: Set[int]) -> bool:
    """Whether dice of these sizes were thrown for a table or to try the dice, and not as a d20's bonuses."""
    return 100 in sides or sides >= {4, 6, 8, 10, 12}


def _crits_low(term: Term) -> bool:
    """`1d20cs<1` marks the lowest face as the best."""
    ranges = term.mods.get("customCrit") if _is_die(term, 20) and isinstance(term.mods, dict) else None
    return isinstance(ranges, list) and all(
        isinstance(each, dict) and each.get("comp") in ("<=", "==") and each.get("point") in range(1, 6)
        for each in ranges or [None]
    )


def _is_subtracted(terms: list[Term]) -> bool:
    """`12-1d20` is by how much the die got under 12."""
    arithmetic = ""
    for term in terms:
        if _is_die(term, 20):
            return arithmetic.rstrip("( ").endswith("-")
        arithmetic += str(term.expr)
    return False


def _is_impossible(formula: str, result: Result, every: list[Term]) -> bool:
    """Whether the terms surely come to another total. False where we cannot add them up."""
    counts_successes = any(isinstance(term.mods, dict) and "success" in term.mods for term in every)
    if counts_successes or any(term.table for term in every) or _OWN_ADDING.search(formula[:MAX_FORMULA]):
        return False
    if any(face > 20 for term in every if _is_die(term, 20) for face in _kept(term)):
        return True
    parts = (
        f"({sum(face.v or 0 for face in term.results if not face.d)})"
        if term.type in ("R", "G")
        else str(term.expr)
        for term in result.rolls
    )
    arithmetic = " ".join(parts)
    value = value_of(arithmetic) if len(arithmetic) <= MAX_FORMULA else None
    return value is not None and abs(value - result.total) >= 1


def _walk(terms: list[Term], depth: int = 0) -> Iterator[Term]:
    refuse_over(MAX_DEPTH, depth, "groups within groups")
    for term in terms:
        yield term
        for member in term.rolls:
            yield from _walk(member, depth + 1)


def _is_die(term: Term, sides: int) -> bool:
    return term.type == "R" and term.sides == sides and not term.table


def _kept(term: Term) -> list[int]:
    return [whole(face.v) for face in term.results if not face.d]


def _d20s(terms: list[Term]) -> Iterator[int]:
    for term in terms:
        if _is_die(term, 20):
            # One die with several faces kept has exploded, and the first is the natural roll.
            faces = _kept(term)[:1] if term.dice == 1 else _kept(term)
            yield from (min(face, 20) for face in faces if face >= 1)
        elif term.type == "G":
            yield from _group_d20s(term)


def _group_d20s(group: Term) -> list[int]:
    members = [list(_d20s(member)) for member in group.rolls]
    if len(members) < 2 or len(members) != len(group.results):
        return [face for faces in members for face in faces]
    pairs = list(zip(members, group.results, strict=True))
    if kept := [face for faces, total in pairs if not total.d for face in faces]:
        return kept
    # A fixed number won, as in Reliable Talent's {1d20,10}kh1: the die counts as raised to it.
    for faces, total in pairs:
        if len(faces) == 1:
            return [max(1, min(20, faces[0] + sum(_kept(group)) - whole(total.v)))]
    return []
