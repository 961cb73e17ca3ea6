"""The kept d20 of a serialised roll. It is found by the terms: formulas differ between versions."""

import re
from typing import Any, NamedTuple

from momentum_adapters import json_text
from momentum_adapters.foundry import formula, reasons
from momentum_adapters.foundry.message import Message
from momentum_adapters.foundry.values import Json, items, required, whole, word
from momentum_adapters.readings import Unreadable

_BONUS_DICE = frozenset({4, 6, 8, 10, 12})
_COUNTS_LOW = re.compile(r"d20\w{0,20}?(?:(?:cs|ms)<|cf>)", re.I)  # "1d20cs<=12" succeeds on 12 or less


class D20(NamedTuple):
    die: int
    total: int
    options: Any  # the die's own, not the roll's


class _Kept(NamedTuple):
    faces: list[Any]
    options: Any = None


def rolls_of(message: Message) -> list[Json]:
    if message.rolls:
        return [_decode(roll, f"rolls[{index}]") for index, roll in enumerate(message.rolls) if roll]
    return [_decode(message.roll, "roll")] if message.roll else []


def kept_d20(roll: Json) -> D20 | None:
    """None unless the roll is a d20 test; `why_no_test` gives the reason."""
    found = _judged(roll)
    return found if isinstance(found, D20) else None


def is_impossible(roll: Json) -> bool:
    """Whether it would be a d20 test, but for a total that its dice cannot give."""
    return _judged(roll) == reasons.IMPOSSIBLE


def why_no_test(rolls: list[Json]) -> str:
    found = (each for each in map(_judged, rolls) if isinstance(each, str) and each != reasons.NO_D20)
    return next(found, reasons.NO_D20 if rolls else reasons.NOT_A_ROLL)


def _judged(roll: Json) -> D20 | str:
    kept = _in_roll(roll)
    if kept is None or len(kept.faces) != 1:
        return reasons.NO_D20
    own = next((member for member in unbundled(roll) if member is roll or _in_roll(member)), roll)
    d20 = D20(_face(kept.faces[0]), required(own.get("total"), "rolls.total"), kept.options)
    if is_odd_handful(sizes_in(roll)):
        return reasons.ODD_DICE
    if _COUNTS_LOW.search(word(own.get("formula"))):
        return reasons.ROLL_UNDER
    # A module that adds a bonus to the terms may leave the formula as it was.
    if (
        formula.can_give(own.get("formula"), d20.die, d20.total)
        or formula.sum_of(own.get("terms")) == d20.total
    ):
        return d20
    return reasons.IMPOSSIBLE


def unbundled(roll: Json) -> list[Json]:
    """The rolls in a pool that only throws them together, such as `{1d20+5, 1d8}`; else the roll itself."""
    terms = items(roll.get("terms"))
    pool = terms[0] if len(terms) == 1 and isinstance(terms[0], dict) else {}
    if (
        "faces" in pool
        or pool.get("fn")
        or pool.get("modifiers")
        or not all(map(_is_active, items(pool.get("results"))))
    ):
        return [roll]
    return [member for member in items(pool.get("rolls")) if isinstance(member, dict)] or [roll]


def sizes_in(part: Any) -> set[int]:
    """The number of faces of each kind of die in a roll, or in a part of one."""
    if not isinstance(part, dict):
        return set()
    if "faces" in part:
        return {whole(part["faces"]) or 0}
    sizes = sizes_in(part["roll"]) if "roll" in part else set()
    for name in ("terms", "dice", "rolls"):
        if name in part:
            sizes.update(*map(sizes_in, items(part[name])))
    return sizes


def is_odd_handful(sizes: set[int]) -> bool:
    """A percentile game's throw, or someone trying out their dice. No test has so many kinds of bonus die."""
    return 100 in sizes or len(sizes & _BONUS_DICE) >= 4


def stored_roll(value: Any) -> Json:
    """A roll that a system or module keeps in its own data, as an object or as text; else empty."""
    return _decode(value, "roll") if value and isinstance(value, str | dict) else {}


def active_d20s(roll: Json) -> list[int]:
    kept = _in_roll(roll)
    return [_face(face) for face in kept.faces] if kept else []


def _face(value: Any) -> int:
    return required(value, "rolls.terms.results.result", 1, 20)


def _decode(roll: str | Json, field: str) -> Json:
    try:
        decoded = json_text.decode(roll, object) if isinstance(roll, str) else roll
    except ValueError:
        raise Unreadable(f"`{field}` is not valid JSON.") from None
    except RecursionError:
        raise Unreadable(f"`{field}` is nested too deeply.") from None
    if decoded is None:
        return {}
    if not isinstance(decoded, dict):
        raise Unreadable(f"`{field}` must be a JSON object.")
    if not isinstance(decoded.get("terms", []), list):
        raise Unreadable(f"`{field}.terms` must be a list.")
    return decoded


def _in_roll(roll: Any) -> _Kept | None:
    if not isinstance(roll, dict):
        return None
    # `dice` has the dice of 2020, and those of brackets that older versions worked out to a number.
    for name in ("terms", "dice"):
        if name not in roll:
            continue
        if found := [
            kept for term in items(roll[name]) if isinstance(term, dict) and (kept := _in_term(term))
        ]:
            # In a sheet's own test, a further d20 is a bonus. Anywhere else it makes a sum.
            return found[0] if "d20" in word(roll.get("class")).lower() else _together(found)
    return None


def _together(found: list[_Kept]) -> _Kept:
    return _Kept([face for kept in found for face in kept.faces], found[0].options)


def _in_term(term: Json) -> _Kept | None:
    if "faces" in term:
        return _in_die(term) if whole(term["faces"]) == 20 else None
    if "rolls" in term:
        return _in_pool(term)
    return _in_roll(term.get("roll", term))


def _in_die(term: Json) -> _Kept:
    results = term.get("results", term.get("rolls", []))
    if not isinstance(results, list) or not all(isinstance(result, dict) for result in results):
        raise Unreadable("`rolls.terms.results` must be a list of objects.")
    faces = []
    for result in results:
        if result.get("active", not (result.get("discarded") or result.get("rerolled"))):
            # A minimum (Reliable Talent) sets both; counting successes sets `count` alone.
            raised = result.get("rerolled") and "count" in result
            faces.append(result["count"] if raised else result.get("result", result.get("roll")))
            if result.get("exploded"):
                break
    return _Kept(faces, term.get("options"))


def _in_pool(term: Json) -> _Kept | None:
    """`{1d20, 1d20}kh` and `max(1d20, 1d20)` are advantage; `{1d20, 10}kh` is an early Reliable Talent."""
    rolls = [roll for roll in items(term["rolls"]) if isinstance(roll, dict)]
    found = [_in_roll(roll) for roll in rolls]
    if not any(found):
        return None
    totals = [whole(roll.get("total")) or 0 for roll in rolls]
    if term.get("fn") in ("max", "min"):
        chosen = [totals.index(max(totals) if term["fn"] == "max" else min(totals))]
    else:
        results = dict(enumerate(items(term.get("results"))))
        chosen = [index for index in range(len(rolls)) if _is_active(results.get(index))]
    dice = [kept for index in chosen if (kept := found[index])]
    if dice:
        return _together(dice)
    return _Kept([totals[index] for index in chosen if 1 <= totals[index] <= 20])


def _is_active(result: Any) -> bool:
    return not isinstance(result, dict) or bool(result.get("active", True))
