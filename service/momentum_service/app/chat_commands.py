"""Chat commands, the same in both VTTs."""

import re
from typing import Any

from momentum_service.app.chat_arguments import NUMBER, ChatArguments, ChatCommand
from momentum_service.app.frames import shapes
from momentum_service.app.game import game_of
from momentum_service.app.typed_conditions import QUOTES, names_in
from momentum_service.ledger.campaign import Campaign
from momentum_service.ledger.conditions import plain
from momentum_service.ledger.undo_targets import to_redo, to_undo
from momentum_service.protocol.cards import Who
from momentum_service.protocol.reading import nearest, quoted
from momentum_service.protocol.replies import Refusal
from momentum_service.views.history.corrected import concerns
from momentum_service.views.names import outsider
from momentum_service.views.table.party import party_in_words

_PREFIX = re.compile(r"^\s*[/!](?:momentum|mo)\b", re.IGNORECASE)


def parse(
    campaign: Campaign, text: str, player: Who | None, speaker: str | None, now: int
) -> dict[str, Any] | str:
    """The command that a line means, without an id, or the words that answer it."""
    words = _PREFIX.sub("", text).replace("−", "-").split()
    line = ChatArguments(campaign, words[1:], player, speaker, now)
    if not words:
        return party_in_words(line.audience)
    known = {**CHAT_COMMANDS, **game_of(campaign).chat_commands}
    verb = words[0].casefold()
    if verb in ("help", "?"):
        usages = (word.usage for word in known.values() if word.for_players or not player)
        reasons = [] if player else ["End a correction with 'because' and your reason, for the log."]
        return "\n".join(["Momentum commands. With no words, it shows the party.", *usages, *reasons])
    words, reason = (words, None) if verb in known and known[verb].is_free_text else _without_reason(words)
    if verb in known and verb != "+1":
        word, line.words = known[verb], words[1:]
    elif any(NUMBER.fullmatch(end) and end[0] in "+-" for end in (words[0], words[-1])):
        word, line.words = known["+1"], words
    else:
        raise Refusal("invalid", f"There is no command {quoted(verb)}{nearest(verb, known)} Try 'help'.")
    # Before any name or position is looked up: an error about those could give a held roll away.
    if not word.for_players:
        line.audience.require_gm()
    command = word.parse(line)
    has_place = reason and "reason" in shapes(game_of(campaign))[command["type"]].__struct_fields__
    return command | {"reason": reason} if has_place else command


def _without_reason(words: list[str]) -> tuple[list[str], str | None]:
    """The words up to "because", and those after it."""
    said = [word.casefold() for word in words]
    if "because" not in said[1:]:
        return words, None
    cut = said.index("because", 1)
    return [*words[: cut - 1], words[cut - 1].rstrip(",")], " ".join(words[cut + 1 :])


def _nudge(line: ChatArguments) -> dict[str, Any]:
    first = NUMBER.fullmatch(line.words[0]) and line.words[0][0] in "+-"
    by = int(line.words.pop(0 if first else -1))
    return {"type": "adjust", "by": by, "character": line.character()}


def _set(line: ChatArguments) -> dict[str, Any]:
    return {"type": "adjust", "to": line.take_number("set Mira 15"), "character": line.character()}


def _condition(line: ChatArguments) -> dict[str, Any]:
    switch = (
        line.words.pop().casefold() if line.words and line.words[-1].casefold() in ("on", "off") else None
    )
    if not line.words or (len(line.words) == 1 and len(line.words[0]) > 2 and line.matches(line.words)):
        raise Refusal("invalid", "That needs a condition, as in: condition Mira poisoned")
    character = line.take_character()
    name = " ".join(line.words)
    conditions = line.campaign.states[character].sheet.conditions
    held = all(plain(each.strip(QUOTES)) in conditions for each in names_in(line.campaign, character, name))
    return {
        "type": "condition",
        "character": character,
        "name": name,
        "active": switch == "on" if switch else not held,
    }


def _undo(line: ChatArguments) -> dict[str, Any]:
    return {"type": "undo", "targets": [line.roll()] if line.words else to_undo(line.campaign.log)}


def _redo(line: ChatArguments) -> dict[str, Any]:
    campaign, typed = line.campaign, " ".join(line.words)
    if not typed:
        targets = to_redo(campaign.log)
    elif typed.startswith("#") or campaign.log.position_of(typed):
        targets = to_redo(campaign.log, campaign.find(typed).position)
    else:
        # Undoing someone's only roll takes them out of the party.
        who = (not line.matches(line.words) and outsider(line.audience, typed)) or line.character()
        targets = to_redo(campaign.log, fits=lambda undo: concerns(campaign, undo, who))
    return {"type": "undo", "targets": targets}


def _replay(line: ChatArguments) -> dict[str, Any]:
    target = line.roll(npcs=True)
    campaign = line.campaign
    if not line.words and (contests := campaign.rolls.contests_of(campaign.log.position_of(target))):
        target = campaign[contests[-1][0]].id
    return {"type": "replay", "target": target}


CHAT_COMMANDS = {
    "+1": ChatCommand("+1 NAME, -1 NAME: move a score", _nudge),
    "set": ChatCommand("set NAME 15: set a score", _set),
    "condition": ChatCommand("condition NAME poisoned: add a condition, or take it away", _condition),
    "undo": ChatCommand("undo: take back the last thing, or with a NAME their last roll", _undo),
    "redo": ChatCommand("redo: bring back what was last undone, or with a NAME what was theirs", _redo),
    "replay": ChatCommand(
        "replay: roll the last roll or contest again, or with a NAME their last roll", _replay
    ),
    "end": ChatCommand(
        "end TITLE: end the session, with a recap",
        lambda line: {"type": "end_session", "title": " ".join(line.words) or None},
        is_free_text=True,
    ),
}
