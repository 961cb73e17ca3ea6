"""From a VTT's d20 test to entries: its roll, the roll that it replaces or repeats, and its contest."""

from collections.abc import Iterator
from functools import partial
from itertools import chain, islice
from typing import cast

from momentum_adapters.readings import AnnouncedDc, D20Test, is_copy, is_of_token
from momentum_service.app.unit_of_work import UnitOfWork
from momentum_service.app.vtt_rolls import RollFields, as_known, log_roll
from momentum_service.games.d20 import calls, settle
from momentum_service.games.d20.groups import REACH
from momentum_service.games.d20.rules.commands import Dice, Roll
from momentum_service.games.d20.rules.events import DcAnnounced, RollMade
from momentum_service.ledger.campaign import Campaign
from momentum_service.ledger.decide import decide
from momentum_service.protocol.commands import Contest
from momentum_service.protocol.events import ContestDeclared, Entry, EntryUndone, Origin, RollAmended

REROLL_WITHIN = 30 * 60 * 1000  # a saved world has lost the first roll, and an older one must not pass for it
COPY_WITHIN = 3 * 60 * 1000  # between a spell's card and a save that it asked for
MOVED_WITHIN = 30 * 60 * 1000  # between a spell's card and the damage card that takes over its saves


def count_test(work: UnitOfWork, reading: D20Test) -> None:
    """Logs a test once, whichever version of its message this is, and links a contest that it is in."""
    campaign = work.campaign
    known = campaign[position] if (position := campaign.log.position_of(reading.id)) else None
    copied = None if known else _copied(campaign, reading)
    replaces = None if known else copied or _rerolled(campaign, reading)
    if not known and not replaces:
        settle.forget_old_fight(work, reading.made_at)
    amendable = _amendable(reading, known, bool(copied))
    details = {name: getattr(reading, name) for name in ("save", "replaces_total", "replaces_latest")}
    if not known and not replaces:
        speaker = as_known(campaign, reading.speaker)
        details["call"] = calls.taken_by(work, reading, speaker.id, speaker.npc, reading.made_at)
    entry = log_roll(work, reading, partial(_roll, reading), amendable, replaces, **details)
    if not known and not replaces:
        _absorb_later(work, entry)
    if reading.contest:
        _link_contest(work, reading.contest, reading.id)
    elif not known:
        settle.join_group(work, entry.position)


def _roll(test: D20Test, shared: RollFields) -> Roll:
    other = Dice(test.other.die, test.other.total) if test.other else None
    return Roll(
        kind=test.kind,
        die=test.die,
        total=test.total,
        dc=test.dc,
        verdict=test.verdict,
        bare=test.bare,
        other=other,
        **shared,
    )


def log_announced_dc(work: UnitOfWork, card: AnnouncedDc) -> None:
    """Keeps a card's DC once, and only where an estimate may use it."""
    if known := work.campaign.log.position_of(card.entry_id):
        work.met.append(known)
    elif card.public and work.campaign.rules.estimate_dcs:
        origin = Origin(card.made_at, public=True)
        work.append(DcAnnounced(save=card.save, dc=card.dc), card.entry_id, origin, routine=True)


def _amendable(reading: D20Test, known: Entry | None, copied: bool) -> tuple[str, ...]:
    """What this message may change in the roll that it stands for."""
    event = known and known.event
    if copied or (isinstance(event, RollAmended) and any(map(is_copy, (reading.id, *event.targets)))):
        # The second of a save's two messages may add a DC or secrecy, but takes neither from the first.
        was_secret = isinstance(event, RollAmended) and "secret" in event.changes
        added = {"dc": reading.dc is not None, "secret": reading.secret or was_secret}
        return "die", "total", *(name for name, given in added.items() if given)
    if known and known.edition == 1:  # played when no verdict was read
        return "die", "total", "dc", "secret"
    return "die", "total", "dc", "verdict", "secret"


def _like_rolls(campaign: Campaign, reading: D20Test, within: int) -> Iterator[tuple[Entry, RollMade]]:
    """The speaker's recent rolls of the same kind, newest first, each with today's values."""
    character = campaign.party.who(reading.speaker.id)
    for position, step in islice(campaign.rolls.before(), REACH):
        entry, roll = campaign[position], cast(RollMade, step.effective.event)
        if reading.made_at and reading.made_at - entry.played_at > within:
            return
        if (step.effective.character, roll.kind) == (character, reading.kind):
            yield entry, roll


def _undone_rolls(campaign: Campaign, reading: D20Test, within: int) -> Iterator[tuple[Entry, RollMade]]:
    """The speaker's recent rolls of the same kind that were undone, newest first."""
    who, log = campaign.party.who, campaign.log
    for entry in map(campaign.__getitem__, islice(campaign.order.before(), REACH)):
        if not isinstance(roll := entry.event, RollMade):
            continue
        if reading.made_at and reading.made_at - entry.played_at > within:
            return
        if (
            log.is_undone(entry.position)
            and (who(roll.character), roll.kind) == (who(reading.speaker.id), reading.kind)
            and log.position_of(entry.id) == entry.position  # an import that was taken back frees its ids
        ):
            yield entry, roll


