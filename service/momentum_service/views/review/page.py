"""Review: one list of all that deserves a look, and within it the rolls that need a DC."""

from msgspec import Struct

from momentum_service.ledger.campaign import Campaign
from momentum_service.protocol.cards import Button
from momentum_service.views.display import display_of
from momentum_service.views.history.listing import History
from momentum_service.views.history.rows import Row
from momentum_service.views.review.findings import Finding, bursts, party_rolls, twins
from momentum_service.views.table import roll_cards

OPEN_ROWS, FEW = 50, 4  # rows shown of a group that needs a DC, and of any other finding


class Item(Struct, frozen=True):
    kind: str
    label: str
    entries: list[str]  # ids, in the order of play
    rows: list[Row]  # the latest of them, newest first
    buttons: tuple[Button, ...]  # its one click; for a `dc`, the row of a card whose DC settles the group
    dismiss: Button


class Review(Struct, frozen=True):
    items: list[Item]  # newest first
    total: int


class OpenRolls(Struct, frozen=True):
    groups: list[Item]  # newest first
    total: int  # open rolls in the whole campaign
    more: bool  # older groups were left out


def findings(campaign: Campaign) -> list[Finding]:
    """All that are not dismissed, newest first. The rolls of a burst are no re-rolls of each other."""
    rolls = party_rolls(campaign)
    found = list(bursts(campaign, rolls))
    in_burst = {position for burst in found for position in burst.positions}
    own = display_of(campaign).alerts.findings(campaign)
    found += (each for each in own if not (each.action and in_burst.intersection(each.positions)))
    found += twins(campaign, rolls)
    listed = (finding for finding in found if not finding.is_dismissed(campaign))
    return sorted(listed, key=lambda finding: -campaign.order.rank(finding.positions[-1]))


def review(history: History, limit: int) -> Review:
    found = findings(history.campaign)
    return Review([item(history, finding) for finding in found[:limit]], len(found))


def open_rolls(history: History, limit: int) -> OpenRolls:
    found = [finding for finding in findings(history.campaign) if finding.needs_dc]
    total = sum(len(finding.positions) for finding in found)
    return OpenRolls([item(history, finding) for finding in found[:limit]], total, len(found) > limit)


def item(history: History, finding: Finding) -> Item:
    campaign, positions = history.campaign, finding.positions
    entries = [campaign[position].id for position in positions]
    buttons: tuple[Button, ...]
    if finding.action:
        shown, buttons = FEW, (finding.action,)
    else:
        contents = roll_cards.contents(campaign, positions[-1], history.audience.now).values()
        shown, buttons = OPEN_ROWS, tuple(button for content, _ in contents for button in content.buttons)
    rows = [history.row(campaign[position]) for position in positions[::-1][:shown]]
    dismiss = Button("Dismiss", "gm", finding.dismissal(campaign), title=f"Dismiss for good: {finding.title}")
    return Item(finding.kind, finding.title, entries, rows, buttons, dismiss)
