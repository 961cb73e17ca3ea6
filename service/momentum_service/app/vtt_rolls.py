"""From a VTT's rolls to entries: each roll counts once, however often and in whatever version it comes."""

from collections.abc import Callable
from itertools import count, takewhile
from typing import Any, TypedDict, cast

from msgspec.structs import replace

from momentum_adapters.readings import RollReading, Speaker
from momentum_service.app.game import GAMES, tell_game
from momentum_service.app.unit_of_work import UnitOfWork
from momentum_service.ledger.campaign import Campaign
from momentum_service.ledger.decide import decide
from momentum_service.protocol.commands import Command
from momentum_service.protocol.events import Entry, MessageSeen, Origin, RollAmended, RulesChanged
from momentum_service.protocol.limits import MAX_NAME
from momentum_service.protocol.reading import as_stored, checked

OTHER_GAME = "a roll of another game"


class RollFields(TypedDict):
    """The fields that every game's roll command takes from a reading."""

    id: str
    character: str
    called: str | None
    npc: bool
    secret: bool
    label: str | None


def count_roll(work: UnitOfWork, reading: RollReading) -> bool:
    """Hands a roll to the campaign's game, which the first roll chooses. False if it is of another game."""
    if work.campaign.game_is_open:
        start_game(work, game_named_by(reading))
    return tell_game(work, reading)


def game_named_by(reading: RollReading) -> str:
    """The name of the game that a roll belongs to."""
    played = (name for name, game in GAMES.items() if type(reading) in game.handlers)
    return getattr(reading, "game", None) or next(played)


def called(speaker: Speaker) -> str | None:
    """The name to store. A reader that found none gives the id, which must not replace a known name."""
    return None if speaker.name == speaker.id else speaker.name.strip()[:MAX_NAME] or None


def as_known(campaign: Campaign, speaker: Speaker) -> Speaker:
    """Someone who has a score is no NPC just because no player is seen to play them."""
    state = campaign.states.get(speaker.id) if speaker.guessed else None
    if state is None:
        return speaker
    # Where the GM's word tracks them, taking that back is to drop this roll too.
    return Speaker(speaker.id, state.called or speaker.name, npc=speaker.id in campaign.roster.tracked)


def start_game(work: UnitOfWork, game: str) -> None:
    """Makes the campaign play this game, unless it does already."""
    if game != work.campaign.ruleset.name:
        work.append(RulesChanged(set={"game": game}), work.free_id(f"{work.id}/game"), routine=True)


def log_roll(
    work: UnitOfWork,
    reading: RollReading,
    make: Callable[[RollFields], Command],
    amendable: tuple[str, ...],
    replaces: int | None = None,
    **details: Any,
) -> Entry:
    """Logs a new roll, amends a known one, or finds it repeated. Returns the entry with the reading's id.

    `make` builds the game's command from the fields that all games share. A later version of the message may
    change those in `amendable`. `replaces` is the roll that the VTT itself threw again in this new message.
    `details` are fields of the event that no command has.
    """
    campaign, speaker = work.campaign, as_known(work.campaign, reading.speaker)
    shared: RollFields = {
        "id": reading.id,
        "character": speaker.id,
        "called": called(speaker),
        "npc": speaker.npc,
        "secret": reading.secret,
        "label": reading.label and reading.label[:MAX_NAME],
    }
    command = checked(lambda: make(shared))
    if position := campaign.log.position_of(reading.id):
        work.met.append(position)
        if not work.importing and campaign.imports.goes_with(position) and not replaces:
            amendable = (*amendable, "npc")  # the VTT knows what a saved chat could only guess
        if reading.final or not _amend(work, campaign[position], _values(command, amendable), reading):
            work.repeated.append(campaign[position])
        return campaign[position]
    event = replace(decide(campaign, command), **details)
    if replaces:
        work.met.append(replaces)
        event = RollAmended(targets=(campaign[replaces].id,), changes=_values(event, amendable), by_vtt=True)
    return work.append(event, reading.id, _origin(reading))


def _origin(reading: RollReading) -> Origin:
    voice = None if reading.speaker.npc else reading.voice
    return Origin(reading.made_at, reading.version, reading.player, public=reading.public, voice=voice)


def _values(roll: object, names: tuple[str, ...]) -> dict[str, Any]:
    return cast(dict[str, Any], as_stored({name: getattr(roll, name) for name in names}))


def _amend(work: UnitOfWork, entry: Entry, values: dict[str, Any], reading: RollReading) -> bool:
    """Logs what a version of a known message changed. False if it is older than another, or a repeat."""
    campaign, event, origin = work.campaign, entry.event, _origin(reading)
    positions = takewhile(bool, (campaign.log.position_of(f"{entry.id}@{n}") for n in count(2)))
    updates = [campaign[position] for position in positions]
    seen = [event.changes if isinstance(event, RollAmended) else _values(event, tuple(values))]
    for update in updates:
        seen.append(seen[-1] | cast(RollAmended, update.event).changes)

    stored = (updates[-1] if updates else entry).origin
    unchanged = [each.version for _, each in campaign.log.naming(entry.position, MessageSeen)]
    newest = max([(stored and stored.version) or 0, *unchanged])
    age = origin.version - newest if origin.version and newest else 0
    if work.importing and age == 0 and not reading.public and seen[-1].get("secret"):
        values = values | {"secret": True}  # a saved chat may know less of who can read the same whisper
    if age == 0 and entry.edition < 3 and reading.speaker.npc and not reading.public and "secret" in values:
        values = values | {"secret": seen[-1].get("secret")}  # an NPC's whisper was not secret then
    if age < 0 or (age == 0 and any(values == {name: each.get(name) for name in values} for each in seen)):
        return False
    changes = {name: value for name, value in values.items() if value != seen[-1].get(name)}
    if not changes and values.get("secret") and work.importing:  # which stores no `MessageSeen`
        changes = {"secret": True}  # on disk, so that no older version that comes later can ever release it
    shown_or_hidden = age > 0 and entry.edition > 1 and stored and stored.public != origin.public
    if not (changes or shown_or_hidden):
        if origin.version:
            work.afterwards.append(MessageSeen(target=entry.id, version=origin.version))
        return False
    targets = event.targets if isinstance(event, RollAmended) else (entry.id,)
    amendment = RollAmended(targets=targets, changes=changes, by_vtt=True)
    work.append(amendment, f"{entry.id}@{len(updates) + 2}", origin, routine=True)
    return True
