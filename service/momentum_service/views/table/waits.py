"""Replays and contests that wait for dice, as the GM sees them."""

from msgspec import Struct

from momentum_service.catalogue import listed, say
from momentum_service.ledger.campaign import Campaign
from momentum_service.protocol.cards import Button, Card
from momentum_service.protocol.commands import (
    Undo,
)
from momentum_service.protocol.events import Rolled
from momentum_service.views.audience import Audience, Part
from momentum_service.views.corrections.summaries import whose
from momentum_service.views.display import Content
from momentum_service.views.table.recent import recent_cards


class Wait(Struct, frozen=True):
    position: int  # of the replay, or of the call for a contest
    rolls: tuple[int, ...]  # those that are still to be thrown again
    text: str  # for a card
    note: str  # the same, among a history row's notes
    cancel: Button

    @property
    def content(self) -> Content:
        return Content((Part(self.text),), (self.cancel,))


def waits(campaign: Campaign, now: int) -> list[Wait]:
    """All that waits for dice at this time, oldest first."""
    if not campaign.waits.any_open:
        return []
    awaited: dict[int, list[int]] = {}
    for roll, replay in campaign.waits.rolls(now):
        awaited.setdefault(replay, []).append(roll)
    found = [_replay(campaign, replay, rolls) for replay, rolls in awaited.items()]
    if call := campaign.waits.called_contest(now):
        cancel = Button(say("Cancel the contest"), "gm", _undo(campaign, call))
        found.append(
            Wait(
                call,
                (),
                say("Waiting for a contest: the next two sides' checks"),
                say("waiting for a contest: the next two sides' checks"),
                cancel,
            )
        )
    return sorted(found, key=lambda wait: wait.position)


def _replay(campaign: Campaign, replay: int, rolls: list[int]) -> Wait:
    names = listed([_awaited(campaign, campaign.rolls.current(roll)) for roll in rolls])
    drops_dice = any(campaign.log.naming(replay, Rolled))
    cancel = Button(say("Cancel the replay"), "gm", _undo(campaign, replay), confirm=drops_dice)
    return Wait(
        replay,
        tuple(rolls),
        say("Waiting for {names} to roll again", names=names),
        say("waiting for {names} to roll again", names=names),
        cancel,
    )


def _awaited(campaign: Campaign, roll: Rolled) -> str:
    what = roll.purpose() or (campaign.ruleset.term(roll.sort()) if roll.sort() else say("any roll"))
    return say("{name} ({roll})", name=whose(campaign, roll), roll=what)


def _undo(campaign: Campaign, position: int) -> Undo:
    return Undo(targets=(campaign[position].id,))


def wait_cards(audience: Audience) -> tuple[Card, ...]:
    """A card for each wait, and the recent ones. Only the GM gets any, since they name NPCs and DCs."""
    campaign = audience.campaign
    if not audience.is_gm:
        return ()
    found = waits(campaign, audience.now)
    cards = (Card(campaign[wait.position].id, gm_line=wait.text, buttons=(wait.cancel,)) for wait in found)
    return (*cards, *(card for card, _ in recent_cards(campaign, audience.now)))
