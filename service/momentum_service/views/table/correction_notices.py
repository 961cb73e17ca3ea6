"""What the table is told of a correction: a call to roll again, or that a call or a burn is taken back."""

from collections.abc import Iterator
from typing import cast

from momentum_service.catalogue import listed, say, to_say
from momentum_service.ledger import calls
from momentum_service.ledger.campaign import Campaign
from momentum_service.ledger.change import Change
from momentum_service.ledger.seen import Seen
from momentum_service.protocol.cards import Notice, Offer, Who
from momentum_service.protocol.events import Entry, ReplayRequested
from momentum_service.views.audience import Audience, notice

_ROLL_AGAIN = to_say("{names}: roll again.")


def of_replay(campaign: Campaign, entry: Entry) -> list[Notice]:
    """Notices that ask for new dice. A replay that names a roll to use in their place needs none."""
    asked = cast(ReplayRequested, entry.event)
    rolls = [] if asked.with_roll else list(map(campaign.log.position_of, asked.rolls))
    return _addressed(Audience(campaign), rolls, _ROLL_AGAIN)


def of_undo(campaign: Campaign, change: Change, waited: list[tuple[int, int]]) -> list[Notice]:
    """Notices of the replays and the burns that an undo takes or brings back.

    `waited` are the campaign's waiting rolls, each with its replay, from just before the undo.
    """
    table = Audience(campaign)
    before, after = dict(waited), dict(campaign.waits.rolls(campaign.entries[-1].sent_at))
    called_off = [roll for roll, replay in waited if campaign.log.is_undone(replay) and roll not in after]
    reopened = [roll for roll in after if roll not in before]
    burns = (notice(table, text) for text in dict.fromkeys(_burns(table, change)))
    return [
        *_addressed(table, called_off, to_say("{names}: no need to roll again.")),
        *_addressed(table, reopened, _ROLL_AGAIN),
        *burns,
    ]


def of_undone_calls(campaign: Campaign, were_open: list[Entry]) -> list[Notice]:
    """Notices of the calls for a roll that an undo closes or opens again, given those open just before it."""
    are_open = calls.open_at(campaign, campaign.entries[-1].sent_at)
    before, after = ([calls.call_in(each).label for each in some] for some in (were_open, are_open))
    closed = (say("The GM no longer calls for {label}.", label=each) for each in before if each not in after)
    return [
        *(Notice(text, "everyone") for text in dict.fromkeys(closed)),
        *(of_call(label) for label in dict.fromkeys(after) if label not in before),
    ]


def of_call(label: str) -> Notice:
    burn = Offer(say("Burn"), f"burn for {label}")
    return Notice(say("The GM calls for a roll: {label}.", label=label), "everyone", offers=(burn,))


def _burns(table: Audience, change: Change) -> Iterator[str]:
    campaign = table.campaign
    for position in sorted(change.aimed_at & change.steps.keys()):
        steps = change.steps[position], campaign.rulings.step(position)
        was, now = (step if step and table.sees_burn(step) else None for step in steps)
        # Nobody announced an imported burn.
        if (burn := was or now) and not (was and now) and not campaign[position].part_of:
            name = table.name_in(burn)
            yield (
                say("{name}'s burn is taken back.", name=name)
                if was
                else say("{name}'s burn stands after all.", name=name)
            )


def _addressed(table: Audience, rolls: list[int], message: str) -> list[Notice]:
    """Notices that fill `message` with the names of those who made these rolls.

    One goes to everyone for the rolls that the table saw. A whispered roll's goes to its player.
    """
    campaign, names, whispers = table.campaign, [], []
    for position, step in campaign.rulings.steps(rolls):
        if table.sees_outcome(step):
            names.append(table.name_in(step))
        elif table.sees_step(step) and step.effective.seen is Seen.BY_ROLLER:
            roll = campaign[position]
            player = Who(roll.sent_by, roll.origin.player if roll.origin else None)
            whispers.append(
                Notice(
                    say(message, names=table.name_in(step)), player=player, character=step.effective.character
                )
            )
    return [notice(table, say(message, names=listed(names)))] * bool(names) + whispers
