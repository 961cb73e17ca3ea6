"""Rebuilds a roll's terms from what the page shows: its formula, and its faces in the order thrown."""

import re
from collections import deque
from collections.abc import Iterable
from typing import Any

from momentum_adapters.roll20.arithmetic import value_of
from momentum_adapters.roll20.dice import Face, Result, Roll, Term, roll_of
from momentum_adapters.roll20.limits import MAX_DEPTH, MAX_FORMULA, refuse_over

_COUNT = r"(?:\d+|\([^()]{0,40}\))"
_TOKEN = re.compile(
    rf"""\s*(?:
      (?P<dice>(?P<count>{_COUNT})?(?:d(?P<sides>{_COUNT}|f)|t\[[^\]]*\]))
    | (?P<label>\[[^\]]*\])
    | (?P<math>\d++\.?+\d*+(?!st|nd|rd|th)|\.\d+|[-+*/%()]|(?:floor|ceil|round|abs)(?=\())
    | (?P<mark>[{{,}}])
    )""",
    re.I | re.X,
)
_MOD = re.compile(r"(c[sf]|ro?|[kd][hl]?|![!p]?|s[ad]?|mt?|f|(?=[<>=]))([<>=]?)(\d{0,9})", re.I)
_COMPARISONS = {">": ">=", "<": "<=", "=": "=="}


def rebuilt(formula: str, throws: Iterable[list[Face]], total: float) -> Roll:
    """`throws` holds the faces of each dice term, left to right."""
    reader = _Reader(formula[:MAX_FORMULA], deque(throws))
    terms, _ = reader.member()
    end = len(reader.text[: reader.at].rstrip("( "))  # a bracket that was never closed opens the comment
    terms.append(Term("C", text=reader.text[end:]))
    return roll_of(formula, Result(total, terms))


class _Reader:
    def __init__(self, text: str, throws: deque[list[Face]]) -> None:
        self.text, self.throws, self.at = text, throws, 0

    def member(self, depth: int = 0) -> tuple[list[Term], str]:
        """The terms up to a comment or the end of a group's member, and their arithmetic."""
        refuse_over(MAX_DEPTH, depth, "groups within groups")
        terms: list[Term] = []
        arithmetic = ""
        while token := _TOKEN.match(self.text, self.at):
            if token["mark"] in (",", "}") or (token["dice"] and not self.throws):
                break
            self.at = token.end()
            if token["math"]:
                terms.append(Term("M", expr=token["math"]))
                arithmetic += token["math"]
            elif not token["label"]:
                term = self._group(depth + 1) if token["mark"] else self._dice(token)
                terms.append(term)
                arithmetic += f"({sum(face.v or 0 for face in term.results if not face.d)})"
        return terms, arithmetic

    def _dice(self, token: re.Match[str]) -> Term:
        mods, _ = self._mods()
        count, sides = _value(token["count"] or "1"), _value(token["sides"] or "0")
        return Term("R", dice=count, sides=sides, results=self.throws.popleft(), mods=mods)

    def _group(self, depth: int) -> Term:
        group = Term("G")
        while True:
            terms, arithmetic = self.member(depth)
            group.rolls.append(terms)
            group.results.append(Face(_value(arithmetic)))
            token = _TOKEN.match(self.text, self.at)
            if not token or not token["mark"]:
                return group
            self.at = token.end()
            if token["mark"] == "}":
                break
        group.mods, keep = self._mods()
        # A tooltip does not mark the members that a group dropped.
        if keep and len(group.results) > 1:
            how, count = keep
            ranked = sorted(group.results, key=lambda face: face.v or 0, reverse=how in ("k", "kh", "dh"))
            for face in ranked[count:] if how.startswith("k") else ranked[:count]:
                face.d = True
        return group

    def _mods(self) -> tuple[dict[str, Any], tuple[str, int] | None]:
        mods: dict[str, Any] = {}
        keep = None
        while mod := _MOD.match(self.text, self.at):
            self.at = mod.end()
            name, comparison, number = mod[1].lower(), mod[2], mod[3]
            if not name and number:
                mods["success"] = {"comp": _COMPARISONS[comparison], "point": int(number)}
            elif name == "cs" and number:
                mods["customCrit"] = [{"comp": _COMPARISONS[comparison or "="], "point": int(number)}]
            elif name[:1] in ("k", "d"):
                keep = name, int(number or 1)
        return mods, keep


def _value(arithmetic: str) -> float:
    return value_of(re.sub(r"(?<=[\d)])\(", "*(", arithmetic)) or 0
