"""Review: one list of all that deserves a look, and within it the rolls that need a DC."""

from msgspec import Struct
from msgspec.structs import replace

from momentum_service.catalogue import say
from momentum_service.ledger.campaign import Campaign
from momentum_service.protocol.cards import Button
from momentum_service.protocol.commands import Dismiss
from momentum_service.protocol.limits import MAX_TARGETS
from momentum_service.protocol.replies import Refusal
from momentum_service.views.display import display_of
from momentum_service.views.history.listing import History
from momentum_service.views.history.rows import Row
from momentum_service.views.review.findings import Finding, bursts, party_rolls, twins
from momentum_service.views.table import roll_cards
from momentum_service.views.text import counted

OPEN_ROWS, FEW = 50, 4  # rows shown of a group that needs a DC, and of any other finding
TWINS = "twins"  # they are about the party as it is now, however old their rolls
EVERY_KIND = "all"  # for a dismissal `and_older`, which leaves twins alone
_NOUNS = {
    "dc": ("group of rolls with no DC", "groups of rolls with no DC"),
    "reroll": ("likely re-roll",),
    "contest": ("likely contest",),
    "burst": ("burst of rolls", "bursts of rolls"),
}


class ReviewItem(Struct, frozen=True):
    kind: str
    label: str
    entries: list[str]  # ids, in the order of play
    rows: list[Row]  # the latest of them, newest first
    buttons: tuple[Button, ...]  # its one click; for a `dc`, those that give the whole group a DC
    verdicts: dict[str, tuple[Button, ...]]  # for a `dc`, by row: those that settle that roll alone
    dismiss: Button


class Folded(Struct, frozen=True):
    """The items of one kind from before the latest session."""

    kind: str
    label: str  # with their number
    items: list[ReviewItem]  # the newest, if they were asked for
    dismiss: Button  # all of them


class Review(Struct, frozen=True):
    items: list[ReviewItem]  # twins, and then the newest first
    total: int  # without those that are folded
    folded: list[Folded]
    dismiss_folded: Button | None  # every kind of them at once, if there are several


class OpenRolls(Struct, frozen=True):
    groups: list[ReviewItem]  # newest first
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


def review(history: History, limit: int, fold: bool = False, show: str | None = None) -> Review:
    """With `fold`, earlier sessions go by kind, with items only for the kind `show`."""
    campaign = history.campaign
    start = _start_of_latest_session(campaign) if fold else 0
    current: list[Finding] = []
    older: dict[str, list[Finding]] = {}
    for finding in sorted(findings(campaign), key=lambda each: each.kind != TWINS):
        if finding.kind == TWINS or campaign.order.rank(finding.positions[-1]) >= start:
            current.append(finding)
        else:
            older.setdefault(finding.kind, []).append(finding)
    folded = [_folded(history, older[kind], limit if kind == show else 0) for kind in sorted(older)]
    items = [item(history, finding) for finding in current[:limit]]
    return Review(items, len(current), folded, _dismiss_folded(campaign, older))


def _dismiss_folded(campaign: Campaign, older: dict[str, list[Finding]]) -> Button | None:
    if len(older) < 2:
        return None
    newest = max((found[0].positions[-1] for found in older.values()), key=campaign.order.rank)
    command = Dismiss(kind=EVERY_KIND, entries=(campaign[newest].id,), and_older=True)
    return Button("Dismiss everything older", "gm", command)


def _start_of_latest_session(campaign: Campaign) -> int:
    """The rank at which the last session with a roll begins."""
    last, _ = next(campaign.rolls.before(), (0, None))
    starts = (campaign.order.rank(session.first) for session in campaign.sessions())
    return max((start for start in starts if last and start <= campaign.order.rank(last)), default=0)


def _folded(history: History, found: list[Finding], limit: int) -> Folded:
    kind, newest = found[0].kind, history.campaign[found[0].positions[-1]].id
    label = counted(len(found), *_NOUNS.get(kind, ("other item",)))
    command = Dismiss(kind=kind, entries=(newest,), and_older=True)
    dismiss = Button("Dismiss all", "gm", command, title=f"Dismiss all: {label}")
    return Folded(kind, label, [item(history, finding) for finding in found[:limit]], dismiss)


def dismissals(campaign: Campaign, command: Dismiss) -> list[Dismiss]:
    """What a dismissal `and_older` comes to: ones that name every entry, each within the limit."""
    end = max(campaign.order.rank(campaign.find(entry).position) for entry in command.entries)
    named: dict[str, dict[str, None]] = {}  # by kind, the entries in order
    for finding in findings(campaign):
        is_meant = finding.kind != TWINS if command.kind == EVERY_KIND else finding.kind == command.kind
        if is_meant and campaign.order.rank(finding.positions[-1]) <= end:
            named.setdefault(finding.kind, {}).update(dict.fromkeys(finding.dismissal(campaign).entries))
    if not named:
        raise Refusal("invalid", "Review lists no such items any more.")
    return [
        Dismiss(kind=kind, entries=tuple(entries)[start : start + MAX_TARGETS])
        for kind, entries in named.items()
        for start in range(0, len(entries), MAX_TARGETS)
    ]


def open_rolls(history: History, limit: int) -> OpenRolls:
    found = [finding for finding in findings(history.campaign) if finding.needs_dc]
    total = sum(len(finding.positions) for finding in found)
    return OpenRolls([item(history, finding) for finding in found[:limit]], total, len(found) > limit)


def item(history: History, finding: Finding) -> ReviewItem:
    campaign, positions = history.campaign, finding.positions
    entries = [campaign[position].id for position in positions]
    shown = positions[::-1][: FEW if finding.action else OPEN_ROWS]
    rows = [history.row(campaign[position]) for position in shown]
    if finding.action:
        buttons, verdicts = [finding.action], {}
    else:
        on_cards = {
            card.entry: card.buttons for card in roll_cards.cards(history.audience, [row.id for row in rows])
        }
        buttons = [each for each in on_cards.get(rows[0].id, ()) if each.field or _sets(each, "dc")]
        verdicts = {
            row.id: _in_sight([each for each in on_cards.get(row.id, ()) if _sets(each, "verdict")], finding)
            for row in rows
        }
    dismiss = Button(
        say("Dismiss"),
        "gm",
        finding.dismissal(campaign),
        title=say("Dismiss for good: {finding}", finding=finding.title),
    )
    return ReviewItem(
        finding.kind, finding.title, entries, rows, _in_sight(buttons, finding), verdicts, dismiss
    )


def _sets(button: Button, field: str) -> bool:
    return bool(getattr(button.command, field, None))


def _in_sight(buttons: list[Button], finding: Finding) -> tuple[Button, ...]:
    """None of them is quiet here, and a field says which group it is for."""
    return tuple(
        replace(each, quiet=False, title=_field_title(each, finding) if each.field else each.title)
        for each in buttons
    )


def _field_title(button: Button, finding: Finding) -> str:
    return say("{field} for {group}", field=button.label, group=finding.title)
