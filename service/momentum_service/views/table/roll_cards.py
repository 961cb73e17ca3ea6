"""Which chat messages show a roll, and the card that each of them gets."""

from collections.abc import Iterable
from itertools import filterfalse

from msgspec.structs import replace

from momentum_adapters.readings import is_copy
from momentum_service.catalogue import say
from momentum_service.ledger.campaign import Campaign
from momentum_service.ledger.ruleset import FoldResult
from momentum_service.ledger.seen import Seen
from momentum_service.protocol.cards import Card, Tone
from momentum_service.protocol.events import (
    ContestCalled,
    ContestDeclared,
    ReplayRequested,
    Rolled,
)
from momentum_service.views.audience import Audience, Part, Secrecy, score_part
from momentum_service.views.buttons import more, release, undo
from momentum_service.views.corrections.summaries import whose
from momentum_service.views.display import Content, display_of
from momentum_service.views.table import contests
from momentum_service.views.table.waits import waits
from momentum_service.vtts import vtt_of

# By position: what the entry's message shows, and the step that it shows, if any.
Contents = dict[int, tuple[Content, FoldResult | None]]


def contents(campaign: Campaign, subject: int, now: int) -> Contents:
    """What each chat message about the entry at `subject` shows.

    A roll that was thrown again has several messages, and only the newest shows its step.
    """
    step = campaign.rulings.step(subject)
    if not isinstance(campaign[subject].event, Rolled):
        if step:
            return {subject: (display_of(campaign).card(campaign, subject, step), step)}
        return _of_link(campaign, subject, now)

    family = campaign.rolls.family(subject)
    standing = [member for member in family if campaign.rolls.stands(member)]
    rerolls = [p for member in family for p in campaign.log.mentions_of(member) if campaign[p].is_vtt_reroll]
    standing += filterfalse(campaign.log.is_undone, rerolls)
    if held := campaign.rolls.held_throws(subject):
        standing = [member for member in standing if member not in held]
    found: Contents = {}
    links = _links(campaign, subject, now) if campaign.log.mentions_of(subject) else []
    result = contests.result_for_table(campaign, subject, now) if links else ()
    if held:
        links.append(Content((Part(say("Its new dice are held")),), (release(campaign[subject].id),)))
    for member in (*family, *rerolls):
        if step is None or campaign.log.is_undone(member):
            found[member] = _undone(campaign, member if campaign.log.is_undone(member) else subject), None
        elif step.after and step.after.retired_by:
            found[member] = _retired(campaign, step.effective.character, step.after.retired_by), step
        elif member in held:
            entry = campaign[subject].id
            found[member] = Content((Part(say("Blind roll, held")),), (release(entry), more(entry))), None
        elif member == max(standing):
            newest = display_of(campaign).card(campaign, subject, step)
            found[member] = _joined(replace(newest, parts=result + newest.parts), *links), step
        elif member not in standing:
            found[member] = Content((Part(say("These dice were dropped")),)), None
        elif any(is_copy(campaign[each].id) for each in (member, max(standing))):
            found[member] = Content((Part(say("Counted on another card")),)), None
        elif member == max((each for each in standing if vtt_of(campaign[each].id)), default=None):
            # The new dice were typed in, so this is the one place in the VTT's chat to show their result.
            newest = display_of(campaign).card(campaign, subject, step)
            again = replace(newest, parts=(Part(say("Rolled again"), Secrecy.OPEN), *result, *newest.parts))
            found[member] = _joined(again, *links), step
        else:
            # The new dice may have no message, so the GM keeps the buttons here too.
            newest = display_of(campaign).card(campaign, subject, step)
            own = tuple(button for button in newest.buttons if button.who == "gm")
            found[member] = _joined(Content((Part(say("Rolled again"), Secrecy.OPEN),), own), *links), None
    return found


def _links(campaign: Campaign, roll: int, now: int) -> list[Content]:
    """A roll's latest contest, and the replay that waits for it."""
    found = [wait.content for wait in waits(campaign, now) if roll in campaign.log.named_by(wait.position)]
    if linked := campaign.rolls.contests_of(roll):
        found.insert(0, contests.content(campaign, linked[-1][0], now, roll))
    return found


