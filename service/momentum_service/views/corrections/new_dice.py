"""The form that replays a roll, or both sides of a contest, with dice that were thrown at the table."""

from msgspec import Struct

from momentum_service.ledger.campaign import Campaign
from momentum_service.protocol.events import ContestDeclared, Rolled
from momentum_service.views.corrections.inputs import Input
from momentum_service.views.corrections.summaries import whose
from momentum_service.views.display import display_of
from momentum_service.views.table.contests import rolls_of


class Thrower(Struct, frozen=True):
    name: str
    inputs: tuple[Input, ...]


class DiceForm(Struct, frozen=True):
    target: str  # of the `replay` command
    sides: tuple[Thrower, ...]  # in the order of its `dice`; none if there is nothing to replay


def dice_form(campaign: Campaign, handle: str, whole_contest: bool = True) -> DiceForm:
    """With `whole_contest`, a roll that is in a contest stands for that contest."""
    position = campaign.find(handle).position
    rolls = []
    if isinstance(campaign[position].event, Rolled):
        rolls = [position := campaign.rolls.original(position)]
        if whole_contest and (contests := campaign.rolls.contests_of(position)):
            position = contests[-1][0]
    if isinstance(campaign[position].event, ContestDeclared):
        rolls = rolls_of(campaign, position)
    counts = not any(map(campaign.log.is_undone, (position, *rolls)))
    return DiceForm(campaign[position].id, tuple(_thrower(campaign, roll) for roll in rolls if counts))


def _thrower(campaign: Campaign, position: int) -> Thrower:
    roll = campaign.rolls.current(position)
    inputs = display_of(campaign).forms.new_dice
    thrown = (each for each in inputs if getattr(roll, each.name.partition(".")[0]) is not None)
    return Thrower(whose(campaign, roll), tuple(thrown))
