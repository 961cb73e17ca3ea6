"""Keeps the VTT's own meter and our score together, with no echo."""

from collections.abc import Iterator
from itertools import filterfalse
from typing import Any

from msgspec.structs import asdict

from momentum_adapters.readings import ActorState, IronswornMove, KnownMeters
from momentum_service.app.unit_of_work import UnitOfWork
from momentum_service.app.vtt_rolls import called
from momentum_service.catalogue import say, to_say
from momentum_service.games.ironsworn.rules.events import CLICKED, MoveBurned, MoveMade, SheetSet, is_click
from momentum_service.games.ironsworn.rules.sheet import FULL, MAXIMUM, MINIMUM, NEW, RESET
from momentum_service.games.ironsworn.rules.terms import term
from momentum_service.ledger.campaign import Campaign
from momentum_service.ledger.change import Change
from momentum_service.protocol.cards import Effect, Notice
from momentum_service.protocol.events import Entry, EntryUndone, MomentumAdjusted, Origin

_STATS = ("momentum", "health", "spirit")
_ON_TOP = to_say(
    "{name}'s {meter} was moved from {last} to {shown} on the sheet, which should have "
    "shown {ours} by then. That counts on top, so it is now {value}."
)
_PAID_OFF = to_say(
    "{name}'s {meter} was moved from {last} to {shown} on the sheet, which should have "
    "shown {ours} by then. Nothing counts twice, so it is now {value}."
)


def _within(value: int, low: int, high: int) -> int:
    return max(low, min(value, high))


def _after_click(ours: int, last: int, shown: int) -> int:
    """Our value, once a person has moved a meter from `last` to `shown`.

    A meter may lag behind our value by `ours - last`. A click toward our value first closes that gap, and
    only the rest changes our value. A click away from it counts in full.
    """
    if (shown - last) * (ours - last) <= 0:
        return ours + shown - last
    return max(ours, shown) if shown > last else min(ours, shown)


def _read_meter(work: UnitOfWork, character: str, stat: str, shown: int, last: int | None) -> int:
    """Our value after a meter shows this one. Tells the GM of a click on a meter that lagged behind.

    If the meter's last value is not known, its value becomes ours.
    """
    sheet = work.campaign.party.sheet(character) or NEW
    ours: int = getattr(sheet, stat)
    limits = (MINIMUM, sheet.maximum) if stat == "momentum" else (0, FULL)
    if last is None or work.campaign.party.sheet(character) is None:
        return _within(shown, *limits)
    value = _within(_after_click(ours, last, shown), *limits)
    if shown != last and _within(last, *limits) != ours:
        text = _PAID_OFF if (shown > last) == (ours > last) else _ON_TOP
        name = work.campaign.party.name(character)
        said = say(text, name=name, meter=term(stat), last=last, shown=shown, ours=ours, value=value)
        work.notices.append(Notice(said, "gm"))
    return value


def meter_of(reading: IronswornMove) -> int | None:
    """The momentum on a move's card, if any. A blind roll has none: an adjustment would give it away."""
    return None if reading.meter is None or reading.secret else _within(reading.meter, MINIMUM, MAXIMUM)


def follow_card(work: UnitOfWork, reading: IronswornMove) -> None:
    """Logs a click that shows only on a move's card."""
    campaign, speaker, meter = work.campaign, reading.speaker, meter_of(reading)
    is_reported = reading.known and reading.known.watched
    if meter is None or is_reported or campaign.roster.is_npc(speaker.id, speaker.npc):
        return
    sheet = campaign.party.sheet(speaker.id) or NEW
    if min(meter, sheet.maximum) == sheet.momentum:
        return
    if meter == (last := _shown_before(work, reading)):
        return
    if reading.known and reading.meter_synced and campaign.party.who(speaker.id) == speaker.id:
        meter = _read_meter(work, speaker.id, "momentum", meter, last)
    click = MomentumAdjusted(character=speaker.id, called=called(speaker), to=meter, reason=CLICKED)
    if meter != sheet.momentum:
        work.append(click, work.free_id(f"{reading.id}/meter"), Origin(reading.made_at), routine=True)


def _shown_before(work: UnitOfWork, reading: IronswornMove) -> int | None:
    """What the meter would show had nobody moved it, which may lag behind the score. None if unknown."""
    campaign, character = work.campaign, reading.speaker.id
    # Nobody writes to Roll20's meter, nor to that of a second sheet.
    written = reading.meter_synced and campaign.party.who(character) == character
    if written and reading.known:
        return _last_shown(campaign, character, reading.known)
    if written and work.importing:
        return None  # nothing was owed to that sheet, which was the table's only record
    for entry in map(
        campaign.__getitem__, filterfalse(campaign.imports.is_taken_back, campaign.order.before())
    ):
        event = entry.event
        if isinstance(event, MoveMade) and event.character == character and event.meter is not None:
            return event.meter
        clicked = written and is_click(event) and event.character == character
        if clicked and (step := campaign.rulings.step(entry.position)) and step.after:
            return int(step.after.sheet.momentum)
    return RESET


