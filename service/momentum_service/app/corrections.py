"""The corrections that do more than log an entry: they take new dice, or have something to tell the table."""

from typing import Any, cast

from msgspec.structs import asdict, replace

from momentum_service.app.frames import shapes
from momentum_service.app.game import game_of
from momentum_service.app.unit_of_work import UnitOfWork
from momentum_service.catalogue import say
from momentum_service.ledger.calls import open_at
from momentum_service.ledger.campaign import Campaign
from momentum_service.ledger.change import Change
from momentum_service.ledger.ruleset import FoldResult
from momentum_service.protocol.commands import Contest, Replay, Undo
from momentum_service.protocol.events import ReplayRequested
from momentum_service.protocol.reading import convert, quoted
from momentum_service.protocol.replies import Refusal
from momentum_service.views.table import correction_notices
from momentum_service.views.text import counted


def counting_roll(campaign: Campaign, handle: str) -> FoldResult:
    """The step of the roll that an id or `#12` names. Refuses one that is undone."""
    step = campaign.rolls.step(handle)
    if step is None:
        raise Refusal("invalid", say("That roll is undone; redo it first."))
    return step


def replay(work: UnitOfWork, command: Replay) -> None:
    """Asks the table to roll again or, given `dice`, stores those as the new dice."""
    entry = work.execute(command)
    asked = cast(ReplayRequested, entry.event)
    if command.dice is None:
        work.announce(lambda: correction_notices.of_replay(work.campaign, entry))
    elif len(command.dice) != len(asked.rolls):
        needed = counted(len(asked.rolls), "roll")
        raise Refusal(
            "invalid", f"The field 'dice' needs new dice for {needed}, and has {len(command.dice)}."
        )
    else:
        for roll, dice in zip(asked.rolls, command.dice, strict=True):
            _store_new_dice(work, roll, entry.id, dice)


def _store_new_dice(work: UnitOfWork, original: str, replay_id: str, dice: dict[str, Any]) -> None:
    campaign, ruleset = work.campaign, work.campaign.ruleset
    counting_roll(campaign, original)
    roll = campaign.rolls.current(campaign.log.position_of(original))
    given = {name: value for name, value in dice.items() if value is not None}
    if unknown := given.keys() - set(roll.dice):
        raise Refusal("invalid", f"The 'dice' have no {quoted(min(unknown))}; give {', '.join(roll.dice)}.")
    # New dice have the limits of amended ones.
    convert({"id": "dice", "targets": [original], **given}, shapes(game_of(campaign))["amend"])
    thrown = convert(asdict(roll) | ruleset.new_dice(roll, given), ruleset.replayed_roll)
    work.append(replace(thrown, answers=original, replay=replay_id))


def undo(work: UnitOfWork, command: Undo) -> None:
    """Logs an undo, and tells the table if that takes or brings back a burn or a call to roll."""
    waited, called = work.campaign.waits.rolls(work.draft.now), open_at(work.campaign, work.draft.now)
    work.execute(command)
    work.announce(lambda: correction_notices.of_undo(work.campaign, cast(Change, work.change), waited))
    work.announce(lambda: correction_notices.of_undone_calls(work.campaign, called))


def refuse_second_link(campaign: Campaign, command: Contest) -> Contest:
    """Refuses two rolls that are a contest already, since "Not a contest" undoes only one link."""
    one, other = (campaign.rolls.original(campaign.rolls.find(roll).position) for roll in command.rolls)
    if any(opponent == other for _, opponent in campaign.rolls.contests_of(one)):
        raise Refusal("invalid", say("Those two rolls are a contest already."))
    return command
