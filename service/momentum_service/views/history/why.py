"""Today's score, step by step from the last time that it was set outright."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from momentum_service.ledger.campaign import Campaign
from momentum_service.ledger.ruleset import FoldResult
from momentum_service.protocol.events import MomentumAdjusted, Rolled, RulesChanged
from momentum_service.protocol.rulings import Character
from momentum_service.views.history.listing import History
from momentum_service.views.history.rows import Row, scores, shifted


class Why(Struct, frozen=True):
    character: Character
    start: int  # the score before the first of `rows`
    rows: list[Row]  # oldest first; the first is the reset, if there was one and `earlier` is 0
    earlier: int  # steps that were left out before these
    unmoved: int  # rolls since the reset that moved nothing
    held: int  # rolls that wait for the GM's release; always 0 for a viewer


def why(history: History, typed: str, limit: int | None = None) -> Why:
    """The steps that moved the score of the character whom `typed` names, or the latest `limit` of them."""
    campaign, who = history.campaign, history.character(typed)
    score = campaign.states[who].sheet.momentum
    moves: list[tuple[int, int, int]] = []  # position, before and after, newest first
    unmoved = held = 0
    upto = next(campaign.order.before(), 0)
    for position in campaign.order.before():
        step = campaign.rulings.step(position)
        if step is None or step.after is None or step.effective.character != who:
            continue
        if not history.audience.sees_step(step):
            continue
        before, after = scores(campaign, step)
        if after != score:
            moves += _by_house_rules(campaign, who, position, upto)
        score, upto = before, position
        if before != after or _resets(history, step):
            moves.append((position, before, after))
        elif step.effective.held:
            held += 1
        else:
            unmoved += isinstance(step.effective.event, Rolled)
        if _resets(history, step):
            break
    shown = moves[:limit][::-1]
    rows = [_row(history, *move) for move in shown]
    start = shown[0][1] if shown else score
    return Why(history.audience.character(who), start, rows, len(moves) - len(shown), unmoved, held)


def _resets(history: History, step: FoldResult) -> bool:
    event = step.effective.event
    return history.audience.sees_burn(step) or (isinstance(event, MomentumAdjusted) and event.to is not None)


def _by_house_rules(campaign: Campaign, who: str, after: int, upto: int) -> Iterator[tuple[int, int, int]]:
    """The position, score before and score after of each change of rules that moved this score.

    A lowered maximum does that with no step of the character's own.
    """
    for place in reversed(campaign.house_rules.changes):
        if campaign.order.rank(after) < campaign.order.rank(place) <= campaign.order.rank(upto):
            was, now = (
                campaign.party.states_at(p)[who].sheet.momentum
                for p in (next(campaign.order.before(place)), place)
            )
            if was != now:
                yield place, was, now


def _row(history: History, position: int, before: int, after: int) -> Row:
    entry = history.campaign[position]
    row = history.row(entry)
    return replace(row, now=shifted(before, after)) if isinstance(entry.event, RulesChanged) else row
