"""A saved world's actors, and what to make of speakers who are no longer among them."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from msgspec.structs import replace

from momentum_adapters.foundry.message import Message
from momentum_adapters.foundry.speakers import AS_USER, BY_NAME, actor_speaker, speaker_of, without_shape
from momentum_adapters.foundry.systems.ironsworn import STATS
from momentum_adapters.foundry.values import Json, dig, id_of, whole
from momentum_adapters.foundry.world.documents import Warn
from momentum_adapters.foundry.world.layout import World, read_store
from momentum_adapters.foundry.world.tokens import WithTokens
from momentum_adapters.readings import D20Test, IronswornMove, RollReading, Speaker, Unreadable
from momentum_adapters.strangers import left_out, strangers

Roll = TypeVar("Roll", bound=RollReading)

_ASSISTANT_GM = 3  # the lowest of Foundry's roles that runs monsters
_OWNER = 3  # the highest level of ownership
# A roll that is in the log keeps its speaker.
_USE_THE_FOLDER = "Import its world's whole folder instead, and first undo any import of this file"


class Roster:
    def __init__(self, world: World, warn: Warn) -> None:
        self.actors = _actors(world.actors, warn) if world.actors else {}
        if world.actors and world.actors_given and not self.actors:
            raise Unreadable(
                f"{world.actors.name} holds no actors; each needs an `_id`, a `type` and a `name`."
            )
        self.with_tokens = WithTokens(self.actors, world.scenes, warn)
        roles = _latest(world.users, "users", _role, warn) if world.users else {}
        self._gms = {user for user, role in roles.items() if role == "gm"}
        if self._gms:
            for actor in self.actors.values():
                actor["players"] = _players(actor["ownership"], roles)
        self._users: dict[str, set[str]] = {}  # who has rolled for each speaker
        self._of_tokens: dict[str, Speaker] = {}  # by the id that a token with no known actor speaks under
        self._names: dict[str, str] = {}  # by speaker, from any message
        self._given, self._warn = world.actors_given, warn

    def note_name(self, message: Message) -> None:
        """Some systems leave the name off a roll, and the speaker's talk may have it."""
        if message.speaker and message.speaker.alias:
            speaker = speaker_of(message, None)
            if not _is_nameless(speaker):
                self._names[speaker.id] = speaker.name

    def _named(self, rolls: list[Roll]) -> list[Roll]:
        """Gives a name to each speaker that has only an id, and an actor to each that has only a name."""
        speakers = {roll.speaker for roll in rolls}
        known = {
            speaker: replace(speaker, name=self._names[speaker.id])
            for speaker in speakers
            if _is_nameless(speaker) and speaker.id in self._names
        }
        actors = {speaker.id: known.get(speaker, speaker) for speaker in speakers if ":" not in speaker.id}
        actors |= {key: actor_speaker(actor, key) for key, actor in self.actors.items()}
        for speaker in (speaker for speaker in speakers if speaker.id.startswith(BY_NAME)):
            namesakes = {
                actor for key, actor in actors.items() if speaker.name in (actor.name, self._names.get(key))
            }
            if len(namesakes) == 1:
                known[speaker] = namesakes.pop()
        return [
            replace(roll, speaker=known[roll.speaker]) if roll.speaker in known else roll for roll in rolls
        ]

    def heard(self, roll: RollReading, message: Message) -> None:
        speaker = roll.speaker
        if not (isinstance(roll, D20Test) and roll.shared):
            self._users.setdefault(speaker.id, set()).add(message.author_id)
        if message.speaker and message.speaker.token and id_of(message.speaker.actor) == speaker.id:
            self._of_tokens[f"token:{id_of(message.speaker.token)}"] = speaker

    def _unplayed(self, rolls: list[Roll], has_players: bool) -> set[str] | None:
        """The speakers that no player rolled for, or None if nothing shows who the GM is."""
        gms = self._gms
        if not gms and (players := {user for actor in self.actors.values() for user in _owning(actor)}):
            gms = {user for users in self._users.values() for user in users} - players
        if not gms:
            named = {who: users for who, users in self._users.items() if not who.startswith(AS_USER)}
            return strangers(rolls, named)
        played = {who for who, users in self._users.items() if users - gms}
        # A GM who plays alone rolls for everyone, and then it shows nothing.
        return {roll.speaker.id for roll in rolls} - played if played or has_players else set()

    def _unowned(self) -> set[str]:
        """The sheets that no player owns, in a world where players own characters."""
        sheets = {
            key: _owning(actor).values()
            for key, actor in self.actors.items()
            if not actor_speaker(actor, key).npc
        }
        if not any(map(any, sheets.values())):
            return set()
        return {key for key, owned in sheets.items() if set(owned) == {False}}

    def place(self, rolls: list[Roll]) -> list[Roll]:
        """Settles the speakers that have no actor or no owner, now that the whole chat is known."""
        # A shared card may name a token that is on no scene, whose actor another message gives.
        rolls = [
            replace(roll, speaker=self._of_tokens.get(roll.speaker.id, roll.speaker))
            if isinstance(roll, D20Test) and roll.shared
            else roll
            for roll in rolls
        ]
        rolls = self._named(rolls)
        tracked = dict.fromkeys(roll.speaker for roll in rolls if not roll.speaker.npc)
        unknown = [speaker for speaker in tracked if speaker.id not in self.actors]
        # Ironsworn's NPCs never roll, so there every sheet that does is a character's.
        unowned = set() if any(isinstance(roll, IronswornMove) for roll in rolls) else self._unowned()
        unplayed = self._unplayed(rolls, bool(unowned))
        doubtful = unowned | {speaker.id for speaker in unknown}
        gms_own = doubtful.intersection(unplayed or ())
        # dnd5e deletes a wild shape's actor when the druid changes back, which leaves only its name.
        by_name = {speaker.name: speaker for speaker in tracked if speaker.id not in gms_own}
        shapes = {
            speaker: by_name[druid]
            for speaker in unknown
            if (druid := without_shape(speaker.name)) != speaker.name and druid in by_name
        }
        if unknown and not self.actors and unplayed is None:
            self._warn(f"No actors were found, so monsters count as players. {_USE_THE_FOLDER}.")
        elif self._given and unknown and not any(roll.speaker.id in self.actors for roll in rolls):
            self._warn(f"None of these actors rolls in this chat. {_USE_THE_FOLDER}.")
        rolls = [
            replace(roll, speaker=shapes[roll.speaker]) if roll.speaker in shapes else roll for roll in rolls
        ]
        return left_out(rolls, gms_own)