def _of_link(campaign: Campaign, position: int, now: int) -> Contents:
    """The card of a contest, a replay or a call for a contest. Other entries without a step have none."""
    event = campaign[position].event
    if not isinstance(event, (ContestDeclared, ContestCalled, ReplayRequested)):
        return {}
    if campaign.log.is_undone(position):
        return {position: (_undone(campaign, position), None)}
    if isinstance(event, ContestDeclared):
        rolls = contests.rolls_of(campaign, position)
        shown = [wait.content for wait in waits(campaign, now) if set(rolls).intersection(wait.rolls)]
        return {position: (_joined(contests.content(campaign, position, now), *shown), None)}
    own = (wait.content for wait in waits(campaign, now) if wait.position == position)
    return {position: (next(own, Content()), None)}


def _joined(first: Content, *more: Content) -> Content:
    for each in more:
        first = replace(first, parts=first.parts + each.parts, buttons=first.buttons + each.buttons)
    return first


def _retired(campaign: Campaign, character: str, retired_by: str) -> Content:
    name = campaign.party.name(character)
    back = undo(
        say("Bring back {name}", name=name),
        retired_by,
        title=say("They rejoin the party, and their rolls since then count"),
    )
    return Content((Part(say("{name} has retired, so this roll changes nothing", name=name)),), (back,))


def _undone(campaign: Campaign, position: int) -> Content:
    return Content((Part(say("Undone")),), (undo(say("Redo"), *campaign.log.undos_of(position)),))


def card(
    audience: Audience, position: int, content: Content, step: FoldResult | None, news: bool = False
) -> Card:
    """`line` holds what a player who gets this card may read, and `gm_line` whatever more the GM may."""
    table = Audience(audience.campaign)
    roll = step or audience.campaign.rulings.step(audience.campaign.rolls.subject(position))
    unseen = roll is not None and not audience.sees_outcome(roll)
    if unseen:
        content = _only_the_score(step) if step else Content()
    line, gm_line = list[str](), list[str]()
    tone: Tone = ""
    for part in content.parts:
        if audience.may_see(part.secrecy):
            (line if table.may_see(part.secrecy) else gm_line).append(part.text)
            tone = tone or part.tone
    return Card(
        audience.campaign[position].id,
        step.effective.character if step else None,
        audience.name_in(step) if step else _roller(audience, position, roll),
        " · ".join(line),
        " · ".join(gm_line),
        loud=content.loud,
        matters=content.matters_to(table),
        news=news,
        score_only=unseen and bool(line),
        released=bool(line and step and step.effective.seen is Seen.RELEASED),
        buttons=audience.buttons(content.buttons),
        tone=tone,
    )


def _roller(audience: Audience, position: int, roll: FoldResult | None) -> str:
    """The name on dice that no longer count, since their message may show several people's."""
    if roll and audience.sees_outcome(roll):
        return audience.name_in(roll)
    event = audience.campaign[position].event
    return whose(audience.campaign, event) if audience.is_gm and isinstance(event, Rolled) else ""


def _only_the_score(step: FoldResult) -> Content:
    ruling = step.ruling
    return Content(
        (score_part(ruling.before, ruling.after),) if ruling and ruling.before != ruling.after else ()
    )


def cards(audience: Audience, entries: Iterable[str]) -> list[Card]:
    """The cards of these messages' rolls. A roll that the audience may not see is treated as unknown."""
    campaign = audience.campaign
    asked = (position for entry in entries for position in campaign.vtt.entries_of_message(entry))
    subjects = dict.fromkeys(map(campaign.rolls.subject, filter(audience.sees_dice, asked)))
    return [
        card(audience, position, *shown)
        for subject in subjects
        if audience.sees_step(campaign.rulings.step(subject))
        for position, shown in contents(campaign, subject, audience.now).items()
        if audience.sees_dice(position)
    ]
