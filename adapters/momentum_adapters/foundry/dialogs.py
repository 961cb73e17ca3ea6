"""The roll that a system's dialog is about to make, and the DC that the GM has given for it."""

from collections.abc import Iterator

from momentum_adapters.foundry import markup
from momentum_adapters.foundry.message import Message, parse_message
from momentum_adapters.foundry.systems import dnd5e_labels
from momentum_adapters.foundry.values import Json, dc, dig, items, one_line, word
from momentum_adapters.readings import ComingRoll, Kind

_KINDS: dict[str, Kind] = {
    **{"attack": "attack", "attack-roll": "attack"},
    **{"save": "save", "death": "save", "concentration": "save", "saving-throw": "save"},
}
_CONTROLS = "[data-dc], [data-pf2-dc]"


def read_dialog(roll: Json, card: Json | None, target: Json | None) -> ComingRoll:
    """`roll` comes from the player's browser. The GM's supplies `card` and `target`, and only they give a DC.

    The dialog's own DC has to agree with theirs, since cover or a second button can make it another.
    """
    kind, label = _test(roll)
    own, message = dc(roll.get("dc")), parse_message(card) if card else None
    if kind == "attack":
        given = {dc(dig(target, "ac"))}
    else:
        asked = _asked_for(message) if message else ()
        given = {dc(each.get("dc")) for each in asked if _test(each) == (kind, label)}
    found = {number for number in given if number and own in (None, number)}
    return ComingRoll(
        kind=kind,
        label=label,
        dc=found.pop() if len(found) == 1 else None,
        given_at=message.made_at if message and kind != "attack" else None,
        has_own_dc=own is not None,
    )


def _test(roll: Json) -> tuple[Kind, str | None]:
    """The kind and the label that the roll's own message would be read with."""
    purpose = word(roll.get("type"))
    kind = _KINDS.get(purpose, "check")
    if kind != "attack" and (statistic := one_line(roll.get("statistic"))):
        name = statistic.replace("-", " ").title()
        is_save = name in ("Fortitude", "Reflex", "Will")
        return ("save", one_line(f"{name} save")) if is_save else (kind, name)
    named = None if kind == "attack" else dnd5e_labels.from_ids(kind, purpose, roll)
    return kind, named or one_line(roll.get("name")) or one_line(roll.get("tool")) or None


def _asked_for(message: Message) -> Iterator[Json]:
    """Each roll that a card asks for, in the shape of a dialog's."""
    data = dig(message.system, "data")
    if message.type == "request" and isinstance(data, dict):
        yield data | {"type": "skill", "dc": data.get("target")}
    tokenbar = dig(message.flags, "monks-tokenbar")
    if dig(tokenbar, "what") == "savingthrow":  # its name for any request but a contest
        for request in items(tokenbar.get("requests")):
            purpose, key = word(dig(request, "type")), dig(request, "key")
            asked = {"type": purpose, "dc": tokenbar.get("dc")}
            yield asked | {"statistic": key}
            yield asked | {purpose if purpose in ("skill", "tool") else "ability": key}
    buttons = [each for each in items(dig(message.system, "buttons")) if isinstance(each, dict)]
    controls = [each | each["dataset"] if isinstance(each.get("dataset"), dict) else each for each in buttons]
    if "data-" in message.html:
        for node in markup.parse(message.html, "data-").css(_CONTROLS):
            controls.append({name.removeprefix("data-"): value for name, value in node.attributes.items()})
    for control in controls:
        is_save = control.get("action") in ("rollSave", "save")
        yield control | {
            "type": "save" if is_save else control.get("type"),
            "statistic": control.get("pf2-check") or control.get("save"),
            "dc": control.get("dc") or control.get("pf2-dc"),
        }
