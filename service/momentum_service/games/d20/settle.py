"""One DC from the GM settles as many rolls as it can: a whole group check, or a whole fight."""

from typing import cast

from msgspec.structs import replace

from momentum_adapters.readings import death_save_dc
from momentum_service.app.corrections import counting_roll
from momentum_service.app.unit_of_work import UnitOfWork
from momentum_service.games.d20.button_commands import EnterRoll, Settle
from momentum_service.games.d20.calls import taken_by
from momentum_service.games.d20.groups import (
    dc_source,
    group,
    is_open,
    last_attack,
    like_rolls,
    open_group,
    roll_in,
)
from momentum_service.games.d20.rules.commands import AmendRoll, Roll
from momentum_service.games.d20.rules.events import RollMade
from momentum_service.ledger import calls
from momentum_service.ledger.campaign import Campaign
from momentum_service.ledger.decide import decide
from momentum_service.ledger.log import BREAK
from momentum_service.protocol.events import Entry, RollAmended, RulesChanged


def settle(work: UnitOfWork, command: Settle) -> None:
    """Gives one roll a verdict, or gives a DC to it and to the open rolls of its group or fight."""
    campaign = work.campaign
    step = counting_roll(campaign, command.target)
    roll, position = roll_in(step), campaign.log.position_of(step.effective.entry)
    if command.dc is None:
        work.execute(
            AmendRoll(id="", targets=(step.effective.entry,), verdict=command.verdict, reason=command.reason)
        )
        return
    members, latest = dict(group(campaign, position)), last_attack(campaign)
    ongoing = latest in members and work.draft.now - _heard_at(campaign[latest]) < BREAK
    targets = [position, *_settled_with(campaign, position), *open_group(campaign, position)]
    targets += _called_with(campaign, position)
    if ongoing and roll.dc is not None and roll.dc == campaign.rules.fight_dc:
        # A slip mended on the card that set the fight's AC mends the attacks since, too.
        later = (p for p in members if campaign.order.rank(p) > campaign.order.rank(position))
        targets += [p for p in later if dc_source(members[p]) == "fight"]
    work.append(_group_dc(campaign, list(dict.fromkeys(targets)), command.dc, command.reason))
    if ongoing and campaign.rules.fight_dc != command.dc:
        work.append(RulesChanged(set={"fight_dc": command.dc}))


def log_typed_roll(work: UnitOfWork, command: Roll) -> None:
    """Logs a script's roll. It gets its fight's or group's DC as a VTT's roll does."""
    if command.dc is None and not command.verdict:
        command = replace(command, dc=death_save_dc(command.label))
    forget_old_fight(work, None)
    call = taken_by(work, command, command.character, command.npc)
    join_group(work, work.append(replace(decide(work.campaign, command), call=call)).position)


def enter_roll(work: UnitOfWork, command: EnterRoll) -> None:
    """Logs a roll that the GM typed. Its DC goes to the open and later rolls of its group or fight."""
    if command.dc is None or command.npc:
        return log_typed_roll(work, command)
    campaign = work.campaign
    forget_old_fight(work, None)
    call = taken_by(work, command, command.character, command.npc)
    roll = cast(RollMade, decide(campaign, command))
    position = work.append(replace(roll, shares_dc=True, call=call)).position
    step = campaign.rulings.step(position)
    if step is None or step.ruling is None or step.rules.paused:  # a replay's dice, or it changes nothing
        return None
    if others := open_group(campaign, position):
        # The roll is named first, as the one that the DC was given on. It had no other DC before.
        work.append(replace(_group_dc(campaign, [position, *others], command.dc), first_dc=True))
    if command.kind == "attack" and campaign.rules.fight_dc != command.dc:
        work.append(RulesChanged(set={"fight_dc": command.dc}))
    return None


