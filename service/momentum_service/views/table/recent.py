"""What the GM's panel shows for two minutes: each open call, and each burn that needed no yes."""

from collections.abc import Iterator

from momentum_service.catalogue import say
from momentum_service.ledger import calls, requests
from momentum_service.ledger.campaign import Campaign
from momentum_service.protocol.cards import Button, Card
from momentum_service.protocol.commands import Undo
from momentum_service.views.buttons import undo
from momentum_service.views.display import display_of


def recent_cards(campaign: Campaign, now: int) -> Iterator[tuple[Card, int]]:
    """Each card, with the time at which it goes."""
    for entry in reversed(calls.open_at(campaign, now)):
        call, is_taken = calls.call_in(entry), bool(calls.takers(campaign, entry.id))
        cancel = Button(say("Cancel the call"), "gm", Undo(targets=(entry.id,)), confirm=is_taken)
        line = say("Called for {label}, DC {dc}", label=call.label, dc=call.dc)
        yield Card(entry.id, gm_line=line, buttons=(cancel,)), entry.sent_at + calls.OPEN_FOR
    for entry in requests.recent(campaign, now):
        if not requests.request_in(entry).settled or now - entry.sent_at >= calls.OPEN_FOR:
            continue
        if step := campaign.rulings.step(campaign.log.position_of(requests.DECISION + entry.id)):
            display = display_of(campaign)
            line = say(
                "{name} {act}, against {target}",
                name=campaign.party.name_in(step),
                act=display.describe(step.effective.event),
                target=display.target(campaign, step).text,
            )
            back = undo(say("Undo"), step.effective.entry)
            yield Card(step.effective.entry, gm_line=line, buttons=(back,)), entry.sent_at + calls.OPEN_FOR
