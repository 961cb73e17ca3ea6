"""A session's corrections, as a recap lists them."""

from collections.abc import Iterator

from msgspec.structs import replace

from momentum_service.catalogue import say, say_count
from momentum_service.ledger.sessions import Session
from momentum_service.protocol.events import Entry, Rolled
from momentum_service.protocol.rulings import HELD, UNKNOWN
from momentum_service.views.audience import Audience, Secrecy
from momentum_service.views.corrections.summaries import headline
from momentum_service.views.history.corrected import (
    as_first_played,
    as_told,
    concerns,
    is_aimed_at,
    is_correction,
)

LISTED = 8


def correction_lines(audience: Audience, session: Session, character: str | None) -> list[str]:
    """A line for each of the first few corrections that the audience knows of, and a count of the rest."""
    found = list(_corrections(audience, session, character))
    lines = [say("Correction: {correction}", correction=each) for each in found[:LISTED]]
    if found[LISTED:]:
        lines.append(
            say_count("and {count} more correction", "and {count} more corrections", len(found) - LISTED)
        )
    return lines


def _corrections(audience: Audience, session: Session, character: str | None) -> Iterator[str]:
    campaign, words_for = audience.campaign, _as_made if audience.is_gm else _as_heard
    for entry in map(campaign.__getitem__, campaign.order.during(session)):
        if (not character or concerns(campaign, entry, character)) and (said := words_for(audience, entry)):
            yield said


def _as_made(audience: Audience, entry: Entry) -> str | None:
    """For the GM: the entry, if it is a correction that counts."""
    campaign = audience.campaign
    position = entry.position
    if not is_correction(entry) or campaign.log.is_undone(position) or campaign.imports.is_void(position):
        return None
    about = (headline(campaign, campaign[named]) for named in campaign.log.named_by(position)[:2])
    reason = getattr(entry.event, "reason", None)
    return f"{headline(campaign, entry)} ({'; '.join(about)})" + (f": {reason}" if reason else "")


def _as_heard(audience: Audience, entry: Entry) -> str | None:
    """For the table: the entry, if it is an open roll whose outcome the table heard change."""
    campaign, step = audience.campaign, audience.campaign.rulings.step(entry.position)
    is_roll = isinstance(entry.event, Rolled)
    if not (step and is_roll and audience.may_see(Secrecy.SCORES) and is_aimed_at(campaign, entry)):
        return None
    if (told := as_told(campaign, entry)) is None or told.outcome == HELD:
        return None
    first = replace(step.effective, event=as_first_played(campaign, entry), rivals=())
    then = audience.ruling(replace(step, effective=first, ruling=told), None)
    now = audience.ruling(step, campaign.rulings.as_played(entry.position))
    if not (then and now) or UNKNOWN in (then.outcome, now.outcome) or then.outcome == now.outcome:
        return None
    return say(
        "a roll of {name} went from {then} to {now}",
        name=audience.name_in(step),
        then=campaign.ruleset.term(then.outcome),
        now=campaign.ruleset.term(now.outcome),
    )
