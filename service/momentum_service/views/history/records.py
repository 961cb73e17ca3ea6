"""The log for scripts: each entry as its command, with amendments applied."""

from typing import Any

from msgspec import UNSET
from msgspec.structs import asdict

from momentum_service.ledger.campaign import Campaign
from momentum_service.protocol import events
from momentum_service.protocol.events import Entry
from momentum_service.protocol.rulings import Ruling
from momentum_service.views.display import Target, display_of
from momentum_service.views.history.corrected import current
from momentum_service.views.text import moment


def record(campaign: Campaign, entry: Entry) -> dict[str, Any]:
    """One line of `momentum log --json`."""
    return {
        "position": entry.position,
        "id": entry.id,
        "type": entry.event.command,
        **fields(campaign, entry),
        **_against(campaign, entry),
        "sent_by": entry.sent_by,
        "sent_at": moment(entry.sent_at).isoformat(timespec="milliseconds"),
        "played_at": moment(entry.played_at).isoformat(timespec="milliseconds"),
        **({"part_of": entry.part_of} if entry.part_of else {}),
        "edition": entry.edition,
        "undone": campaign.log.is_undone(entry.position),
        "then": entry.then,
        "now": campaign.rulings.of(entry),
        "told": [_told(campaign, *each) for each in campaign.rulings.told(entry.position)],
    }


def _told(campaign: Campaign, cause: int, ruling: Ruling) -> dict[str, Any]:
    """An announced ruling with the id of its cause. A game's own fields are null in format 1."""
    shape = campaign.ruleset.ruling
    required = shape.__struct_fields__[: len(shape.__struct_fields__) - len(shape.__struct_defaults__)]
    given = {name: value for name, value in asdict(ruling).items() if value is not UNSET}
    return dict.fromkeys(required) | given | {"cause": campaign[cause].id}


def _against(campaign: Campaign, entry: Entry) -> dict[str, Any]:
    """For a roll in a game with DCs: the one that it is ruled against today, or None."""
    display, step = display_of(campaign), campaign.rulings.step(entry.position)
    if not (display.forms.dcs and isinstance(entry.event, events.Rolled)):
        return {}
    target = display.target(campaign, step) if step else Target()
    return {"against": target.source and {"dc": target.dc, "source": target.source}}


def fields(campaign: Campaign, entry: Entry) -> dict[str, Any]:
    """An entry's fields as its command names them, with today's values."""
    event = current(campaign, entry)
    names = zip(event.__struct_fields__, event.__struct_encode_fields__, strict=True)
    found = {public: getattr(event, name) for name, public in names}
    match event:
        case events.Rolled():
            original = campaign.rolls.original(entry.position)
            del found["replay"], found["answers"]
            if original != entry.position:
                found["answers"] = event.answers or campaign[original].id
        case events.ConditionAdded() | events.ConditionRemoved():
            found["active"] = isinstance(event, events.ConditionAdded)
        case events.RulesChanged():
            found = {name: value for name, value in found.items() if value is not False}
        case events.RollAmended():
            found |= found.pop("changes")
    return {name: value for name, value in found.items() if value is not UNSET and name not in event.internal}
