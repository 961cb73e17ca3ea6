"""A contest as the GM sees it: its sides, who won then and now, and its buttons."""

from msgspec import Struct

from momentum_service.catalogue import say
from momentum_service.ledger.campaign import Campaign
from momentum_service.protocol.cards import Button
from momentum_service.protocol.commands import Replay
from momentum_service.protocol.rulings import Ruling
from momentum_service.views.audience import Part
from momentum_service.views.buttons import correction, undo
from momentum_service.views.corrections.summaries import whose
from momentum_service.views.display import Content, Side, display_of


class Contest(Struct, frozen=True):
    """A contest's sides and results, in words."""

    sides: str  # their names and totals
    then: str  # who won when it was declared; empty if that was not decided
    now: str

    @property
    def result(self) -> str:
        """Who wins, and who won at the time if that differs."""
        changed = self.then not in ("", self.now)
        return say("then {then}, now {now}", then=self.then, now=self.now) if changed else self.now


def rolls_of(campaign: Campaign, position: int) -> list[int]:
    """A contest's two rolls, at the places where they count."""
    return [campaign.rolls.original(roll) for roll in campaign.log.named_by(position)]


def contest(campaign: Campaign, position: int, now_at: int) -> Contest:
    """Nobody wins while a side still has to roll again at the time `now_at`."""
    game, rolls = display_of(campaign).contests, rolls_of(campaign, position)
    now = [
        _side(campaign, roll, campaign.rulings.at(roll), game.total(campaign.rolls.current(roll)))
        for roll in rolls
    ]
    then = [_side(campaign, roll, campaign.rulings.as_played(roll, before=position + 1)) for roll in rolls]
    counts = not any(map(campaign.log.is_undone, (position, *rolls)))
    awaited = any(campaign.rolls.original(roll) in rolls for roll, _ in campaign.waits.rolls(now_at))
    return Contest(
        say(
            "{one} {total} against {other} {other_total}",
            one=now[0].name,
            total=now[0].total,
            other=now[1].name,
            other_total=now[1].total,
        ),
        "" if awaited else game.winner(then),
        (counts and not awaited and game.winner(now)) or say("undecided"),
    )


def _side(campaign: Campaign, roll: int, ruling: Ruling | None, total: int | None = None) -> Side:
    # A roll in several contests is ruled against the best of them, which says little of this one.
    outcome = ruling.outcome if ruling and len(campaign.rolls.contests_of(roll)) <= 1 else None
    return Side(whose(campaign, campaign.rolls.current(roll)), total, outcome)


def content(campaign: Campaign, position: int, now_at: int, shown_on: int | None = None) -> Content:
    """A contest's line and buttons, for its own card or for that of the roll at `shown_on`."""
    seen, entry = contest(campaign, position, now_at), campaign[position].id
    links = (_link(campaign, roll) for roll in rolls_of(campaign, position) if roll != shown_on)
    return Content(
        (Part(say("{sides}: {result}", sides=seen.sides, result=seen.result)),), (*corrections(entry), *links)
    )


def corrections(entry: str) -> tuple[Button, Button]:
    return (
        correction(say("Replay the contest"), Replay(target=entry), say("Both sides roll again")),
        undo(say("Not a contest"), entry),
    )


def _link(campaign: Campaign, roll: int) -> Button:
    return Button(
        say("{name}'s roll", name=whose(campaign, campaign.rolls.current(roll))),
        "gm",
        shows=campaign[roll].id,
    )
