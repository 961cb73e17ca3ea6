"""The corrections that do more than log an entry: they take new dice, or have something to tell the table."""

from typing import Any, cast

from msgspec.structs import asdict, replace

from momentum_service.app.frames import shapes
from momentum_service.app.unit_of_work import UnitOfWork
from momentum_service.ledger.campaign import Campaign
from momentum_service.ledger.change import Change
from momentum_service.ledger.ruleset import FoldResult
from momentum_service.protocol.commands import Replay, Undo
from momentum_service.protocol.events import ReplayRequested
from momentum_service.protocol.reading import convert, quoted
from momentum_service.protocol.replies import Refusal
from momentum_service.views.audience import Audience, notice
from momentum_service.views.text import counted


def counting_roll(campaign: Campaign, handle: str) -> FoldResult:
    """The step of the roll that an id or `#12` names. Refuses one that is undone."""
    step = campaign.roll(handle)
    if step is None:
        raise Refusal("invalid", "That roll is undone; redo it first.")
    return step


def replay(work: UnitOfWork, command: Replay) -> None:
    """Asks the table to roll again or, given `dice`, stores those as the answers."""
    entry = work.execute(command)
    asked = cast(ReplayRequested, entry.event)
    if command.dice is None:
        rolls = () if asked.with_roll else map(work.campaign.position_of, asked.rolls)
        _tell(work, list(rolls), "roll again.")
    elif len(command.dice) != len(asked.rolls):
        needed = counted(len(asked.rolls), "roll")
        raise Refusal(
            "invalid", f"The field 'dice' needs new dice for {needed}, and has {len(command.dice)}."
        )
    else:
        for roll, dice in zip(asked.rolls, command.dice, strict=True):
            _answer(work, roll, entry.id, dice)


def _answer(work: UnitOfWork, original: str, replay_id: str, dice: dict[str, Any]) -> None:
    campaign, ruleset = work.campaign, work.campaign.game.ruleset
    counting_roll(campaign, original)
    roll = campaign.current(campaign.position_of(original))
    given = {name: value for name, value in dice.items() if value is not None}
    if unknown := given.keys() - set(roll.dice):
        raise Refusal("invalid", f"The 'dice' have no {quoted(min(unknown))}; give {', '.join(roll.dice)}.")
    # New dice have the limits of amended ones.
    convert({"id": "dice", "targets": [original], **given}, shapes(campaign.game)["amend"])
    thrown = convert(asdict(roll) | ruleset.new_dice(roll, given), ruleset.answer)
    work.append(replace(thrown, answers=original, replay=replay_id))


def undo(work: UnitOfWork, command: Undo) -> None:
    """Logs an undo, and tells the table if that takes back a burn or a call to roll again."""
    campaign, table = work.campaign, Audience(work.campaign)
    waited = campaign.waiting_rolls(work.draft.now)
    work.execute(command)
    _tell(work, [roll for roll, replay in waited if campaign.is_undone(replay)], "no need to roll again.")
    change = cast(Change, work.change)
    for position in sorted(change.aimed_at & change.steps.keys()):
        steps = change.steps[position], campaign.step(position)
        was, now = (
            step if step and table.sees_step(step) and campaign.is_burn(step) else None for step in steps
        )
        if (burn := was or now) and not (was and now):
            fate = "is taken back" if was else "stands after all"
            work.notices.append(notice(table, f"{table.name_in(burn)}'s burn {fate}."))


def _tell(work: UnitOfWork, rolls: list[int], text: str) -> None:
    """Addresses the characters of those rolls that the table knows of."""
    table = Audience(work.campaign)
    if names := [table.name_in(step) for _, step in work.campaign.steps(rolls) if table.sees_step(step)]:
        work.notices.append(notice(table, f"{' and '.join(names)}: {text}"))
