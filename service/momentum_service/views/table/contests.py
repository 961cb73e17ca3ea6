"""A contest as the GM sees it: its sides, who won then and now, and its buttons."""

from msgspec import Struct

from momentum_service.ledger.campaign import Campaign
from momentum_service.protocol.cards import Button
from momentum_service.protocol.rulings import Ruling
from momentum_service.views.audience import Part
from momentum_service.views.buttons import correction, undo
from momentum_service.views.corrections.summaries import whose
from momentum_service.views.display import Content, Side, display_of


class Contest(Struct, frozen=True):
    """In words."""

    sides: str  # their names and totals
    then: str  # who won when it was declared; empty if that was not decided
    now: str

    @property
    def result(self) -> str:
        return f"then {self.then}, now {self.now}" if self.then not in ("", self.now) else self.now


def rolls_of(campaign: Campaign, position: int) -> list[int]:
    """A contest's two rolls, at the places where they count."""
    return [campaign.rolls.original(roll) for roll in campaign.log.named_by(position)]


def contest(campaign: Campaign, position: int) -> Contest:
    game, rolls = display_of(campaign).contests, rolls_of(campaign, position)
    now = [
        _side(campaign, roll, campaign.rulings.at(roll), game.total(campaign.rolls.current(roll)))
        for roll in rolls
    ]
    then = [_side(campaign, roll, campaign.rulings.as_played(roll, before=position + 1)) for roll in rolls]
    counts = not any(map(campaign.log.is_undone, (position, *rolls)))
    return Contest(
        " against ".join(f"{side.name} {side.total}" for side in now),
        game.winner(then),
        (counts and game.winner(now)) or "undecided",
    )


def _side(campaign: Campaign, roll: int, ruling: Ruling | None, total: int | None = None) -> Side:
    # A roll in several contests is ruled against the best of them, which says little of this one.
    outcome = ruling.outcome if ruling and len(campaign.rolls.contests_of(roll)) <= 1 else None
    return Side(whose(campaign, campaign.rolls.current(roll)), total, outcome)


def content(campaign: Campaign, position: int, shown_on: int | None = None) -> Content:
    """For the contest's own card, or for that of the roll at `shown_on`."""
    seen, entry = contest(campaign, position), campaign[position].id
    links = (_link(campaign, roll) for roll in rolls_of(campaign, position) if roll != shown_on)
    return Content((Part(f"{seen.sides}: {seen.result}"),), (*corrections(entry), *links))


def corrections(entry: str) -> tuple[Button, Button]:
    return (
        correction("Replay the contest", {"type": "replay", "target": entry}, "Both sides roll again"),
        undo("Not a contest", entry),
    )


def _link(campaign: Campaign, roll: int) -> Button:
    return Button(f"{whose(campaign, campaign.rolls.current(roll))}'s roll", "gm", shows=campaign[roll].id)
