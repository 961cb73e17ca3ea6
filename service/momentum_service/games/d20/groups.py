"""Which rolls share one DC: the attacks of a fight, or the checks or saves that were asked for together."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice, takewhile
from typing import cast

from momentum_service.games.d20.rules.events import RollMade
from momentum_service.games.d20.rules.fights import LULL, ends_fight
from momentum_service.games.d20.rules.rulings import DcSource, against
from momentum_service.ledger.campaign import Campaign
from momentum_service.ledger.ruleset import FoldResult
from momentum_service.protocol.reading import comparable

GROUP = 2 * 60 * 1000  # rolls of one sort and label that come this close together were asked for together
REACH = 200  # rolls searched on each side

Placed = tuple[int, FoldResult]


def roll_in(step: FoldResult) -> RollMade:
    """The roll of a step that is known to be one."""
    return step.effective.event  # type: ignore[return-value]  # `cast` would be a call in every loop


def dc_source(step: FoldResult) -> DcSource | None:
    """Where a roll's DC comes from, if it has one."""
    found = against(roll_in(step), step.effective, step.rules)
    return found[0] if found else None


def dc_of(step: FoldResult) -> int | None:
    """The number that a step was ruled against. A verdict gives none."""
    roll = step.effective.event
    if not isinstance(roll, RollMade) or not (found := against(roll, step.effective, step.rules)):
        return None
    return None if found[0] == "verdict" else roll.total - found[1]


def is_open(step: FoldResult) -> bool:
    """Whether this is a party roll that still lacks a DC. An estimate or the usual DC does not count."""
    if not isinstance(step.effective.event, RollMade) or step.effective.npc or step.rules.paused:
        return False
    if step.after and step.after.retired_by:
        return False
    return dc_source(step) in (None, "estimate", "usual")


def open_group(campaign: Campaign, position: int) -> list[int]:
    """The open rolls that a DC given on this roll settles, in the order of play.

    No roll is in two groups, so every roll of a group gives the same answer.
    """
    return [place for place, step in group(campaign, position) if is_open(step)]


def group(campaign: Campaign, position: int) -> list[Placed]:
    """The party's rolls in this one's group, open or not, in the order of play. An NPC's roll has none."""
    step = campaign.rulings.step(position)
    if step is None or step.effective.npc:
        return []
    if roll_in(step).kind == "attack":
        earlier = list(_attacks(campaign, position, campaign.order.before(position)))
        later = _attacks(campaign, position, campaign.order.after(position))
        return [each for each in (*reversed(earlier), (position, step), *later) if not each[1].effective.npc]

    earlier = list(like_rolls(campaign, position, campaign.rolls.before(position)))
    later = like_rolls(campaign, position, campaign.rolls.after(position))
    members: dict[str, Placed] = {}
    for place, other in chain(reversed(earlier), [(position, step)], later):
        if other.effective.character in members:  # a second try is a new test
            if position in dict(members.values()):
                break
            members = {}
        members[other.effective.character] = place, other
    return list(members.values())


def like_rolls(campaign: Campaign, position: int, side: Iterable[Placed]) -> Iterator[Placed]:
    """The party's rolls of this one's kind and label, either before it or after it.

    Each is within two minutes of the last.
    """
    own = cast(FoldResult, campaign.rulings.step(position))
    moment, kind, label = own.effective.played_at, roll_in(own).kind, comparable(roll_in(own).label or "")
    for place, step in islice(side, REACH):
        other, roll = step.effective, roll_in(step)
        if abs(other.played_at - moment) > GROUP:
            return
        if roll.kind == kind and comparable(roll.label or "") == label and not other.npc:
            moment = other.played_at
            yield place, step


def last_attack(campaign: Campaign) -> int | None:
    """The newest attack, unless its fight has been ended or play has gone on for half an hour without one."""
    latest = next(campaign.rolls.before(), None)
    attacks = _attacks(campaign, latest[0], campaign.order.before()) if latest else ()
    return next((place for place, _ in attacks), None)


def _attacks(campaign: Campaign, position: int, side: Iterable[int]) -> Iterator[Placed]:
    """Everyone's attacks in the same fight, either before a roll or after it."""
    moment = campaign[position].played_at
    in_fight = takewhile(lambda p: not ends_fight(campaign[p].event) or campaign.log.is_undone(p), side)
    for place, step in campaign.rulings.steps(in_fight):
        if isinstance(roll := step.effective.event, RollMade):
            if abs(step.effective.played_at - moment) > LULL:
                return
            if roll.kind == "attack":
                moment = step.effective.played_at
                yield place, step
