"""The d20 game's chat commands."""

from itertools import islice
from typing import Any

from momentum_service.app.chat_arguments import ChatArguments, ChatCommand
from momentum_service.games.d20.rules.commands import Verdict
from momentum_service.protocol.replies import Refusal


def _burn(line: ChatArguments) -> dict[str, Any]:
    return {"type": "burn", "dc": line.take_number(), "character": line.character()}


def _dc(line: ChatArguments) -> dict[str, Any]:
    return {"type": "settle", "dc": line.take_number("dc 15"), "target": line.roll()}


def _verdict(verdict: Verdict, usage: str) -> ChatCommand:
    return ChatCommand(usage, lambda line: {"type": "settle", "verdict": verdict, "target": line.roll()})


def _usual(line: ChatArguments) -> dict[str, Any]:
    off = [word.casefold() for word in line.words] in (["off"], ["none"])
    return {"type": "rules", "set": {"default_dc": None if off else line.take_number("usual 12")}}


def _contest(line: ChatArguments) -> dict[str, Any]:
    campaign = line.campaign
    words = [word for word in line.words if word.casefold() not in ("vs", "and", "against")]
    for cut in range(1, len(words)):
        sides = words[:cut], words[cut:]
        if all(side[0].startswith("#") or line.matches(side) for side in sides):
            return {"type": "contest", "rolls": [line.roll(side) for side in sides]}
    one = line.roll(words, npcs=True)
    step = campaign.roll(one)
    for _, other in islice(campaign.rolls_before(), 50):
        if step and other.effective.character != step.effective.character:
            return {"type": "contest", "rolls": [other.effective.entry, one]}
    raise Refusal("unknown_target", "A contest needs a roll from each side first.")


def _pause(paused: bool) -> dict[str, Any]:
    return {"type": "rules", "set": {"paused": paused}}


CHAT_COMMANDS = {
    "burn": ChatCommand(
        "burn NAME DC: burn momentum for a sure success; both are optional", _burn, for_players=True
    ),
    "dc": ChatCommand("dc 15: give the last roll its DC, or with a NAME their last roll", _dc),
    "pass": _verdict("above", "pass: the last roll made it, or with a NAME their last roll"),
    "pass!": _verdict("well_above", "pass!: it made it by a lot"),
    "fail": _verdict("below", "fail: it missed"),
    "fail!": _verdict("well_below", "fail!: it missed by a lot"),
    "usual": ChatCommand("usual 12, usual off: the DC for rolls that have none", _usual),
    "contest": ChatCommand("contest: the last two rolls oppose each other, or name both sides", _contest),
    "pause": ChatCommand("pause: rolls change nothing", lambda _: _pause(True)),
    "resume": ChatCommand("resume: rolls count again", lambda _: _pause(False)),
}
