"""Replays and contests that wait for dice, as the GM sees them."""

from msgspec import Struct

from momentum_service.ledger.campaign import Campaign
from momentum_service.protocol.cards import Button, Card
from momentum_service.protocol.events import Rolled
from momentum_service.views.audience import Audience, Part
from momentum_service.views.corrections.summaries import whose
from momentum_service.views.display import Content
from momentum_service.views.text import listed


class Wait(Struct, frozen=True):
    position: int  # of the replay, or of the call for a contest
    rolls: tuple[int, ...]  # those that are still to be thrown again
    awaited: str  # the words after "waiting for"
    cancel: Button

    @property
    def text(self) -> str:
        return f"Waiting for {self.awaited}"

    @property
    def content(self) -> Content:
        return Content((Part(self.text),), (self.cancel,))


def waits(campaign: Campaign, now: int) -> list[Wait]:
    """All that waits for dice at this time, oldest first."""
    if not campaign.waits.may_have_waited(now):
        return []
    awaited: dict[int, list[int]] = {}
    for roll, replay in campaign.waits.rolls(now):
        awaited.setdefault(replay, []).append(roll)
    found = [_replay(campaign, replay, rolls) for replay, rolls in awaited.items()]
    if call := campaign.waits.called_contest(now):
        cancel = Button("Cancel the contest", "gm", _undo(campaign, call))
        found.append(Wait(call, (), "a contest: the next two sides' checks", cancel))
    return sorted(found, key=lambda wait: wait.position)


def _replay(campaign: Campaign, replay: int, rolls: list[int]) -> Wait:
    names = listed([_awaited(campaign, campaign.rolls.current(roll)) for roll in rolls])
    drops_dice = any(campaign.log.naming(replay, Rolled))
    cancel = Button("Cancel the replay", "gm", _undo(campaign, replay), confirm=drops_dice)
    return Wait(replay, tuple(rolls), f"{names} to roll again", cancel)


def _awaited(campaign: Campaign, roll: Rolled) -> str:
    return f"{whose(campaign, roll)} ({roll.purpose() or roll.sort() or 'any roll'})"


def _undo(campaign: Campaign, position: int) -> dict[str, object]:
    return {"type": "undo", "targets": [campaign[position].id]}


def wait_cards(audience: Audience) -> tuple[Card, ...]:
    """For the party panel. Only the GM gets any, since a wait may name an NPC or a held roll."""
    campaign = audience.campaign
    found = waits(campaign, audience.now) if audience.is_gm else ()
    return tuple(
        Card(campaign[wait.position].id, gm_line=wait.text, buttons=(wait.cancel,)) for wait in found
    )
