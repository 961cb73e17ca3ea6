"""From a VTT's rolls to entries: each roll counts once, however often and in whatever version it comes."""

from itertools import count, takewhile
from typing import Any, cast

import msgspec

from momentum_adapters.readings import RollReading
from momentum_service.app.frames import shapes
from momentum_service.app.unit_of_work import UnitOfWork
from momentum_service.game import GAMES
from momentum_service.ledger.campaign import Campaign
from momentum_service.ledger.decide import decide
from momentum_service.protocol.commands import Command
from momentum_service.protocol.events import Entry, Origin, RollAmended, Rolled, RulesChanged
from momentum_service.protocol.limits import MAX_NAME
from momentum_service.protocol.reading import as_stored, convert

OTHER_GAME = "a roll of another game"


def take_roll(work: UnitOfWork, reading: RollReading) -> bool:
    """Logs a roll, amends it, or finds it repeated. False if it belongs to another game."""
    campaign = work.campaign
    if campaign.game_is_open:
        game = next(name for name, each in GAMES.items() if isinstance(reading, each.display.reading))
        start_game(work, GAMES[game].display.game_of(reading) or game)
    cards = campaign.game.display
    if not isinstance(reading, cards.reading):
        return False

    origin = Origin(reading.made_at, reading.version, reading.player)
    position = campaign.log.positions.get(reading.id)
    if position:
        entry = campaign.log[position]
        if reading.final or not _amend(work, entry, reading, origin):
            work.repeated.append(entry)
    elif original := cards.rerolled(campaign, reading):
        changes = _vtt_values(campaign, _roll(campaign, reading))
        amendment = RollAmended(targets=(campaign.log[original].id,), changes=changes, by_vtt=True)
        entry = work.log(amendment, reading.id, origin)
    else:
        cards.before_roll(work, reading)
        entry = work.log(_roll(campaign, reading), reading.id, origin)
    cards.after_roll(work, reading, entry, new=not position)
    return True


def start_game(work: UnitOfWork, game: str) -> None:
    if game != work.campaign.game.name:
        work.log(RulesChanged(set={"game": game}), work.free_id(f"{work.id}/game"), routine=True)


def _roll(campaign: Campaign, reading: RollReading) -> Rolled:
    fields: dict[str, Any] = campaign.game.display.roll(campaign, reading) | {
        "id": reading.id,
        "character": reading.speaker.id,
        "called": reading.speaker.name.strip()[:MAX_NAME] or None,
        "npc": reading.speaker.npc,
        "secret": reading.secret,
        "label": reading.label and reading.label[:MAX_NAME],
    }
    command = convert(fields, shapes(campaign.game.name)[fields["type"]])
    return cast(Rolled, decide(campaign, cast(Command, command)))


def _vtt_values(campaign: Campaign, roll: msgspec.Struct) -> dict[str, Any]:
    values = {name: getattr(roll, name) for name in campaign.game.display.vtt_fields}
    return cast(dict[str, Any], as_stored(values))


def _amend(work: UnitOfWork, entry: Entry, reading: RollReading, origin: Origin) -> bool:
    """Logs what a new version of a known message changed, if it is new and changed anything."""
    campaign, event = work.campaign, entry.event
    ids = takewhile(campaign.log.positions.__contains__, (f"{entry.id}@{n}" for n in count(2)))
    updates = [campaign.log.find(update) for update in ids]
    seen = [event.changes if isinstance(event, RollAmended) else _vtt_values(campaign, event)]
    for update in updates:
        seen.append(seen[-1] | cast(RollAmended, update.event).changes)

    fields = campaign.game.display.roll(campaign, reading)
    fields |= {"id": entry.id, "character": entry.id, "secret": reading.secret}
    values = _vtt_values(campaign, convert(fields, shapes(campaign.game.name)[fields["type"]]))
    last = (updates[-1] if updates else entry).origin
    age = reading.version - last.version if last and last.version and reading.version else 0
    if age < 0 or values == seen[-1] or (age == 0 and values in seen):
        return False
    changes = {name: value for name, value in values.items() if value != seen[-1].get(name)}
    targets = event.targets if isinstance(event, RollAmended) else (entry.id,)
    amendment = RollAmended(targets=targets, changes=changes, by_vtt=True)
    work.log(amendment, f"{entry.id}@{len(updates) + 2}", origin, routine=True)
    return True
