"""Whose roll it is, and whether that is a player character."""

import re

from momentum_adapters.check_mark import MARK
from momentum_adapters.foundry.message import Message, Voice
from momentum_adapters.foundry.values import Json, dig, id_of, one_line, word
from momentum_adapters.limits import MAX_ID
from momentum_adapters.readings import Speaker, Unreadable

_PLAYER_TYPES = {"character", "player character", "player", "pc", "hero"}
_OTHER_TYPES = {
    *("npc", "monster", "creature", "enemy", "foe", "hazard", "trap"),
    *("familiar", "companion", "recruit", "hireling", "summon", "drone", "deployable"),
    *("group", "party", "encounter", "army", "shared"),
    *("vehicle", "starship", "loot", "site", "location", "treasury"),
}
BY_NAME = "name:"  # how the id of a speaker from `known_by_name` begins
AS_USER = "user:"  # and that of someone who rolled with no character
_SHAPE = re.compile(r" \([^()]*\)$")


def without_shape(name: str) -> str:
    """dnd5e names a wild shape "Mira (Wolf)"."""
    return _SHAPE.sub("", name)


def known_by_name(name: str) -> Speaker:
    """One of several rollers on a card that gives only names. It may be a monster, so it is not tracked."""
    return Speaker(f"{BY_NAME}{name[:MAX_ID]}", name, npc=True)


def speaker_of(message: Message, actor: Json | None, *, bare: bool = False) -> Speaker:
    voice = message.speaker or Voice()
    alias = one_line(voice.alias) or one_line(dig(voice.token, "name") or dig(voice.actor, "name"))
    if actor_id := id_of(voice.actor) or id_of(actor):
        return actor_speaker(actor or {}, actor_id, alias)
    # A d20 typed as oneself is no character's: the party would otherwise gain a "Gamemaster".
    if token := id_of(voice.token):
        return Speaker(f"token:{token}", alias or token, npc=True)
    if alias and not bare:
        return Speaker(f"alias:{alias[:MAX_ID]}", alias)
    user = message.author_id or "unknown"
    return Speaker(f"{AS_USER}{user}", alias or "No character", npc=True)


def actor_speaker(actor: Json, actor_id: str = "", alias: str = "") -> Speaker:
    actor_id = actor_id or id_of(actor)
    if not actor_id:
        raise Unreadable("`actor._id` is missing.")
    name = one_line(actor.get("name")) or alias or actor_id
    flags = dig(actor, "flags", "dnd5e")
    if dig(flags, "summon") or actor_id == MARK:
        return Speaker(actor_id, alias or name, npc=True)
    original = actor.get("original")
    if isinstance(original, dict) and (druid := id_of(original)):
        name = one_line(original.get("name")) or without_shape(name)
        return Speaker(druid, name, *_standing(actor | original))
    if dig(flags, "isPolymorphed") and (druid := id_of(flags.get("originalActor"))):
        return Speaker(druid, without_shape(name), *_standing(actor))
    # A monster goes by its token's name, which is the one that the table has been shown.
    npc, guessed = _standing(actor)
    return Speaker(actor_id, (npc and alias) or name, npc, guessed)


def _standing(actor: Json) -> tuple[bool, bool]:
    """A speaker's `npc` and `guessed`. GMs build allies and villains on character sheets too."""
    if _is_npc(actor):
        return True, False
    # Only an Ironsworn character has a `toolset`, and that game's NPCs never roll.
    gms_own = actor.get("othersHavePlayers") is True and not actor.get("toolset")
    return gms_own, gms_own


def _is_npc(actor: Json) -> bool:
    """The type decides, since a GM who plays solo or tries the module alone owns every character."""
    actor_type = word(actor.get("type")).lower()
    if actor_type in _PLAYER_TYPES:
        return False
    return actor_type in _OTHER_TYPES or actor.get("hasPlayerOwner") is False
