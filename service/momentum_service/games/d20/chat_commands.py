"""The d20 game's chat commands."""

from typing import Any

from momentum_service.app.chat_arguments import ChatArguments, ChatCommand
from momentum_service.games.d20 import contests
from momentum_service.games.d20.rules.commands import Verdict


def _burn(line: ChatArguments) -> dict[str, Any]:
    line.words = [word for word in line.words if word.casefold() != "dc"]  # as in "burn DC 10"
    return {"type": "burn", "dc": line.take_number(), "character": line.character()}


def _dc(line: ChatArguments) -> dict[str, Any]:
    return {"type": "settle", "dc": line.take_number("dc 15"), "target": line.roll()}


def _verdict(verdict: Verdict, usage: str) -> ChatCommand:
    return ChatCommand(usage, lambda line: {"type": "settle", "verdict": verdict, "target": line.roll()})


def _usual(line: ChatArguments) -> dict[str, Any]:
    off = [word.casefold() for word in line.words] in (["off"], ["none"])
    return {"type": "rules", "set": {"default_dc": None if off else line.take_number("usual 12")}}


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
    "contest": ChatCommand(
        "contest: the two rolls just made, or else the next two, oppose; or add last, next or NAMEs",
        contests.from_chat,
    ),
    "pause": ChatCommand("pause: rolls change nothing", lambda _: _pause(True)),
    "resume": ChatCommand("resume: rolls count again", lambda _: _pause(False)),
}
