"""The d20 game's chat commands."""

from difflib import get_close_matches

from momentum_service.app.chat_arguments import ChatArguments, ChatCommand
from momentum_service.app.roll_lines import line_command
from momentum_service.catalogue import to_say
from momentum_service.games.d20 import contests
from momentum_service.games.d20.button_commands import Settle
from momentum_service.games.d20.calls import split_dc
from momentum_service.games.d20.labels import named_test
from momentum_service.games.d20.rules.commands import Burn, CallRoll, Verdict
from momentum_service.games.d20.usual_tests import USUAL_TESTS
from momentum_service.ledger.requests import recent, request_in
from momentum_service.protocol.cards import Who
from momentum_service.protocol.commands import (
    ChangeRules,
    Command,
)
from momentum_service.protocol.reading import comparable
from momentum_service.protocol.shim_frames import Withdraw
from momentum_service.views.names import outsider


def _burn(line: ChatArguments) -> Command:
    dc = None
    if not line.matches(line.words):  # a name like "Guard 2" keeps its number
        line.words = [word for word in line.words if word.casefold() != "dc"]
        dc = line.take_number()
    name, words = _name_and_label(line)
    label, within = split_dc(" ".join(words))
    kind = named_test(line.campaign, label).kind
    return Burn(
        character=line.character(name), dc=within if dc is None else dc, label=label or None, kind=kind
    )


def _name_and_label(line: ChatArguments) -> tuple[list[str], list[str]]:
    """Splits "Mira for Athletics", where either part and the "for" may be left out."""
    words, said = line.words, [word.casefold() for word in line.words]
    if "for" in said and not line.matches(words):
        cut = said.index("for")
        if not cut or line.matches(words[:cut]):
            return words[:cut], words[cut + 1 :]
    party = [comparable(line.audience.plain_name(who)) for who in line.audience.states()]
    for count in range(min(len(words), 8), 0, -1):
        typed = " ".join(said[:count])
        is_test = typed not in party and typed in USUAL_TESTS
        if not is_test and (line.matches(words[:count]) or outsider(line.audience, typed)):
            return words[:count], words[count:]
    # A slip in a name is refused, since as a label it would spend someone else's momentum.
    first_names = [name.split()[0] for name in party]
    is_slip = said and said[0] not in USUAL_TESTS and get_close_matches(said[0], first_names, 1, 0.75)
    return (words[:1], []) if is_slip else ([], words)


def _withdraw(line: ChatArguments) -> Command:
    """With no name, it is the sender's latest request."""
    sender = line.player and Who(line.player.name, line.player.id)
    asked = (request_in(entry) for entry in reversed(recent(line.campaign, line.now)))
    own = next((each.character for each in asked if each.player == sender), None)
    return Withdraw(character=own if own and not line.words else line.character())


def _call(line: ChatArguments) -> Command:
    words = line.words[1:] if [word.casefold() for word in line.words[:1]] == ["for"] else line.words
    return CallRoll(label=" ".join(words) or "?")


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
        to_say("burn NAME Athletics DC: burn momentum for a sure success; all three are optional"),
        _burn,
        for_players=True,
    ),
    "withdraw": ChatCommand(
        to_say("withdraw: take back a request that waits for the GM"),
        _withdraw,
        for_players=True,
    ),
    "call": ChatCommand(to_say("call Perception 15: call for a roll; the table never hears the DC"), _call),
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
