"""Entries that are folded in but not yet on disk. Nothing about them may be sent until they are."""

from collections.abc import Sequence
from functools import partial

from momentum_service.ledger.campaign import Campaign
from momentum_service.ledger.change import Change
from momentum_service.protocol.events import Entry
from momentum_service.store.rows.chain import seal


class Draft:
    """A campaign whose entries after position `stored` are not on disk yet. They are sent at `now`."""

    def __init__(self, campaign: Campaign, now: int) -> None:
        self.campaign = campaign
        self.now = now
        self.stored = campaign.version

    @property
    def entries(self) -> Sequence[Entry]:
        return self.campaign.entries[self.stored :]

    def append(self, entry: Entry) -> Change:
        """Folds in a new entry, with its rulings and its hash."""
        return self.campaign.append(entry, partial(seal, previous=self.campaign.head))

    def back_to(self, position: int) -> None:
        self.campaign.back_to(position)