def join_group(work: UnitOfWork, position: int) -> None:
    """Gives a late roll the DC that the GM has already given to its group."""
    campaign, step = work.campaign, work.campaign.rulings.step(position)
    if step is None or not is_open(step):
        return
    roll = roll_in(step)
    if not roll.label or roll.kind == "attack":
        return
    for other, earlier in like_rolls(campaign, position, campaign.rolls.before(position)):
        if earlier.effective.character == step.effective.character:
            return  # a second try is a new test
        if found := _dc_for_group(campaign, other, roll_in(earlier)):
            dc, given = found
            if other in dict(group(campaign, position)):  # unless anyone's second try has begun another
                late = _group_dc(campaign, [position], dc)
                work.append(
                    late, work.free_id(f"{step.effective.entry}/dc"), follows=given.follows or given.id
                )
            return


def _dc_for_group(campaign: Campaign, position: int, roll: RollMade) -> tuple[int, Entry] | None:
    """A roll's DC, if the GM gave it for the whole group, and the entry that gave it."""
    if given := _last_dc(campaign, position):
        return (_amendment(given).changes["dc"], given) if _amendment(given).group else None
    return (roll.dc, campaign[position]) if roll.shares_dc and roll.dc is not None else None


def end_fight(work: UnitOfWork) -> None:
    if work.campaign.rules.fight_dc is not None or last_attack(work.campaign):
        work.append(RulesChanged(set={"fight_dc": None}), routine=True)


def forget_old_fight(work: UnitOfWork, made_at: int | None) -> None:
    """Clears a fight's AC that is left from an earlier evening, if nobody ended that fight or session."""
    campaign = work.campaign
    last = None if campaign.rules.fight_dc is None else campaign.rolls.last_at()
    if last is None or (made_at or work.draft.now) - last < BREAK:
        return
    for position in campaign.order.before():
        entry = campaign[position]
        if (
            isinstance(entry.event, RulesChanged)
            and "fight_dc" in entry.event.set
            and not campaign.log.is_undone(position)
        ):
            if entry.follows:
                work.append(
                    RulesChanged(set={"fight_dc": None}), work.free_id(f"{work.id}/fight"), routine=True
                )
            return


def _group_dc(campaign: Campaign, positions: list[int], dc: int, reason: str | None = None) -> RollAmended:
    targets = tuple(campaign[position].id for position in positions)
    amendment = cast(RollAmended, decide(campaign, AmendRoll(id="", targets=targets, dc=dc)))
    return replace(amendment, group=True, reason=reason)


def _heard_at(roll: Entry) -> int:
    """When an entry happened: by our own clock if it came live, since a VTT's may be wrong.

    Entries of edition 1 do not say whether they were imported.
    """
    return roll.played_at if roll.part_of or roll.edition == 1 else roll.sent_at


def _last_dc(campaign: Campaign, position: int) -> Entry | None:
    given = [at for at, event in campaign.log.naming(position, RollAmended) if "dc" in event.changes]
    return campaign[given[-1]] if given else None


def _amendment(entry: Entry) -> RollAmended:
    return cast(RollAmended, entry.event)


def _called_with(campaign: Campaign, position: int) -> list[int]:
    """If a roll has its DC from a call, all the rolls that have theirs from that call."""
    call = campaign.rolls.current(position).call
    taken = [
        place
        for place, step in campaign.rulings.steps(calls.takers(campaign, call or ""))
        if isinstance(roll := step.effective.event, RollMade)
        and roll.dc is not None
        and not campaign.rolls.current(place).target()
    ]
    return taken if position in taken else []


def _settled_with(campaign: Campaign, position: int) -> list[int]:
    """If this is the roll that the GM gave a group's DC on, the others that have it from there."""
    members = dict(group(campaign, position))
    found = _dc_for_group(campaign, position, roll_in(members[position])) if members else None
    if found is None:
        return []
    given = found[1]
    named = campaign.log.named_by(given.position) if given.position != position else (position,)
    if named[0] != position or (given.follows and len(named) == 1):  # it only came late to the group
        return []
    act = given.follows or given.id
    others = ((p, _last_dc(campaign, p)) for p in (*named, *members))
    return [p for p, last in others if last and (last.follows or last.id) == act]
