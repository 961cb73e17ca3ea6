"""Which chat messages show a roll, and the card that each of them gets."""

from collections.abc import Iterable

from momentum_adapters.readings import is_copy
from momentum_service.ledger.campaign import Campaign
from momentum_service.ledger.ruleset import FoldResult
from momentum_service.protocol.cards import Button, Card
from momentum_service.protocol.events import EntryUndone, Rolled
from momentum_service.views.audience import Audience, Part
from momentum_service.views.buttons import correction
from momentum_service.views.display import Content

# By position: what the entry's message shows, and the step that it shows, if any.
Contents = dict[int, tuple[Content, FoldResult | None]]


def contents(campaign: Campaign, subject: int) -> Contents:
    """For each message of a subject. A roll thrown again has several, and only the newest shows its step."""
    step = campaign.step(subject)
    if not isinstance(campaign[subject].event, Rolled):
        return {subject: (campaign.game.display.card(campaign, subject, step), step)} if step else {}

    family = campaign.family(subject)
    standing = [member for member in family if campaign.stands(member)]
    rerolls = [p for member in family for p in campaign.mentions(member) if campaign[p].is_vtt_reroll]
    standing += [reroll for reroll in rerolls if not campaign.is_undone(reroll)]
    found: Contents = {}
    for member in (*family, *rerolls):
        if step is None or campaign.is_undone(member):
            found[member] = _undone(campaign, member if campaign.is_undone(member) else subject), None
        elif step.after and step.after.retired_by:
            found[member] = _retired(campaign, step.effective.character, step.after.retired_by), step
        elif member == max(standing):
            found[member] = campaign.game.display.card(campaign, subject, step), step
        else:
            note = "Rolled again" if member in standing else "These dice were dropped"
            if member in standing and any(is_copy(campaign[each].id) for each in (member, max(standing))):
                note = "Counted on another card"
            found[member] = Content((Part(note),)), None
    return found


def _retired(campaign: Campaign, character: str, retired_by: str) -> Content:
    name, undo = campaign.name(character), {"type": "undo", "targets": [retired_by]}
    back = correction(f"Bring back {name}", undo, "They rejoin the party, and their rolls since then count")
    return Content((Part(f"{name} has retired, so this roll changes nothing"),), (back,))


def _undone(campaign: Campaign, position: int) -> Content:
    undos = [campaign[undo].id for undo, _ in campaign.naming(position, EntryUndone)]
    return Content(
        (Part("Undone"),), (Button("Redo", "gm", {"type": "undo", "targets": undos}, confirm=True),)
    )


def card(
    audience: Audience, position: int, content: Content, step: FoldResult | None, news: bool = False
) -> Card:
    """`line` holds what the whole table may read, and `gm_line` whatever more the audience may."""
    table = Audience(audience.campaign)
    allowed = [part for part in content.parts if audience.may_see(part.secrecy)]
    return Card(
        audience.campaign[position].id,
        step.effective.character if step else None,
        audience.name_in(step) if step else "",
        " · ".join(part.text for part in allowed if table.may_see(part.secrecy)),
        " · ".join(part.text for part in allowed if not table.may_see(part.secrecy)),
        loud=content.loud,
        matters=content.matters_to(table),
        news=news,
        buttons=audience.buttons(content.buttons),
    )


def cards(audience: Audience, entries: Iterable[str]) -> list[Card]:
    """The cards of these messages' rolls. One that the audience may not see is like one that never was."""
    campaign = audience.campaign
    asked = (position for entry in entries for position in campaign.entries_of_message(entry))
    subjects = dict.fromkeys(map(campaign.subject, filter(audience.sees_dice, asked)))
    return [
        card(audience, position, *shown)
        for subject in subjects
        if audience.sees_step(campaign.step(subject))
        for position, shown in contents(campaign, subject).items()
        if audience.sees_dice(position)
    ]
