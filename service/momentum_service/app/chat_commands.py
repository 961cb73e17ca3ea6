"""Chat commands, the same in both VTTs."""

import html
import re
from collections.abc import Iterable
from difflib import get_close_matches

from momentum_service.app.chat_arguments import NUMBER, ChatArguments, ChatCommand
from momentum_service.app.game import game_of
from momentum_service.app.typed_conditions import names_in
from momentum_service.catalogue import say, to_say
from momentum_service.ledger.campaign import Campaign
from momentum_service.ledger.conditions import plain
from momentum_service.ledger.undo_targets import to_redo, to_undo
from momentum_service.protocol.cards import Who
from momentum_service.protocol.commands import (
    Adjust,
    Command,
    Condition,
    EndSession,
    Replay,
    Undo,
    with_reason,
)
from momentum_service.protocol.reading import QUOTES, quoted
from momentum_service.protocol.replies import Refusal
from momentum_service.views.display import display_of
from momentum_service.views.history.corrected import concerns
from momentum_service.views.history.why_in_words import why_in_words
from momentum_service.views.names import outsider
from momentum_service.views.table.party import party_in_words

_PREFIX = re.compile(r"^\s*[/!](?:momentum|mo)\b", re.IGNORECASE)


def parse(campaign: Campaign, text: str, player: Who | None, speaker: str | None, now: int) -> Command | str:
    """The command that a line means, or the words that answer it. The caller checks the command's limits."""
    if text.lstrip().startswith("<p>"):  # a line as Foundry 14's chat box gives it
        text = html.unescape(re.sub(r"</?p>|<br ?/?>", " ", text))
    words = _PREFIX.sub("", text).replace("−", "-").split()
    line = ChatArguments(campaign, words[1:], player, speaker, now)
    if not words:
        return party_in_words(line.audience)
    known = _commands_of(campaign)
    verb = words[0].casefold()
    if verb in ("help", "?"):
        usages = (
            say(word.usage)
            for word in known.values()
            if (word.for_players or not player) and word.offered(campaign.rules)
        )
        reasons = [] if player else [say("End a correction with 'because' and your reason, for the log.")]
        return "\n".join([say("Momentum commands. With no words, it shows the party."), *usages, *reasons])
    words, reason = (words, None) if verb in known and known[verb].is_free_text else _without_reason(words)
    if verb in known and verb != "+1":
        word, line.words = known[verb], words[1:]
    elif any(NUMBER.fullmatch(end) and end[0] in "+-" for end in (words[0], words[-1])):
        word, line.words = known["+1"], words
    else:
        raise Refusal("invalid", _unknown(verb, known))
    # Before any name or position is looked up: an error about those could give a held roll away.
    if not word.for_players:
        line.audience.require_gm()
    meant = word.parse(line)
    return meant if isinstance(meant, str) else with_reason(meant, reason)


def _commands_of(campaign: Campaign) -> dict[str, ChatCommand]:
    """By verb. A game's own command replaces a shared one."""
    return {**CHAT_COMMANDS, **game_of(campaign).chat_commands}


def _unknown(verb: str, known: Iterable[str]) -> str:
    for meant in get_close_matches(verb[:60], list(known), n=1):
        return say(
            "There is no command {verb}; did you mean {meant}? Try 'help'.",
            verb=quoted(verb),
            meant=quoted(meant),
        )
    return say("There is no command {verb}. Try 'help'.", verb=quoted(verb))


def reason_in(campaign: Campaign, text: str) -> str | None:
    """The reason at the end of a line that `parse` has read as a command."""
    words = _PREFIX.sub("", text).split()
    command = _commands_of(campaign).get(words[0].casefold())
    return None if command and command.is_free_text else _without_reason(words)[1]


def _without_reason(words: list[str]) -> tuple[list[str], str | None]:
    """The words up to "because", and those after it."""
    said = [word.casefold() for word in words]
    if "because" not in said[1:]:
        return words, None
    cut = said.index("because", 1)
    return [*words[: cut - 1], words[cut - 1].rstrip(",")], " ".join(words[cut + 1 :])


def _nudge(line: ChatArguments) -> Command:
    first = NUMBER.fullmatch(line.words[0]) and line.words[0][0] in "+-"
    by = int(line.words.pop(0 if first else -1))
    return Adjust(by=by, character=line.character())


def _set(line: ChatArguments) -> Command:
    return Adjust(to=line.take_number("set Mira 15"), character=line.character())


def _condition(line: ChatArguments) -> Command:
    switch = (
        line.words.pop().casefold() if line.words and line.words[-1].casefold() in ("on", "off") else None
    )
    if not line.words or (len(line.words) == 1 and len(line.words[0]) > 2 and line.matches(line.words)):
        raise Refusal("invalid", say("That needs a condition, as in: condition Mira poisoned"))
    character = line.take_character()
    name = " ".join(line.words)
    conditions = line.campaign.states[character].sheet.conditions
    names = names_in(line.campaign, character, name)
    held = all(plain(each) in conditions or plain(each.strip(QUOTES)) in conditions for each in names)
    return Condition(character=character, name=name, active=switch == "on" if switch else not held)


def _why(line: ChatArguments) -> str:
    """With no name it is about the speaker, whoever plays them, since a click on any score asks this way."""
    speaker = line.campaign.party.who(line.speaker or "")
    is_meant = not line.words and speaker in line.audience.party()
    return why_in_words(line.audience, speaker if is_meant else line.character())


def _undo(line: ChatArguments) -> Command:
    return Undo(targets=(line.roll(),) if line.words else tuple(to_undo(line.campaign.log)))


def _redo(line: ChatArguments) -> Command:
    campaign, typed = line.campaign, " ".join(line.words)
    if not typed:
        targets = to_redo(campaign.log)
    elif typed.startswith("#") or campaign.log.position_of(typed):
        targets = to_redo(campaign.log, campaign.find(typed).position)
    else:
        # Undoing someone's only roll takes them out of the party.
        who = (not line.matches(line.words) and outsider(line.audience, typed)) or line.character()
        targets = to_redo(campaign.log, fits=lambda undo: concerns(campaign, undo, who))
    return Undo(targets=tuple(targets))


def _replay(line: ChatArguments) -> Command:
    target = line.roll(npcs=True)
    campaign = line.campaign
    if not line.words and (contests := campaign.rolls.contests_of(campaign.log.position_of(target))):
        target = campaign[contests[-1][0]].id
    return Replay(target=target)


CHAT_COMMANDS = {
    "rule": ChatCommand(
        to_say("rule: how momentum works at this table"),
        lambda line: "\n".join(display_of(line.campaign).rule(line.campaign.rules)),
        for_players=True,
    ),
    "why": ChatCommand(
        to_say("why, why NAME: how a score came to be what it is"),
        _why,
        for_players=True,
    ),
    "+1": ChatCommand(to_say("+1 NAME, -1 NAME: move a score"), _nudge),
    "set": ChatCommand(to_say("set NAME 15: set a score"), _set),
    "condition": ChatCommand(to_say("condition NAME poisoned: add a condition, or take it away"), _condition),
    "undo": ChatCommand(to_say("undo: take back the last thing, or with a NAME their last roll"), _undo),
    "redo": ChatCommand(
        to_say("redo: bring back what was last undone, or with a NAME what was theirs"), _redo
    ),
    "replay": ChatCommand(
        to_say("replay: roll the last roll or contest again, or with a NAME their last roll"), _replay
    ),
    "end": ChatCommand(
        to_say("end TITLE: end the session, with a recap"),
        lambda line: EndSession(title=" ".join(line.words) or None),
        is_free_text=True,
    ),
}
