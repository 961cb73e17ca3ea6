"""Signs that a character's same check or save, made twice in a row, was two tests and no re-roll."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice, takewhile
from typing import cast

from momentum_service.games.d20.groups import Placed, dc_of, dc_source, roll_in
from momentum_service.games.d20.rules.events import DcAnnounced
from momentum_service.ledger.campaign import Campaign
from momentum_service.ledger.ruleset import FoldResult
from momentum_service.protocol.reading import comparable
from momentum_service.views.review.findings import LINKED_WITHIN

AROUND = 24  # rolls searched on each side: a party that saves twice, and its foes
_ON_A_REQUEST = (":token:", ":target:")  # in the id of a roll that was made on the card which asked for it


def are_two_tests(campaign: Campaign, first: int, second: int) -> bool:
    """Whether the rolls are part of a longer run, saves that others repeated too, or asked for apart."""
    one, two = (cast(FoldResult, campaign.rulings.step(position)) for position in (first, second))
    around = *_alike(one, campaign.rolls.before(first)), one, *_alike(two, campaign.rolls.after(first))
    tries = Counter(step.effective.character for step in around if not step.effective.npc)
    if tries.pop(one.effective.character, 0) > 2:
        return True
    if roll_in(one).kind == "save" and any(count > 1 for count in tries.values()):
        return True
    return _have_other_dcs(one, two) or _were_asked_apart(campaign, first, second)


def _alike(step: FoldResult, side: Iterable[Placed]) -> Iterator[FoldResult]:
    """The rolls of this one's kind and label among those on one side that came close to it in time."""
    kind, label = roll_in(step).kind, comparable(roll_in(step).label or "")
    for _, other in islice(side, AROUND):
        if abs(other.effective.played_at - step.effective.played_at) > LINKED_WITHIN:
            return
        if roll_in(other).kind == kind and comparable(roll_in(other).label or "") == label:
            yield other


def _have_other_dcs(*steps: FoldResult) -> bool:
    """The usual DC says nothing of a roll, so it differs from none."""
    return len({dc_of(step) for step in steps if dc_source(step) != "usual"} - {None}) > 1


def _were_asked_apart(campaign: Campaign, first: int, second: int) -> bool:
    if all(any(mark in campaign[each].id for mark in _ON_A_REQUEST) for each in (first, second)):
        return True
    between = takewhile(lambda position: position != second, campaign.order.after(first))
    is_save = roll_in(cast(FoldResult, campaign.rulings.step(first))).kind == "save"
    return is_save and any(isinstance(campaign[position].event, DcAnnounced) for position in between)
