"""Who has played lately, going only by what the whole table saw."""

from collections import deque
from weakref import WeakKeyDictionary

from momentum_service.ledger.campaign import Campaign
from momentum_service.ledger.change import Change
from momentum_service.ledger.log import BREAK
from momentum_service.ledger.seen import Seen
from momentum_service.protocol.events import Entry, SessionEnded

SESSIONS = 2  # this one and the last
REACH = 1000  # rolls; more than two sessions have
# Each audience asks about now and about just before, so the last two answers are kept, by last entry.
_KNOWN: WeakKeyDictionary[Campaign, deque[tuple[Entry, frozenset[str]]]] = WeakKeyDictionary()


def absent(campaign: Campaign, before: Change | None = None) -> frozenset[str]:
    """The characters who have neither rolled nor joined in the last two sessions, now or before a change."""
    version = before.first - 1 if before else campaign.version
    if not version:
        return frozenset()
    known = _KNOWN.setdefault(campaign, deque(maxlen=2))
    for entry, found in known:
        if entry is campaign[version]:
            return found
    known.append((campaign[version], _read_back(campaign, before)))
    return known[-1][1]


def _read_back(campaign: Campaign, before: Change | None) -> frozenset[str]:
    """It mostly stops within a few entries, which numbering the sessions could not."""
    states = (before or campaign).states
    missing = {who for who, state in states.items() if state.public and not state.retired_by}
    steps, former = campaign.fold.steps, before.steps if before else {}
    end = before.first if before else campaign.version + 1
    sessions = rolls = 0
    earliest, has_ended = 0, True
    for position in campaign.order.before():
        if not missing or rolls == REACH:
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
        if step.ruling and played.seen >= Seen.RELEASED:
            if has_ended or earliest - played.played_at >= BREAK:
                sessions, earliest, has_ended = sessions + 1, played.played_at, False
                if sessions > SESSIONS:
                    break
            rolls, earliest = rolls + 1, min(earliest, played.played_at)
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
