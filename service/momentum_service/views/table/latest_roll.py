"""The party's last roll, for a GM whose chat is out of sight."""

from collections.abc import Mapping
from itertools import islice

from momentum_service.ledger.log import BREAK
from momentum_service.protocol.cards import LatestRoll
from momentum_service.protocol.events import Rolled, SessionEnded
from momentum_service.views.audience import Audience
from momentum_service.views.display import display_of
from momentum_service.views.table.roll_cards import Contents, card, contents

REACH = 100  # entries


def latest_roll(audience: Audience, drawn: Mapping[int, Contents]) -> LatestRoll | None:
    """None for all but the GM, and once its session is over. `drawn` has, by roll, what is worded already."""
    campaign = audience.campaign
    for position in islice(campaign.order.before(), REACH if audience.is_gm else 0):
        entry, step = campaign[position], campaign.rulings.step(position)
        if isinstance(entry.event, SessionEnded) and not campaign.log.is_undone(position):
            break
        if step and isinstance(entry.event, Rolled) and not step.effective.npc:
            if entry.part_of or audience.now - entry.sent_at >= BREAK:
                break
            shown = drawn.get(position) or contents(campaign, position, audience.now)
            newest = max((place for place, (_, its_step) in shown.items() if its_step), default=position)
            roll = display_of(campaign).describe(step.effective.event)
            return LatestRoll(roll, card(audience, newest, *shown[newest]))
    return None
