"""Who wins a contest, and which rolls `contest` means when it is typed in chat."""

from collections.abc import Sequence
from itertools import islice
from typing import cast

from momentum_service.app.chat_arguments import ChatArguments
from momentum_service.catalogue import say
from momentum_service.games.d20.rules.events import RollMade
from momentum_service.ledger.campaign import Campaign
from momentum_service.ledger.pending_replays import WAIT
from momentum_service.protocol.commands import (
    CallContest,
    Command,
    Contest,
)
from momentum_service.protocol.events import SessionEnded
from momentum_service.protocol.replies import Refusal
from momentum_service.views.display import Side


def winner(sides: Sequence[Side]) -> str:
    """The result in words, if decided. Outcomes come first, since low momentum can fail the higher total."""
    one, other = sides
    outcomes = [side.outcome for side in sides]
    if {"held", "unknown"}.intersection(outcomes):
        return ""
    if outcomes.count("success") == 1:
        return _wins(sides[outcomes.index("success")])
    if outcomes.count("failure") == 1:
        return _wins(sides[1 - outcomes.index("failure")])
    if outcomes.count("failure") == 2:
        return say("both fail")
    if "tie" in outcomes:
        return say("a tie")
    if one.total is None or other.total is None:
        return ""
    return say("a tie") if one.total == other.total else _wins(one if one.total > other.total else other)


def _wins(side: Side) -> str:
    return say("{name} wins", name=side.name)


def from_chat(line: ChatArguments) -> Command:
    """The contest that a line names. With no words, it is the last two rolls if they fit, or the next two."""
    words = [word for word in line.words if word.casefold() not in ("vs", "and", "against")]
    when = " ".join(words).casefold()
    if when == "next":
        return CallContest()
    if when in ("", "last"):
        rolls = _with_opponent(line.campaign, next(line.campaign.rolls.before(), (0,))[0])
        if not when and not (rolls and all(_is_undecided(line, roll) for roll in rolls)):
            return CallContest()
    else:
        for cut in range(1, len(words)):
            sides = words[:cut], words[cut:]
            if all(side[0].startswith("#") or line.matches(side) for side in sides):
                return Contest(rolls=(line.roll(sides[0]), line.roll(sides[1])))
        named = line.campaign.rolls.find(line.roll(words, npcs=True))
        rolls = _with_opponent(line.campaign, line.campaign.rolls.original(named.position))
    if not rolls:
        raise Refusal("unknown_target", say("A contest needs a roll from each side first."))
    return Contest(rolls=(line.campaign[rolls[0]].id, line.campaign[rolls[1]].id))


def _with_opponent(campaign: Campaign, position: int) -> tuple[int, ...]:
    """The positions of the latest roll by anyone else and of this roll, or none if there is no such roll."""
    step = campaign.rulings.step(position) if position else None
    for place, other in islice(campaign.rolls.before(), 50):
        if step and other.effective.character != step.effective.character:
            return place, position
    return ()


def _is_undecided(line: ChatArguments, position: int) -> bool:
    """Whether a roll is a recent check or save of this session, with no DC, verdict or contest."""
    campaign = line.campaign
    roll = cast(RollMade, campaign.rolls.current(position))
    measured = roll.target() or campaign.rolls.contests_of(position)
    entry = campaign[position]
    made = entry.played_at if entry.part_of else entry.sent_at  # a live VTT's clock may be wrong
    if roll.kind == "attack" or measured or line.now - made >= WAIT:
        return False
    return not any(
        isinstance(campaign[later].event, SessionEnded) for later in campaign.order.after(position)
    )
