"""A session in a few lines of Markdown, to paste into Discord or a journal."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from momentum_service.catalogue import say, say_count
from momentum_service.ledger.ruleset import FoldResult
from momentum_service.ledger.sessions import Session
from momentum_service.protocol.events import Entry, Rolled
from momentum_service.protocol.replies import Refusal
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
from momentum_service.views.table.recap import ruled_steps, tally, title_of
from momentum_service.views.text import safe

LISTED = 8  # corrections
_MARKUP = re.compile(r"[\\`*_~|\[\]<>#&]")
# A backslash stops neither a mention nor a bare address from being linked, but a zero-width space does.
_LINKED = re.compile(r"@|:(?=\S)|\.(?=[^\W\d])")


def markdown(audience: Audience, session: Session, character: str | None = None) -> str:
    """Each score's arc, the burns and the like, and the corrections, as far as the audience may know."""
    lines = [f"**Momentum · {_text(title_of(session))}**"]  # `saving` knows a recap by this name
    ruled = ruled_steps(audience.campaign, session)
    for who, state in audience.states(audience.campaign.party.states_at(session.last)).items():
        if who in ruled and character in (None, who):
            arc = [_arc(audience, ruled[who], state.sheet.momentum)] * audience.may_see(Secrecy.SCORES)
            lines.append(
                f"- **{_text(audience.name(who))}** {' · '.join([*arc, tally(audience, ruled[who])])}"
            )
    if len(lines) == 1:
        lines.append("- " + say("No rolls"))
    corrections = list(_corrections(audience, session, character))
    lines += ["- " + say("Correction: {correction}", correction=_text(each)) for each in corrections[:LISTED]]
    if len(corrections) > LISTED:
        lines.append(
            "- "
            + say_count(
                "and {count} more correction", "and {count} more corrections", len(corrections) - LISTED
            )
        )
    return "\n".join(lines) + "\n"


def latest_session(audience: Audience, rank: int) -> Session:
    """The last with a roll in it that began at or before this place in the order of play."""
    campaign = audience.campaign
    begun = [session for session in audience.sessions() if campaign.order.rank(session.first) <= rank]
    played = next((session for session in reversed(begun) if ruled_steps(campaign, session)), None)
    if played is None:
        raise Refusal("invalid", say("There is nothing to recap yet, since no roll has counted."))
    return played


def _arc(audience: Audience, steps: list[FoldResult], last: int) -> str:
    """From the first score to the last, with the lowest and the highest where they lie outside those."""
    first = audience.campaign.rulings.sheet_before(steps[0]).momentum
    scores = [step.ruling.after for step in steps if step.ruling]
    peaks = [say("low {score}", score=min(scores))] * (min(scores) < min(first, last))
    peaks += [say("high {score}", score=max(scores))] * (max(scores) > max(first, last))
    return f"{first} → {last}" + (f" ({', '.join(peaks)})" if peaks else "")


def _corrections(audience: Audience, session: Session, character: str | None) -> Iterator[str]:
    campaign, words_for = audience.campaign, _as_made if audience.is_gm else _as_heard
    for entry in map(campaign.__getitem__, campaign.order.during(session)):
        if (not character or concerns(campaign, entry, character)) and (said := words_for(audience, entry)):
            yield said


def _as_made(audience: Audience, entry: Entry) -> str | None:
    """For the GM: the entry, if it is a correction that counts."""
    campaign = audience.campaign
    if not is_correction(entry) or campaign.log.is_undone(entry.position):
        return None
    about = (headline(campaign, campaign[named]) for named in campaign.log.named_by(entry.position)[:2])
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


def _text(text: str) -> str:
    """People's own words, which must not become markup, a link or a mention."""
    return _LINKED.sub("\\g<0>\u200b", _MARKUP.sub(r"\\\g<0>", safe(text)))
