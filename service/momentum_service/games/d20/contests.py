"""Who wins a contest, and which rolls `contest` means when it is typed in chat."""

from collections.abc import Sequence
from itertools import islice
from typing import Any, cast

from momentum_service.app.chat_arguments import ChatArguments
from momentum_service.games.d20.rules.events import RollMade
from momentum_service.ledger.campaign import Campaign
from momentum_service.ledger.pending_replays import WAIT
from momentum_service.protocol.events import SessionEnded
from momentum_service.protocol.replies import Refusal
from momentum_service.views.display import Side

_CALL = {"type": "call_contest"}


def winner(sides: Sequence[Side]) -> str:
    """The result in words, if decided. Outcomes come first, since low momentum can fail the higher total."""
    one, other = sides
    outcomes = [side.outcome for side in sides]
    if {"held", "unknown"}.intersection(outcomes):
        return ""
    if outcomes.count("success") == 1:
        return f"{sides[outcomes.index('success')].name} wins"
    if outcomes.count("failure") == 1:
        return f"{sides[1 - outcomes.index('failure')].name} wins"
    if outcomes.count("failure") == 2:
        return "both fail"
    if "tie" in outcomes:
        return "a tie"
    if one.total is None or other.total is None:
        return ""
    return "a tie" if one.total == other.total else f"{(one if one.total > other.total else other).name} wins"


def from_chat(line: ChatArguments) -> dict[str, Any]:
    """With no words: the last two sides' rolls if they look like a contest, or else the next two."""
    words = [word for word in line.words if word.casefold() not in ("vs", "and", "against")]
    when = " ".join(words).casefold()
    if when == "next":
        return _CALL
    if when in ("", "last"):
        rolls = _with_opponent(line.campaign, next(line.campaign.rolls.before(), (0,))[0])
        if not when and not (rolls and all(_is_undecided(line, roll) for roll in rolls)):
            return _CALL
    else:
        for cut in range(1, len(words)):
            sides = words[:cut], words[cut:]
            if all(side[0].startswith("#") or line.matches(side) for side in sides):
                return {"type": "contest", "rolls": [line.roll(side) for side in sides]}
        named = line.campaign.rolls.find(line.roll(words, npcs=True))
        rolls = _with_opponent(line.campaign, line.campaign.rolls.original(named.position))
    if not rolls:
        raise Refusal("unknown_target", "A contest needs a roll from each side first.")
    return {"type": "contest", "rolls": [line.campaign[roll].id for roll in rolls]}


def _with_opponent(campaign: Campaign, position: int) -> tuple[int, ...]:
    """The latest roll by anyone else, and this one."""
    step = campaign.rulings.step(position) if position else None
    for place, other in islice(campaign.rolls.before(), 50):
        if step and other.effective.character != step.effective.character:
            return place, position
    return ()


def _is_undecided(line: ChatArguments, position: int) -> bool:
    """A check or a save of the last few minutes, which is measured against nothing of its own."""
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
