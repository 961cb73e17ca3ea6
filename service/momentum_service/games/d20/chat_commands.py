"""The d20 game's chat commands."""

from momentum_service.app.chat_arguments import ChatArguments, ChatCommand
from momentum_service.app.roll_lines import line_command
from momentum_service.catalogue import to_say
from momentum_service.games.d20 import contests
from momentum_service.games.d20.button_commands import Settle
from momentum_service.games.d20.rules.commands import Burn, Verdict
from momentum_service.protocol.commands import (
    ChangeRules,
    Command,
)


def _burn(line: ChatArguments) -> Command:
    line.words = [word for word in line.words if word.casefold() != "dc"]  # as in "burn DC 10"
    return Burn(dc=line.take_number(), character=line.character())


def _dc(line: ChatArguments) -> Command:
    return Settle(dc=line.take_number("dc 15"), target=line.roll())


def _verdict(verdict: Verdict, usage: str) -> ChatCommand:
    return ChatCommand(usage, lambda line: Settle(verdict=verdict, target=line.roll()))


def _usual(line: ChatArguments) -> Command:
    off = [word.casefold() for word in line.words] in (["off"], ["none"])
    return ChangeRules(set={"default_dc": None if off else line.take_number("usual 12")})


def _pause(paused: bool) -> Command:
    return ChangeRules(set={"paused": paused})


CHAT_COMMANDS = {
    "burn": ChatCommand(
        to_say("burn NAME DC: burn momentum for a sure success; both are optional"), _burn, for_players=True
    ),
    "roll": line_command(to_say("roll NAME 14+5 stealth dc 15: enter a roll of real dice")),
    "dc": ChatCommand(to_say("dc 15: give the last roll its DC, or with a NAME their last roll"), _dc),
    "pass": _verdict("above", to_say("pass: the last roll made it, or with a NAME their last roll")),
    "pass!": _verdict("well_above", to_say("pass!: it made it by a lot")),
    "fail": _verdict("below", to_say("fail: it missed")),
    "fail!": _verdict("well_below", to_say("fail!: it missed by a lot")),
    "usual": ChatCommand(to_say("usual 12, usual off: the DC for rolls that have none"), _usual),
    "contest": ChatCommand(
        to_say("contest: the two rolls just made, or else the next two, oppose; or add last, next or NAMEs"),
        contests.from_chat,
    ),
    "pause": ChatCommand(to_say("pause: rolls change nothing"), lambda _: _pause(True)),
    "resume": ChatCommand(to_say("resume: rolls count again"), lambda _: _pause(False)),
}
