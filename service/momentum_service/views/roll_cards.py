"""Which chat messages show a roll, and the card that each of them gets."""

from msgspec.structs import replace

from momentum_service.ledger.campaign import Campaign
from momentum_service.ledger.ruleset import FoldResult
from momentum_service.protocol.cards import Button, Card
from momentum_service.protocol.events import Entry, EntryUndone, FollowUp, RollAmended, Rolled
from momentum_service.views.audience import seen_name


def is_public(step: FoldResult | None) -> bool:
    return step is not None and step.play.public


def subject(campaign: Campaign, position: int) -> int:
    """The position of the step that an entry's card shows."""
    entry = campaign.log[position]
    if isinstance(entry.event, FollowUp) or _is_reroll(entry):
        position = campaign.log.named_by(position)[0]
    elif not isinstance(entry.event, Rolled):
        return position
    return campaign.timeline.rerolls.original(position)


def cards(campaign: Campaign, position: int) -> list[Card]:
    """The GM's cards for a subject. A roll thrown again has several, and only the newest has its line."""
    log, step = campaign.log, campaign.step(position)
    entry = log[position]
    if step and position not in log.mentions:
        return [_card(campaign, position, step)]
    if not isinstance(entry.event, Rolled):
        return [_card(campaign, position, step)] if step else []

    answers = campaign.timeline.rerolls
    family = answers.family(position)
    family += [p for member in family for p in log.mentions.get(member, ()) if _is_reroll(log[p])]
    standing = [p for p in family if (p not in log.undone if _is_reroll(log[p]) else answers.stands(p))]
    found = []
    for member in family:
        if step is None or member in log.undone:
            undone = member if member in log.undone else position
            undos = [log[undo].id for undo, _ in log.naming(undone, EntryUndone)]
            redo = Button("Redo", "gm", {"type": "undo", "targets": undos}, confirm=True)
            card = Card("", gm_line="Undone", buttons=(redo,))
        elif member == max(standing):
            card = _card(campaign, position, step)
        else:
            card = Card("", gm_line="Rolled again" if member in standing else "These dice were dropped")
        found.append(replace(card, entry=log[member].id))
    return found


def is_secret_try(campaign: Campaign, position: int) -> bool:
    """A roll that was thrown again blind, unless those dice count in the open now."""
    log, answers = campaign.log, campaign.timeline.rerolls
    event = log[position].event
    if isinstance(event, Rolled):
        if not (event.secret and (event.answers or answers.is_borrowed(position))):
            return False
        stands = answers.stands(position)
    elif isinstance(event, RollAmended) and _is_reroll(log[position]) and event.changes.get("secret"):
        stands = position not in log.undone
    else:
        return False
    return not (stands and is_public(campaign.step(subject(campaign, position))))


def for_players(campaign: Campaign, position: int, card: Card) -> Card:
    if not is_public(campaign.step(position)):
        return Card(card.entry)
    name = seen_name(campaign, card.character, gm=False) if card.character else ""
    buttons = tuple(button for button in card.buttons if button.who == "owner")
    return replace(card, name=name, gm_line="", buttons=buttons)


def _card(campaign: Campaign, position: int, step: FoldResult) -> Card:
    card = campaign.game.display.card(campaign, position, step)
    if card.line and campaign.rules.show_changes == "gm":
        # The table still has to hear that the VTT's own outcome is wrong.
        loud = card.line.partition(" · ")[0] if card.loud else ""
        gm_line = " · ".join(filter(None, (card.line.removeprefix(loud).removeprefix(" · "), card.gm_line)))
        card = replace(card, line=loud, gm_line=gm_line, matters=card.loud)
    return card


def _is_reroll(entry: Entry) -> bool:
    """An amendment that is a chat message of its own, unlike `id@2`, which updates one."""
    return isinstance(entry.event, RollAmended) and entry.event.by_vtt and "@" not in entry.id
