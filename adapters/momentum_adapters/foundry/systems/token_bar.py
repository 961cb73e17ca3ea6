"""Monk's TokenBar, a module for any system. One card asks for rolls, and its flags gather them."""

from msgspec.structs import replace

from momentum_adapters.foundry import flavor, reasons, saves, unread
from momentum_adapters.foundry.card import Card
from momentum_adapters.foundry.shared_cards import Roller, read_roll
from momentum_adapters.foundry.systems import dnd5e_labels
from momentum_adapters.foundry.values import Json, dc, dig, id_of, items, one_line, word
from momentum_adapters.limits import MAX_ROLLS
from momentum_adapters.readings import D20Test, Ignored, Kind, Reading, Unreadable, Verdict

_FLAG = "monks-tokenbar"
_SEEN_BY_ROLLER = ("roll", "gmroll")  # the others are "blindroll" and "selfroll"
_VERDICTS: dict[bool | str, Verdict] = {True: "above", "success": "above", False: "below", "failed": "below"}


def is_request(card: Card) -> bool:
    """The module's other cards, such as an award of experience, have no roll mode."""
    return bool(card.flag(_FLAG, "what") or card.flag(_FLAG, "rollmode")) and bool(_tokens(card.flag(_FLAG)))


def read(card: Card) -> list[Reading]:
    flags = card.flag(_FLAG)
    tokens = _tokens(flags)
    if len(tokens) > MAX_ROLLS:
        raise Unreadable(f"`flags.{_FLAG}` has more than {MAX_ROLLS} tokens.")
    contest = flags.get("what") == "contestedroll" or "actors" in flags
    readings = [_read_token(card, token, contest) for token in tokens if isinstance(token.get("roll"), dict)]
    tests = [reading for reading in readings if isinstance(reading, D20Test)]
    if contest and len(tests) == len(tokens) == 2:
        tests = [replace(test, contest=rival.id) for test, rival in zip(tests, reversed(tests), strict=True)]
    if not readings:
        return card.ignore(reasons.NOT_A_ROLL)
    ignored = (replace(each, id=card.message.entry_id()) for each in readings if isinstance(each, Ignored))
    return unread.marked([*tests, *ignored], card)


def _tokens(flags: Json) -> list[Json]:
    """In 2021 a contest's sides were in `actors`, and a group's in `tokens`."""
    found = [value for key, value in flags.items() if key.startswith("token")]
    found += items(flags.get("actors")) + items(flags.get("tokens"))
    return [token for token in found if isinstance(token, dict) and id_of(token.get("id"))]


def _read_token(card: Card, token: Json, contest: bool) -> D20Test | Ignored:
    flags = card.flag(_FLAG)
    purpose, key, name = _request(token, flags)
    if key == "init":
        return Ignored(card.message.entry_id(), reasons.INITIATIVE)
    if "actorid" in token:
        ids = token["id"], token["actorid"]
    else:
        ids = token.get("tokenid") or token["id"], token["id"]
    roller = Roller(id_of(ids[0]), id_of(ids[1]), one_line(token.get("name")))
    test = read_roll(card, roller, token["roll"], name)
    if isinstance(test, Ignored):
        return test
    kind: Kind = "save" if purpose in ("save", "saving") or key == "death" else "check"
    target = None if contest else dc(flags.get("dc"))
    passed = token.get("passed")  # with no DC, the GM may mark a roll by hand
    mode = flags.get("rollmode") or "roll"
    secret = test.secret or mode not in _SEEN_BY_ROLLER or token.get("reveal") is False
    return replace(
        test,
        kind=kind,
        label=_label(card.system, kind, purpose, key) or test.label,
        save=saves.named(key) if kind == "save" else None,
        dc=target,
        verdict=_VERDICTS.get(passed)
        if isinstance(passed, (bool, str)) and not (target or contest)
        else None,
        bare=purpose == "dice" and not (target or contest),
        secret=secret,
        public=test.public and mode == "roll" and not secret,
        speaker=replace(test.speaker, npc=True) if _is_unknown_npc(card, token, roller) else test.speaker,
    )


def _is_unknown_npc(card: Card, token: Json, roller: Roller) -> bool:
    return token.get("npc") is True and roller.actor not in card.actors


def _request(token: Json, flags: Json) -> tuple[str, str, str]:
    """What was rolled: its type, its key and its name. A token may have chosen among several requests."""
    for source in (token, flags):
        request = source.get("request") or next(iter(items(source.get("requests"))), None)
        name = dig(request, "name") or source.get("requestname") or flags.get("name")
        if isinstance(request, dict):
            return word(request.get("type")), word(request.get("key")), flavor.heading(word(name))
        if request:
            return word(source.get("requesttype")), word(request), flavor.heading(word(name))
    return "", "", ""


def _label(system: str, kind: Kind, purpose: str, key: str) -> str | None:
    """As the system's own sheet would have it, so that a latecomer joins the group."""
    if key == "death":
        return "Death save"
    if system in ("dnd5e", "sw5e"):
        return dnd5e_labels.from_ids(kind, purpose, {"skill" if purpose == "skill" else "ability": key})
    if system in ("pf2e", "sf2e") and purpose != "dice":
        name = key.replace("-", " ").title()
        return flavor.label_from(one_line(f"{name} save" if kind == "save" else name))
    return None
