"""The party's last roll, for a GM whose chat is out of sight."""

from collections.abc import Sequence
from itertools import islice

from msgspec.structs import replace

from momentum_service.ledger.log import BREAK
from momentum_service.protocol.cards import Card, LatestRoll
from momentum_service.protocol.events import Rolled, SessionEnded
from momentum_service.views.audience import Audience
from momentum_service.views.display import display_of
from momentum_service.views.table.roll_cards import card, contents

REACH = 100  # entries


def latest_roll(audience: Audience, drawn: Sequence[Card]) -> LatestRoll | None:
    """None for all but the GM, and once its session is over. `drawn` are the GM's cards of this frame."""
    campaign = audience.campaign
    for position in islice(campaign.order.before(), REACH if audience.is_gm else 0):
        entry, step = campaign[position], campaign.rulings.step(position)
        if isinstance(entry.event, SessionEnded) and not campaign.log.is_undone(position):
            break
        if step and isinstance(entry.event, Rolled) and not step.effective.npc:
            if entry.part_of or audience.now - entry.sent_at >= BREAK:
                break
            roll = display_of(campaign).describe(step.effective.event)
            return LatestRoll(roll, _newest_card(audience, position, drawn))
    return None


def _newest_card(audience: Audience, position: int, drawn: Sequence[Card]) -> Card:
    campaign = audience.campaign
    if drawn and drawn[-1].entry == campaign[position].id and not campaign.log.mentions_of(position):
        return replace(drawn[-1], news=False)  # the roll has just been made
    shown = contents(campaign, position, audience.now)
    newest = max((place for place, (_, its_step) in shown.items() if its_step), default=position)
    return card(audience, newest, *shown[newest])
