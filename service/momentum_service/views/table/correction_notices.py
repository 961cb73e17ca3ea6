"""What the table is told of a correction: a call to roll again, or that one, or a burn, is taken back."""

from collections.abc import Iterator
from typing import cast

from momentum_service.ledger.campaign import Campaign
from momentum_service.ledger.change import Change
from momentum_service.ledger.seen import Seen
from momentum_service.protocol.cards import Notice, Who
from momentum_service.protocol.events import Entry, ReplayRequested
from momentum_service.views.audience import Audience, notice


def of_replay(campaign: Campaign, entry: Entry) -> list[Notice]:
    """For a replay that came without its dice."""
    asked = cast(ReplayRequested, entry.event)
    rolls = [] if asked.with_roll else list(map(campaign.log.position_of, asked.rolls))
    return _addressed(Audience(campaign), rolls, "roll again.")


def of_undo(campaign: Campaign, change: Change, waited: list[tuple[int, int]]) -> list[Notice]:
    """`waited` are the campaign's `waiting_rolls` from just before the undo."""
    table = Audience(campaign)
    called_off = [roll for roll, replay in waited if campaign.log.is_undone(replay)]
    burns = (notice(table, text) for text in dict.fromkeys(_burns(table, change)))
    return [*_addressed(table, called_off, "no need to roll again."), *burns]


def _burns(table: Audience, change: Change) -> Iterator[str]:
    campaign = table.campaign
    for position in sorted(change.aimed_at & change.steps.keys()):
        steps = change.steps[position], campaign.rulings.step(position)
        was, now = (step if step and table.sees_burn(step) else None for step in steps)
        # Nobody announced an imported burn.
        if (burn := was or now) and not (was and now) and not campaign[position].part_of:
            yield f"{table.name_in(burn)}'s burn {'is taken back' if was else 'stands after all'}."


def _addressed(table: Audience, rolls: list[int], text: str) -> list[Notice]:
    """To everyone for the rolls that the table saw, and for a whispered one to whoever made it."""
    campaign, names, whispers = table.campaign, [], []
    for position, step in campaign.rulings.steps(rolls):
        if table.sees_outcome(step):
            names.append(table.name_in(step))
        elif table.sees_step(step) and step.effective.seen is Seen.BY_ROLLER:
            roll = campaign[position]
            player = Who(roll.sent_by, roll.origin.player if roll.origin else None)
            whispers.append(
                Notice(f"{table.name_in(step)}: {text}", player=player, character=step.effective.character)
            )
    return [notice(table, f"{' and '.join(names)}: {text}")] * bool(names) + whispers
