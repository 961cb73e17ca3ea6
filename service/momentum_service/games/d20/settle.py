"""One DC from the GM settles as many rolls as it can: a whole group check, or a whole fight."""

from collections.abc import Iterator
from itertools import islice
from typing import cast

from msgspec.structs import replace

from momentum_service.app.unit_of_work import UnitOfWork
from momentum_service.games.d20.button_commands import Settle
from momentum_service.games.d20.rules.commands import AmendRoll
from momentum_service.games.d20.rules.events import RollMade
from momentum_service.games.d20.rules.rulings import against
from momentum_service.ledger.campaign import Campaign
from momentum_service.ledger.decide import decide
from momentum_service.ledger.log import BREAK
from momentum_service.ledger.ruleset import FoldResult
from momentum_service.protocol.events import RollAmended, RulesChanged, SessionEnded
from momentum_service.protocol.replies import Refusal
from momentum_service.views.display import GROUP

LULL = 30 * 60 * 1000  # without an attack, after which a fight is over
REACH = 200  # rolls searched


def is_open(step: FoldResult) -> bool:
    """No DC but perhaps the table's usual one."""
    roll = step.effective.event
    if not isinstance(roll, RollMade) or step.effective.npc or step.rules.paused:
        return False
    found = against(roll, step.effective, step.rules)
    return found is None or found[0] == "usual"


def counting_roll(campaign: Campaign, handle: str) -> FoldResult:
    step = campaign.roll(handle)
    if step is None:
        raise Refusal("invalid", "That roll is undone; redo it first.")
    return step


def settle(work: UnitOfWork, command: Settle) -> None:
    campaign = work.campaign
    step = counting_roll(campaign, command.target)
    roll, position = cast(RollMade, step.effective.event), campaign.position_of(step.effective.entry)
    if command.dc is None:
        work.execute(
            AmendRoll(id="", targets=(step.effective.entry,), verdict=command.verdict, reason=command.reason)
        )
        return
    fight = dict(_fight(campaign)) if roll.kind == "attack" and not step.effective.npc else {}
    if position in fight:
        # A slip mended on the card that set the fight's AC mends the attacks since, too.
        mending = roll.dc is not None and roll.dc == campaign.rules.fight_dc
        others = [p for p, s in fight.items() if is_open(s) or (mending and p > position and _by_fight(s))]
    else:
        others = [p for p, s in _group(campaign, position, roll) if is_open(s)]
    targets = dict.fromkeys([position, *_settled_with(campaign, position), *sorted(others)])
    _give(work, list(targets), command.dc, reason=command.reason)
    if position in fight and campaign.rules.fight_dc != command.dc:
        work.append(RulesChanged(set={"fight_dc": command.dc}))


def join_group(work: UnitOfWork, position: int) -> None:
    """A roll that comes after the GM has settled its group gets the same DC."""
    campaign, step = work.campaign, work.campaign.step(position)
    if step is None or not is_open(step):
        return
    roll = cast(RollMade, step.effective.event)
    for other, earlier in _group(campaign, position, roll) if roll.label and roll.kind != "attack" else ():
        if earlier.effective.character == step.effective.character:
            return  # a second try is a new test
        given = _last_dc(campaign, other)
        if given and given.group:
            _give(work, [position], given.changes["dc"], work.free_id(f"{step.effective.entry}/dc"))
            return


def end_fight(work: UnitOfWork) -> None:
    if work.campaign.rules.fight_dc is not None or any(_fight(work.campaign)):
        work.append(RulesChanged(set={"fight_dc": None}), routine=True)


def forget_old_fight(work: UnitOfWork, made_at: int | None) -> None:
    """An AC given on a card does not outlive the evening, even if nobody ended the fight or the session."""
    campaign = work.campaign
    if campaign.rules.fight_dc is None:
        return
    last = next(campaign.rolls_before(), None)
    if last and (made_at or work.draft.now) - campaign[last[0]].played_at >= BREAK:
        changes = (campaign[p] for p in reversed(campaign.rule_changes))
        if next(
            e
            for e in changes
            if isinstance(e.event, RulesChanged) and e.event.set.get("fight_dc") is not None
        ).follows:
            work.append(RulesChanged(set={"fight_dc": None}), work.free_id(f"{work.id}/fight"), routine=True)


def _give(
    work: UnitOfWork, positions: list[int], dc: int, entry_id: str | None = None, reason: str | None = None
) -> None:
    targets = tuple(work.campaign[position].id for position in positions)
    amendment = cast(RollAmended, decide(work.campaign, AmendRoll(id="", targets=targets, dc=dc)))
    work.append(replace(amendment, group=True, reason=reason), entry_id)


def _by_fight(step: FoldResult) -> bool:
    found = against(cast(RollMade, step.effective.event), step.effective, step.rules)
    return not step.effective.npc and found is not None and found[0] == "fight"


def _last_dc(campaign: Campaign, position: int) -> RollAmended | None:
    given = [event for _, event in campaign.naming(position, RollAmended) if "dc" in event.changes]
    return given[-1] if given else None


def _settled_with(campaign: Campaign, position: int) -> list[int]:
    """If this is the card that the GM clicked for a group, the rest of that group."""
    given = _last_dc(campaign, position)
    if not (given and given.group and given.targets[0] == campaign[position].id):
        return []
    return [p for p in map(campaign.position_of, given.targets) if _last_dc(campaign, p) is given]


def _group(campaign: Campaign, position: int, roll: RollMade) -> Iterator[tuple[int, FoldResult]]:
    """The other rolls of the same kind and label within two minutes, nearest first on each side."""
    moment = campaign[position].played_at
    for side in (campaign.rolls_before(position), campaign.rolls_after(position)):
        for place, step in islice(side, REACH):
            other = cast(RollMade, step.effective.event)
            if abs(campaign[place].played_at - moment) > GROUP:
                break
            if other.label == roll.label and other.kind == roll.kind and not step.effective.npc:
                yield place, step


def _fight(campaign: Campaign) -> Iterator[tuple[int, FoldResult]]:
    """The attacks of the fight that is going on, newest first."""
    began, moment = 0, None
    for place in reversed(campaign.rule_changes):
        event = campaign[place].event
        ends = isinstance(event, SessionEnded) or cast(RulesChanged, event).set.get("fight_dc", 0) is None
        if ends and not campaign.is_undone(place):
            began = place
            break
    for position, step in islice(campaign.rolls_before(), REACH):
        moment = moment or campaign[position].played_at
        if position < began or moment - campaign[position].played_at > LULL:
            return
        if cast(RollMade, step.effective.event).kind == "attack":
            moment = campaign[position].played_at
            yield position, step
