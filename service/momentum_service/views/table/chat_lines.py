"""What to say of a change, and to whom, in a VTT whose players have no cards and no panel."""

from momentum_service.ledger.campaign import Campaign
from momentum_service.ledger.change import Change
from momentum_service.ledger.seen import Seen
from momentum_service.protocol.cards import ChatLine, ChatReport, Who
from momentum_service.protocol.events import Entry, Personal, Rolled
from momentum_service.views.audience import Audience, Part
from momentum_service.views.display import Content, display_of
from momentum_service.views.table.changed_cards import ChangedCards
from momentum_service.views.table.heard import Heard
from momentum_service.vtts import vtt_of


def chat_report(
    campaign: Campaign, change: Change, changed: ChangedCards, own: set[int]
) -> ChatReport | None:
    """A line for each roll that the frame is about, then whatever else the players have yet to hear.

    A line would give a private roll away, so it goes back to the player who whispered it, or to nobody.
    `own` are the subjects of the frame's own entries. None if there is nothing to say.
    """
    if _all_have_cards(campaign):
        return None
    table, heard = Audience(campaign), Heard(campaign, change)
    lines: list[tuple[str, ChatLine]] = []  # each with its character
    if change.first > campaign.version:
        _doubt(campaign, own, heard)
    for position, content, step in changed.news():
        entry, subject = campaign[position], campaign.rolls.subject(position)
        event, vtt = campaign[subject].event, vtt_of(entry.id)
        if not isinstance(event, Rolled):
            if step and step.ruling and position in own and campaign.rulings.is_burn(step):
                heard.score(step.effective.character, step.ruling.after)  # from its notice
            continue
        known = step or change.steps.get(subject) or campaign.rulings.step(subject)
        is_open = not entry.origin or (
            known.effective.seen >= Seen.RELEASED if known else entry.origin.public
        )
        to = None if is_open else Who(entry.sent_by, entry.origin.player if entry.origin else None)
        whisperer = _whisperer(entry)
        if to and whisperer:
            heard.whisper(whisperer, to)
        if not vtt or vtt.players_have_buttons:
            continue
        if not (step and table.sees_step(step) and table.sees_dice(position)):
            continue
        told, old = _heard(table, content), None if subject in own else change.steps.get(subject)
        if not told:
            continue
        if (
            old
            and table.sees_step(old)
            and told == _heard(table, display_of(campaign).card(campaign, subject, old))
        ):
            continue
        if step.effective.seen is Seen.BY_GM or not (is_open or whisperer):
            continue
        character, matters = step.effective.character, content.matters_to(table)
        if is_open or character == whisperer:
            heard.roll(subject, step, told, matters)
        whole = content.loud or bool(heard.facts_in(step))
        text = " · ".join([told[0].after_name or told[0].text, *(part.text for part in told[1:])])
        lines.append((character, ChatLine(f"{table.name(character)}: {text}", to, matters, whole)))

    lines += heard.untold()
    about = tuple(dict.fromkeys(who for who, line in lines if not line.to))
    said = tuple(line for _, line in lines)
    return ChatReport(said, heard.scores_of(about), about) if said else None


def _all_have_cards(campaign: Campaign) -> bool:
    """Whether the newest entry and all the campaign's worlds are of one VTT, whose players have cards."""
    vtt = vtt_of(campaign.entries[-1].id) if campaign.entries else None
    if not (vtt and vtt.players_have_buttons):
        return False
    return {world.source for world in campaign.vtt.worlds()} == {vtt.name}


def _whisperer(entry: Entry) -> str | None:
    """The character whose own player whispered these dice. Open dice may have been thrown by the GM."""
    event, is_private = entry.event, entry.origin and not entry.origin.public
    return event.character if is_private and isinstance(event, Rolled) and not event.secret else None


def _doubt(campaign: Campaign, own: set[int], heard: Heard) -> None:
    """Makes the reply to a repeated frame say the scores again, since the first reply may have been lost.

    A lone roll needs none, since its own line is repeated, and a blind one must have none.
    """
    for position in own:
        event = campaign[position].event
        if isinstance(event, Personal) and not (
            isinstance(event, Rolled) and (event.secret or len(own) == 1)
        ):
            heard.score(campaign.party.who(event.character), None)


def _heard(table: Audience, content: Content) -> list[Part]:
    return [part for part in content.parts if table.may_see(part.secrecy)]
