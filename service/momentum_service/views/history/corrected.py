"""Tells corrections from ordinary play, and what the table was told from what holds today."""

from itertools import takewhile
from typing import cast

from msgspec import convert
from msgspec.structs import asdict

from momentum_service.ledger.campaign import Campaign
from momentum_service.protocol import events
from momentum_service.protocol.events import Entry
from momentum_service.protocol.rulings import Ruling

_CORRECTIONS = (events.EntryUndone, events.ContestDeclared, events.ReplayRequested)


def current(campaign: Campaign, entry: Entry) -> events.Event:
    """An entry's event as it holds today: a roll's has its amendments and new dice."""
    return campaign.rolls.current(entry.position) if isinstance(entry.event, events.Rolled) else entry.event


def is_correction(entry: Entry) -> bool:
    """Whether an entry corrects play. Giving a first DC does not, nor does a VTT's update of its message."""
    event = entry.event
    if isinstance(event, events.RollAmended):
        return not (event.first_dc or (event.by_vtt and entry.routine))
    return isinstance(event, _CORRECTIONS)


def as_told(campaign: Campaign, entry: Entry) -> Ruling | None:
    """The ruling as ordinary play left it: after a first DC, and before any correction."""
    told = entry.then
    subject = campaign.find(entry.event.target) if isinstance(entry.event, events.FollowUp) else entry
    for position in campaign.log.mentions_of(subject.position):
        later = campaign[position]
        if position > entry.position and not campaign.imports.is_taken_back(position):
            if is_correction(later):
                break
            told = later.then or next((r for r in later.announced if r.entry == subject.id), told)
    return told


def as_first_played(campaign: Campaign, entry: Entry) -> events.Rolled:
    """The roll with its first DC and the VTT's updates, and without any correction."""
    roll = cast(events.Rolled, entry.event)
    later = (
        campaign[p] for p in campaign.log.mentions_of(entry.position) if not campaign.imports.is_taken_back(p)
    )
    for each in takewhile(lambda each: not is_correction(each), later):
        if isinstance(each.event, events.RollAmended):
            roll = convert(asdict(roll) | each.event.changes, type(roll))
    return roll


def is_aimed_at(campaign: Campaign, entry: Entry) -> bool:
    """Whether a correction named the entry, or took back something that did, such as its first DC."""
    later = (p for p in campaign.log.mentions_of(entry.position) if not campaign.imports.is_taken_back(p))
    return any(is_correction(campaign[p]) or campaign.log.is_undone(p) for p in later)


def is_corrected(campaign: Campaign, entry: Entry) -> bool:
    """Whether a correction was aimed at the entry, or has changed its outcome or flags."""
    if is_aimed_at(campaign, entry):
        return True
    step = campaign.rulings.step(entry.position)
    if step and step.effective.estimate:
        return False  # an estimate that moves is ordinary play
    told, now = as_told(campaign, entry), campaign.rulings.of(entry)
    return (told and (told.outcome, told.flags)) != (now and (now.outcome, now.flags))


def concerns(campaign: Campaign, entry: Entry, character: str) -> bool:
    """Whether the entry is this character's, or is about one that is."""
    seen, waiting = {entry.position}, [entry.position]
    while waiting:
        position = waiting.pop()
        event = current(campaign, campaign[position])
        if isinstance(event, events.Personal):
            if campaign.party.who(event.character) == character:
                return True
        else:
            named = set(campaign.log.named_by(position)) - seen
            seen |= named
            waiting += named
    return False