def _owning(actor: Json) -> Json:
    """Whether each player owns it, as far as that is known."""
    return actor["players"] if isinstance(actor["players"], dict) else {}


def _is_nameless(speaker: Speaker) -> bool:
    return speaker.name == speaker.id.removeprefix("token:")


def _actors(store: Path, warn: Warn) -> dict[str, Json]:
    actors = _latest(store, "actors", _essentials, warn)
    characters = [actor for actor in actors.values() if actor["type"] == "character"]
    for actor in actors.values():
        if actor["type"] != "character":
            actor["characters"] = characters  # Ironsworn lets any of them roll from this sheet
        original = actor["flags"]["dnd5e"]["originalActor"]
        if isinstance(original, str) and original in actors:
            actor["original"] = {key: actors[original][key] for key in ("_id", "type", "name")}
    return actors


def _essentials(actor: Json) -> Json | None:
    if "type" not in actor or "name" not in actor:
        return None
    flags = {key: dig(actor, "flags", "dnd5e", key) for key in ("isPolymorphed", "originalActor", "summon")}
    return {key: actor.get(key) for key in ("_id", "type", "name", "players")} | {
        "tokenName": dig(actor, "prototypeToken", "name") or dig(actor, "token", "name"),  # renamed in v10
        "flags": {"dnd5e": flags},
        "system": {stat: whole(dig(actor, "system", stat)) for stat in STATS},
        "ownership": actor.get("ownership", actor.get("permission")),  # renamed in v10
    }


def _role(user: Json) -> str:
    return "gm" if (whole(user.get("role")) or 0) >= _ASSISTANT_GM else "player"


def _players(ownership: Any, roles: dict[str, str]) -> dict[str, bool | None] | None:
    """Whether each user who is no GM owns an actor, as the module reports it in live play."""
    if not isinstance(ownership, dict):
        return {user: None for user, role in roles.items() if role != "gm"} or None
    players = (user for user in (*roles, *ownership) if user != "default" and roles.get(user) != "gm")
    return {user: whole(ownership.get(user, ownership.get("default"))) == _OWNER for user in players}


def _latest(store: Path, collection: str, keep: Callable[[Json], Any], warn: Warn) -> dict[str, Any]:
    latest: dict[str, tuple[int, Any]] = {}
    damaged = 0
    for stored in read_store(store, collection, warn):
        if stored.problem or stored.key is None:
            damaged += 1
        elif stored.key not in latest or latest[stored.key][0] < stored.order:
            latest[stored.key] = stored.order, stored.document and keep(stored.document)
    if damaged:
        warn(f"{damaged:,} of the {collection} in {store.name} could not be read.")
    return {key: kept for key, (_, kept) in latest.items() if kept}