def _last_shown(campaign: Campaign, character: str, known: KnownMeters) -> int | None:
    """The momentum on the latest move's card since the shim's record, or else the recorded one."""
    for position in filter(None, map(campaign.log.position_of, known.moves)):
        entry = campaign[position]
        if (
            isinstance(entry.event, MoveMade)
            and entry.event.meter is not None
            and entry.played_at > known.since
        ):
            burned = campaign.log.position_of(f"{entry.id}/burn")
            return int(campaign.party.sheet(character).reset) if burned else entry.event.meter
    return known.momentum


def follow_burn(work: UnitOfWork, reading: IronswornMove, entry: Entry) -> None:
    """Logs a burn made on Foundry's own card, and undoes the clicks on the meter that came with it."""
    campaign, burn_id = work.campaign, f"{entry.id}/burn"
    step = campaign.rolls.step(entry.id) if reading.burned and not campaign.log.position_of(burn_id) else None
    if step is None or step.effective.npc or campaign.rolls.latest_of(step.effective.character) is not step:
        return  # a burn on an older move stays the click that it was
    character = step.effective.character
    clicks = dict(_clicks_since(campaign, entry.position, character))
    amounts, sheet = list(clicks.values()), campaign.party.sheet(character)
    # The score stays above the meter by the rewards that the sheet is owed.
    shown = sheet.momentum if reading.meter is None else min(sheet.momentum, reading.meter + sum(amounts))
    if amounts and amounts[-1] < 0 and shown <= sheet.reset:
        amounts.pop()  # the burn itself
    burn = MoveBurned(target=step.effective.entry, character=character, clicked=sum(amounts))
    work.append(burn, burn_id, Origin(reading.made_at))
    if clicks:
        undo = EntryUndone(targets=tuple(clicks), reason="part of a burn")
        work.append(undo, work.free_id(burn_id), routine=True)


def _clicks_since(campaign: Campaign, position: int, character: str) -> Iterator[tuple[str, int]]:
    for _, step in campaign.rulings.steps(campaign.order.after(position)):
        event = step.effective.event
        if step.effective.character == character and is_click(event) and event.by is not None:
            yield step.effective.entry, event.by


def follow_sheet(work: UnitOfWork, state: ActorState) -> None:
    """Logs the meters that a person has moved. One that is only behind is given our value."""
    character, known = state.speaker.id, state.known or KnownMeters()
    sheet = work.campaign.party.sheet(character)

    def read(stat: str, shown: int | None, last: int | None) -> int | None:
        value = None if shown is None else _read_meter(work, character, stat, shown, last)
        if value is not None and value != shown:
            work.effects.append(Effect(character, stat, value))
        return value

    last = _last_shown(work.campaign, character, known)
    meter = read("momentum", state.meter, last)
    reported: dict[str, Any] = {
        "health": read("health", state.health, known.health),
        "spirit": read("spirit", state.spirit, known.spirit),
        "reset_bonus": None if state.reset is None else _within(state.reset, 0, MAXIMUM) - RESET,
    }
    if differs := {k: v for k, v in reported.items() if v is not None and v != getattr(sheet, k)}:
        work.append(SheetSet(character=character, from_sheet=True, **differs), routine=True)
    if meter is None or state.meter in (last, sheet.momentum):
        return
    # By how much, not to what: a choice or a burn made afterwards still has to move the score.
    by = meter - sheet.momentum
    if by or not work.change:
        work.append(MomentumAdjusted(character=character, by=by, reason=CLICKED), routine=not by)


def effects(campaign: Campaign, change: Change) -> list[Effect]:
    """The values to write to the VTT's sheets. What a sheet itself reported is never written back."""
    told: dict[tuple[str, str], int] = {}
    for _, step in campaign.rulings.steps(range(change.first, campaign.version + 1)):
        if step.after:
            event, who = step.effective.event, step.effective.character
            if is_click(event) and event.character == who:
                told[who, "momentum"] = step.after.sheet.momentum
            elif isinstance(event, SheetSet) and event.from_sheet:
                told |= {(who, stat): value for stat, value in asdict(event).items() if type(value) is int}
    found = []
    for who, state in campaign.states.items():
        was = change.states[who].sheet if who in change.states else NEW
        is_back = who not in change.states and change.was_left_out(who)
        for stat in _STATS if told or is_back or state.sheet is not was else ():
            if (value := getattr(state.sheet, stat)) != told.get((who, stat), getattr(was, stat)) or is_back:
                found.append(Effect(who, stat, value))
    return found