def _rerolled(campaign: Campaign, reading: D20Test) -> int | None:
    """The position of the roll that the VTT itself threw again in this new message."""
    if reading.replaces_total is None and not reading.replaces_latest:
        return None
    for entry, roll in _like_rolls(campaign, reading, REROLL_WITHIN):
        if _throws_again(reading, roll) or _throws_again(reading, cast(RollMade, entry.event)):
            return None if _is_of_undone(campaign, reading, entry) else entry.position
    return None


def _is_of_undone(campaign: Campaign, again: D20Test, older: Entry) -> bool:
    """Whether the roll that was thrown again is a later one than `older`, which was undone."""
    return again.replaces_latest and any(
        entry.played_at > older.played_at and not roll.replaces_latest and _throws_again(again, roll)
        for entry, roll in _undone_rolls(campaign, again, REROLL_WITHIN)
    )


def _throws_again(again: RollMade | D20Test, first: RollMade) -> bool:
    if again.replaces_latest:
        return again.label == first.label and first.dc in (None, again.dc)
    return again.replaces_total == first.total


def _copied(campaign: Campaign, reading: D20Test) -> int | None:
    """The position of this very save, if it is in the log from its own message or from its caster's card."""
    if reading.kind != "save":
        return None
    within = MOVED_WITHIN if reading.shared else COPY_WITHIN
    # A copy must not bring back a save that was undone.
    for entry, roll in chain(
        _like_rolls(campaign, reading, within), _undone_rolls(campaign, reading, within)
    ):
        if (
            _may_pair(
                entry, reading.id, reading.dc, abs(entry.played_at - (reading.made_at or entry.played_at))
            )
            and _look_alike(roll, reading)
            and not any(campaign[later].is_vtt_reroll for later in campaign.log.mentions_of(entry.position))
        ):
            return entry.position
    return None


def _may_pair(entry: Entry, other_id: str, dc: int | None, gap: int) -> bool:
    """Whether one is a save on a caster's card, and the other is near enough in time to be the same save."""
    moved = any(map(is_of_token, (entry.id, other_id))) and dc and dc == cast(RollMade, entry.event).dc
    return is_copy(entry.id) != is_copy(other_id) and gap <= (MOVED_WITHIN if moved else COPY_WITHIN)


def _look_alike(roll: RollMade, other: RollMade | D20Test) -> bool:
    same_label = roll.label == other.label or None in (roll.label, other.label)
    return same_label and (roll.die, roll.total) == (other.die, other.total)


def _absorb_later(work: UnitOfWork, entry: Entry) -> None:
    """An import may bring a roll whose re-roll or second message is logged already, as a roll of its own."""
    campaign, first = work.campaign, cast(RollMade, entry.event)
    outdone = False  # a nearer roll has the same label, so a re-roll by label would be of that one
    for later in map(campaign.__getitem__, islice(campaign.order.ahead(), REACH)):
        if not isinstance(later.event, RollMade) or campaign.log.is_undone(later.position):
            continue
        if (gap := later.played_at - entry.played_at) > REROLL_WITHIN:
            return
        roll = cast(RollMade, campaign.rolls.current(later.position))
        if (campaign.party.who(roll.character), roll.kind) != (
            campaign.party.who(first.character),
            first.kind,
        ):
            continue
        if roll.replaces_latest and outdone:
            continue
        changes = {name: getattr(roll, name) for name in ("die", "total", "dc", "verdict", "secret")}
        paired = first.kind == "save" and _may_pair(entry, later.id, roll.dc, gap)
        if paired and _look_alike(first, roll):
            changes = {name: value for name, value in changes.items() if value and name != "verdict"}
        elif not _throws_again(roll, first):
            if roll.total == first.total:
                return  # a re-roll would be of this nearer one
            outdone = outdone or (roll.label, roll.dc) == (first.label, first.dc)
            continue
        amendment = RollAmended(targets=(entry.id,), changes=changes, by_vtt=True)
        work.append(amendment, work.free_id(f"{later.id}/absorbed"), later.origin, routine=True)
        undo = EntryUndone(targets=(later.id,), reason=f"it belongs to #{entry.position}")
        work.append(undo, work.free_id(f"{later.id}/absorbed"), routine=True)
        return


def _link_contest(work: UnitOfWork, *rolls: str) -> None:
    """Links them once both are in the log, and only once, so that the GM's undo of it stands."""
    campaign, entry_id = work.campaign, f"{min(rolls)}/contest"
    positions = [campaign.log.position_of(roll) for roll in rolls]
    if campaign.log.position_of(entry_id) or not all(
        p and isinstance(campaign[p].event, RollMade) for p in positions
    ):
        return
    # A card that replays a contest brings new dice for the link that is there.
    one, other = (set(campaign.log.mentions_of(campaign.rolls.original(p))) for p in positions)
    if any(isinstance(campaign[shared].event, ContestDeclared) for shared in one & other):
        return
    work.append(decide(campaign, Contest(id=entry_id, rolls=(rolls[0], rolls[1]))), entry_id, routine=True)
