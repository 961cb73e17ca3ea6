"""Who has played lately, going only by what the whole table saw."""

from collections import deque
from weakref import WeakKeyDictionary

from momentum_service.ledger.campaign import Campaign
from momentum_service.ledger.change import Change
from momentum_service.ledger.log import BREAK
from momentum_service.ledger.ruleset import FoldResult
from momentum_service.ledger.seen import Seen
from momentum_service.ledger.timeline.roster import Roster
from momentum_service.protocol.events import Entry, Rolled, SessionEnded

SESSIONS = 2  # this one and the last
# Each audience asks about now and about just before, so the last two answers are kept, by last entry.
_KNOWN: WeakKeyDictionary[Campaign, deque[tuple[Entry, Roster, frozenset[str]]]] = WeakKeyDictionary()


def absent(campaign: Campaign, before: Change | None = None) -> frozenset[str]:
    """The characters who have neither rolled nor joined in the last two sessions, now or before a change."""
    version, roster = (before.first - 1, before.roster) if before else (campaign.version, campaign.roster)
    if not version:
        return frozenset()
    if (known := _KNOWN.get(campaign)) is None:
        known = _KNOWN[campaign] = deque(maxlen=2)
    last, earlier = campaign[version], None
    for entry, its_roster, found in known:
        if its_roster is roster and entry is last:
            return found
        if its_roster is roster and entry.position == version - 1 and entry is campaign[version - 1]:
            earlier = found
    if before or earlier is None or not _only_plays_on(campaign, last):
        found = _read_back(campaign, before)
    else:
        step = campaign.rulings.step(version)
        found = earlier - {step.effective.character} if step and _is_open_roll(step) else earlier
    known.appendleft((last, roster, found))
    return found


def _is_open_roll(step: FoldResult) -> bool:
    return bool(step.ruling and step.effective.public and step.effective.seen >= Seen.RELEASED)


def _only_plays_on(campaign: Campaign, entry: Entry) -> bool:
    """Whether the last entry is a new roll in the same session, which concerns nobody but its roller."""
    if not isinstance(entry.event, Rolled) or entry.event.answers or entry.before:
        return False
    for position in campaign.order.before(entry.position):
        if isinstance(campaign[position].event, SessionEnded):
            break
        if (step := campaign.rulings.step(position)) and _is_open_roll(step):
            return 0 <= entry.played_at - step.effective.played_at < BREAK
    return False


def _read_back(campaign: Campaign, before: Change | None) -> frozenset[str]:
    """It mostly stops within a few entries, which numbering the sessions could not."""
    states = (before or campaign).states
    missing = {who for who, state in states.items() if state.public and not state.retired_by}
    steps, former = campaign.fold.steps, before.steps if before else {}
    end = before.first if before else campaign.version + 1
    sessions, earliest, has_ended = 0, 0, True
    for position in campaign.order.before():
        if not missing:
            break
        if position >= end:
            continue
        step = former[position] if position in former else steps[position - 1]
        if step is None:
            has_ended = has_ended or _ends_session(campaign, position, end)
            continue
        played = step.effective
        if not (played.public and step.after and step.after.public):
            continue
        if _is_open_roll(step):
            if has_ended or earliest - played.played_at >= BREAK:
                sessions, earliest, has_ended = sessions + 1, played.played_at, False
                if sessions > SESSIONS:
                    break
            earliest = min(earliest, played.played_at)
            missing.discard(played.character)
        elif not (step.before and step.before.public):
            missing.discard(played.character)
    else:
        return frozenset()
    return frozenset(missing)


def _ends_session(campaign: Campaign, position: int, known_before: int) -> bool:
    if not isinstance(campaign[position].event, SessionEnded):
        return False
    return not campaign.log.is_undone(position) or any(
        undo >= known_before for undo in campaign.log.mentions_of(position)
    )
