"""A session in a few lines of Markdown, to paste into Discord or a journal."""

import re

from momentum_service.catalogue import say
from momentum_service.ledger.sessions import Session
from momentum_service.protocol.replies import Refusal
from momentum_service.views.audience import Audience
from momentum_service.views.table.recap import recap, ruled_steps
from momentum_service.views.text import safe

_MARKUP = re.compile(r"[\\`*_~|\[\]<>#&]")
# A backslash stops neither a mention nor a bare address from being linked, but a zero-width space does.
_LINKED = re.compile(r"@|:(?=\S)|\.(?=[^\W\d])")


def markdown(audience: Audience, session: Session, character: str | None = None) -> str:
    """The session's recap, as far as the audience may know."""
    told = recap(audience, session, character)
    lines = [
        f"**Momentum · {_text(told.title)}**",  # `saving` knows a recap by this name
        *(f"- **{_text(name)}** {_text(story)}" for name, story in told.stories),
        *(f"- {_text(line)}" for line in (*told.notes, *told.corrections)),
    ]
    return "\n".join(lines) + "\n"


def latest_session(audience: Audience, rank: int) -> Session:
    """The last with a roll in it that began at or before this place in the order of play."""
    campaign = audience.campaign
    begun = [session for session in audience.sessions() if campaign.order.rank(session.first) <= rank]
    played = next((session for session in reversed(begun) if ruled_steps(campaign, session)), None)
    if played is None:
        raise Refusal("invalid", say("There is nothing to recap yet, since no roll has counted."))
    return played


def _text(text: str) -> str:
    """People's own words, which must not become markup, a link or a mention."""
    return _LINKED.sub("\\g<0>\u200b", _MARKUP.sub(r"\\\g<0>", safe(text)))
