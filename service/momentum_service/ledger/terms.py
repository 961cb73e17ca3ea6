"""The words for stored codes and values, such as an outcome, a field or a condition."""

from collections.abc import Mapping

from momentum_service.catalogue import say, to_say

_SHARED = {
    "momentum": to_say("momentum"),
    "reset": to_say("reset"),
    "maximum": to_say("maximum"),
    "conditions": to_say("conditions"),
    "name": to_say("name"),
    "label": to_say("label"),
    "reason": to_say("reason"),
    "outcome": to_say("outcome"),
    "roll": to_say("roll"),
    "burn": to_say("burn"),
    "character": to_say("character"),
    "actor": to_say("actor"),
    "held": to_say("held"),
    "unknown": to_say("unknown"),
    "everyone": to_say("everyone"),
    "gm": to_say("gm"),
    "condition": to_say("condition"),
    "adjust": to_say("adjust"),
    "rules": to_say("rules"),
    "import": to_say("import"),
    "end_session": to_say("end session"),
    "amend": to_say("amend"),
    "undo": to_say("undo"),
    "contest": to_say("contest"),
    "call_contest": to_say("call contest"),
    "replay": to_say("replay"),
    "request": to_say("request"),
    "decline": to_say("decline"),
    "announce": to_say("announce"),
}


def term_in(terms: Mapping[str, str], value: object) -> str:
    """A value in the present language. One that has no term, such as a number or typed text, is as it is."""
    if isinstance(value, list | tuple):
        return ", ".join(term_in(terms, each) for each in value) or say("none")
    if isinstance(value, bool):
        return say("yes") if value else say("no")
    if value is None:
        return say("none")
    message = terms.get(str(value)) or _SHARED.get(str(value))
    return say(message) if message else str(value)
