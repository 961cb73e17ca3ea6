"""Today's score, step by step from the last time that it was set outright."""

from collections import Counter
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from momentum_service.catalogue import listed, say, to_say
from momentum_service.ledger.campaign import Campaign
from momentum_service.ledger.ruleset import FoldResult
from momentum_service.protocol.events import MomentumAdjusted, Rolled, RulesChanged
from momentum_service.protocol.rulings import Character
from momentum_service.views.audience import Audience
from momentum_service.views.display import Source, display_of
from momentum_service.views.history.listing import History
from momentum_service.views.history.rows import Row, scores, shifted
from momentum_service.views.text import signed

_PRIVATE = Source(to_say("{amount} from private rolls"))
_BY_HAND = Source(to_say("{amount} by hand"))
_BY_RULES = Source(to_say("{amount} from house rules"))
_BY_SHEET = Source(to_say("{amount} from conditions or harm"))


class Why(Struct, frozen=True):
    character: Character
    summary: str  # the score, where it was last reset, and what each sort of change has added since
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
    reset = None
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
            reset = step
            break
    summary = _summary(history.audience, who, reset, moves[:-1] if reset else moves)
    shown = moves[:limit][::-1]
    rows = [_row(history, *move) for move in shown]
    start = shown[0][1] if shown else score
    return Why(history.audience.character(who), summary, start, rows, len(moves) - len(shown), unmoved, held)


def source_of(audience: Audience, step: FoldResult | None) -> Source:
    """What a step's change of score came from. A change of house rules has no step."""
    if step is None:
        return _BY_RULES
    if step.ruling is None:
        return _BY_HAND if isinstance(step.effective.event, MomentumAdjusted) else _BY_SHEET
    return (
        display_of(audience.campaign).source(step, step.ruling) if audience.sees_outcome(step) else _PRIVATE
    )


def _summary(
    audience: Audience, who: str, reset: FoldResult | None, since: list[tuple[int, int, int]]
) -> str:
    campaign, totals = audience.campaign, Counter[Source]()
    for position, before, after in reversed(since):
        totals[source_of(audience, campaign.rulings.step(position))] += after - before
    score = campaign.states[who].sheet.momentum
    largest_first = sorted(totals.items(), key=lambda each: -abs(each[1]))
    changes = listed([say(source.total, amount=signed(n) if n else 0) for source, n in largest_first])
    moved = say("Since then: {changes}.", changes=changes) if since else say("Nothing has moved it since.")
    opening = say("{name} has {score} momentum.", name=audience.name(who), score=score)
    return " ".join((opening, _start(audience, reset, score - totals.total()), moved))


def _start(audience: Audience, reset: FoldResult | None, score: int) -> str:
    if reset is None:
        return say("It started at {score}.", score=score)
    if (burn := audience.played_ruling(reset)) is None:
        return say("It was last set to {score}.", score=score)
    if bought := display_of(audience.campaign).bought(reset, burn):
        return say("The last burn, for {bought}, left it at {score}.", bought=bought, score=score)
    return say("The last burn left it at {score}.", score=score)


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
