"""The cards that a change draws anew, for the GM and for players."""

from collections.abc import Iterator

from msgspec.structs import replace

from momentum_service.ledger.campaign import Campaign
from momentum_service.ledger.change import Change
from momentum_service.protocol.cards import Card
from momentum_service.protocol.events import EntryUndone, ReplayRequested
from momentum_service.protocol.limits import MAX_CARDS
from momentum_service.views import roll_cards
from momentum_service.views.player_view import looks_the_same


class Drawing:
    """`own` are the subjects of the frame's own entries."""

    def __init__(self, campaign: Campaign, change: Change, own: set[int]) -> None:
        self.campaign, self.change = campaign, change
        self._due = own.union(campaign.game.display.redraw(campaign, change))  # whatever their steps say
        aimed_at = change.aimed_at and {
            roll_cards.subject(campaign, position) for position in change.aimed_at
        }
        subjects = sorted({*self._due, *change.steps, *aimed_at})
        if aimed_at:
            self._due.update(self._thrown_again())
        drawn = {}
        for position in subjects[-MAX_CARDS:]:
            if position in own:
                news, subject = True, position
            else:
                old, subject = change.steps.get(position), roll_cards.subject(campaign, position)
                moved = position in change.steps and (old and old.ruling) != campaign.ruling(position)
                news = position in aimed_at and moved
            for card in roll_cards.cards(campaign, subject):
                drawn[card.entry] = replace(card, news=True) if news else card
        self.cards = tuple(drawn.values())
        hiding: bool = change.rules.show_changes != campaign.rules.show_changes
        left_out = subjects[:-MAX_CARDS]
        self.stale = hiding or bool(left_out)
        self.public_stale = hiding or (self.stale and any(self._shows(p, p) for p in left_out))

    def public_cards(self) -> tuple[Card, ...]:
        """Those that players see, and empty ones for those that they saw until now."""
        campaign, found = self.campaign, []
        for card in self.cards:
            position = campaign.log.positions[card.entry]
            subject = roll_cards.subject(campaign, position)
            if self._shows(position, subject) and not roll_cards.is_secret_try(campaign, position):
                found.append(roll_cards.for_players(campaign, subject, card))
        return tuple(found)

    def _shows(self, position: int, subject: int) -> bool:
        """To players, even a card that is as it was would show that something happened."""
        former, step = self.change.steps, self.campaign.step(subject)
        if not roll_cards.is_public(step):
            return roll_cards.is_public(former.get(subject)) or roll_cards.is_public(former.get(position))
        return subject in self._due or not looks_the_same(step, former.get(subject, step))

    def _thrown_again(self) -> Iterator[int]:
        """Rolls whose line may have moved to another card, though the new dice equal the old."""
        campaign, log = self.campaign, self.campaign.log
        waiting, seen = list(range(self.change.first, campaign.version + 1)), set[int]()
        while waiting:
            position = waiting.pop()
            if position in seen:
                continue
            seen.add(position)
            if isinstance(log[position].event, EntryUndone):
                waiting += log.named_by(position)
            elif isinstance(log[position].event, ReplayRequested):
                yield from (roll_cards.subject(campaign, roll) for roll in log.named_by(position))
            elif (subject := roll_cards.subject(campaign, position)) != position:
                yield subject
