"""What to say of a change, and to whom, in a VTT whose players have no cards and no panel."""

from collections.abc import Iterable

from momentum_service.ledger.campaign import Campaign
from momentum_service.ledger.change import Change
from momentum_service.ledger.fold import in_party
from momentum_service.protocol.cards import ChatLine, ChatReport, Who
from momentum_service.protocol.events import Rolled
from momentum_service.views.audience import Audience, Part, Secrecy
from momentum_service.views.display import Content, display_of
from momentum_service.views.table.changed_cards import ChangedCards
from momentum_service.vtts import vtt_of


def chat_report(
    campaign: Campaign, change: Change, changed: ChangedCards, own: set[int]
) -> ChatReport | None:
    """A line for each roll that the frame is about, then one for the scores that no line ends on.

    A line would give a private roll away, so it goes back to the player who whispered it, or to nobody.
    `own` are the subjects of the frame's own entries. None if there is nothing to say.
    """
    table, lines, covered = Audience(campaign), [], set()
    for position, content, step in changed.news():
        entry, subject = campaign[position], campaign.rolls.subject(position)
        event, vtt = campaign[subject].event, vtt_of(entry.id)
        if not isinstance(event, Rolled):
            if step and campaign.rulings.is_burn(step):
                covered.add(step.effective.character)  # by its notice
            continue
        is_open = not entry.origin or _is_open(campaign, position)
        if not is_open:
            covered.add(campaign.party.who(campaign.rolls.current(subject).character))
        if not (step and table.sees_step(step) and table.sees_dice(position)):
            continue
        told, old = _heard(table, content), None if subject in own else change.steps.get(subject)
        if not (told and vtt) or vtt.players_have_buttons:
            continue
        if (
            old
            and table.sees_step(old)
            and told == _heard(table, display_of(campaign).card(campaign, subject, old))
        ):
            continue
        if not is_open and campaign.rolls.current(subject).secret:
            continue
        character = step.effective.character
        if campaign.party.sheet(character).momentum in (part.score for part in told):
            covered.add(character)
        text = " · ".join([told[0].after_name or told[0].text, *(part.text for part in told[1:])])
        to = None if is_open else Who(entry.sent_by, entry.origin.player if entry.origin else None)
        lines.append(ChatLine(f"{table.name(character)}: {text}", to, content.matters_to(table)))

    was = table.states(change.states) if table.may_see(Secrecy.SCORES, change.rules) else {}
    now = in_party(table.states()) if table.may_see(Secrecy.SCORES) else {}
    moved = [who for who in now if who in was and was[who].sheet.momentum != now[who].sheet.momentum]
    if untold := [who for who in moved if who not in covered]:
        lines.append(ChatLine(_scores(table, untold)))
    return ChatReport(tuple(lines), _scores(table, now)) if lines else None


def _is_open(campaign: Campaign, position: int) -> bool:
    """Whether a VTT's roll was made in front of everyone, or was held and has been released."""
    entry = campaign[position]
    if campaign.rolls.current(campaign.rolls.subject(position)).secret:
        return False
    return bool(entry.origin and entry.origin.public) or (
        isinstance(entry.event, Rolled) and entry.event.secret
    )


def _heard(table: Audience, content: Content) -> list[Part]:
    return [part for part in content.parts if table.may_see(part.secrecy)]


def _scores(table: Audience, characters: Iterable[str]) -> str:
    return ", ".join(f"{table.name(who)} is now at {table.sheet(who).momentum}" for who in characters)
