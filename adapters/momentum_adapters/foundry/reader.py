"""Hands a message or an actor to its game system's file."""

from collections.abc import Mapping
from typing import Protocol

from msgspec.structs import replace

from momentum_adapters.check_mark import MARK, MARKED
from momentum_adapters.foundry import privacy, reasons, results, saves, unread
from momentum_adapters.foundry.card import Card
from momentum_adapters.foundry.dice import rolls_of
from momentum_adapters.foundry.message import Message, parse_message
from momentum_adapters.foundry.speakers import actor_speaker
from momentum_adapters.foundry.systems import (
    better_rolls,
    beyond20,
    dnd4e,
    dnd5e,
    generic,
    ironsworn,
    knave,
    midi_qol,
    pf1,
    pf2e,
    token_bar,
    toolbelt,
)
from momentum_adapters.foundry.values import Json, dig, id_of, one_line
from momentum_adapters.readings import ActorState, D20Test, Ignored, Reading, RollReading, Speaker, Unreadable


class System(Protocol):
    def read(self, card: Card) -> list[Reading]: ...

    def sheet(self, actor: Json, speaker: Speaker) -> ActorState: ...


_SYSTEMS: dict[str, System] = {
    "dnd5e": dnd5e,
    "sw5e": dnd5e,
    "pf1": pf1,
    "pf2e": pf2e,
    "sf2e": pf2e,
    "dnd4e": dnd4e,
    "dnd4eBeta": dnd4e,
    "knave2e": knave,
    "foundry-ironsworn": ironsworn,
}


def read(
    message: Json,
    system: str | None = None,
    actor: Json | None = None,
    actors: Mapping[str, Json] | None = None,
) -> list[Reading]:
    """The rolls in a chat message, or one `Ignored`. Raises `Unreadable` for a malformed message.

    `actor` is the speaker's. `actors` are those that roll on a shared card, by their own id or their token's.
    """
    parsed = parse_message(message)
    if actor is not None and _is_another_players(_checked(actor), parsed.author_id):
        return [Ignored(parsed.entry_id(), reasons.NOT_THEIRS)]
    return read_parsed(parsed, system, actor, actors or {})


def _is_another_players(actor: Json, author: str) -> bool:
    """Foundry lets a player speak as anyone. A saved world cannot tell, since owners may have changed."""
    is_players = actor.get("type") == "character" or actor.get("hasPlayerOwner") is True
    return is_players and dig(actor, "players", author) is False


def read_parsed(
    message: Message, system: str | None, actor: Json | None, actors: Mapping[str, Json]
) -> list[Reading]:
    if message.speaker and id_of(message.speaker.actor) == MARK:
        return [Ignored(message.entry_id(), MARKED)]
    core = dig(message.flags, "core")
    if dig(core, "initiativeRoll"):
        return [Ignored(message.entry_id(), reasons.INITIATIVE)]
    if dig(core, "RollTable"):
        return [Ignored(message.entry_id(), reasons.TABLE)]
    try:
        rolls = rolls_of(message)
        system = system or system_of_message(message, rolls)
        card = Card(message, rolls, actor, actors, system)
        if token_bar.is_request(card):
            return saves.with_saves(token_bar.read(card), card)
        reader = _SYSTEMS.get(system, generic)
        readings = [
            privacy.with_privacy(_with_voice(reading, message), message, actor)
            if isinstance(reading, RollReading)
            else reading
            for reading in results.with_results(reader.read(card), card)
        ]
        readings += [*midi_qol.named_saves(card), *toolbelt.read(card)]
        return saves.with_saves(unread.marked(readings, card), card)
    except RecursionError:
        raise Unreadable("`rolls` or `content` is nested too deeply.") from None


def _with_voice(roll: privacy.Roll, message: Message) -> privacy.Roll:
    """A shared card's author and alias are not its rollers'."""
    alias = one_line(message.speaker and message.speaker.alias)
    if alias and message.author_id and isinstance(roll, D20Test) and not roll.shared:
        return replace(roll, voice=(message.author_id, alias))
    return roll


def read_actor(actor: Json, system: str | None = None) -> ActorState:
    """What a character sheet says now. Raises `Unreadable` for an actor with no id."""
    speaker = actor_speaker(_checked(actor))
    return _SYSTEMS.get(system or _system_of_actor(actor), generic).sheet(actor, speaker)


def _checked(actor: object) -> Json:
    if not isinstance(actor, dict):
        raise Unreadable("`actor` must be a JSON object.")
    return actor


def system_of_message(message: Message, rolls: list[Json]) -> str:
    """Messages before v12 do not name their system. A typed roll with no mark reads the same in all."""
    if message.stats and message.stats.system_id:
        return message.stats.system_id
    for name in message.flags or ():
        if name in _SYSTEMS:
            return name
    if ironsworn.ATTRIBUTE in message.html:
        return "foundry-ironsworn"
    if f'class="{knave.ATTACK_MARK} dice-roll' in message.html or (message.flavor or "").startswith(
        "[Check]"
    ):
        return "knave2e"
    if any(mark in message.html for mark in (*better_rolls.CARD_MARKS, beyond20.CARD_MARK)):
        return "dnd5e"
    if 'class="ose chat-card' in message.html:
        return "ose"
    if rolls and rolls[0].get("class") in ("RollWithOriginalExpression", "MultiAttackRoll", "Roll4e"):
        return "dnd4e"
    if dig(message.flags, "midi-qol") is not None or (rolls and rolls[0].get("class") == "D20Roll"):
        return "dnd5e"
    return ""


def _system_of_actor(actor: Json) -> str:
    if "toolset" in actor or dig(actor, "system", "debility") is not None:
        return "foundry-ironsworn"
    if actor.get("type") == "Player Character":
        return "dnd4e"
    return "pf2e" if actor.get("conditions") else "dnd5e"
