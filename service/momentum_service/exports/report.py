"""A campaign as one HTML file that needs nothing else: a chart per character and a recap per session."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from msgspec.structs import asdict

from momentum_service.exports.verify import Verified
from momentum_service.ledger.sessions import Session
from momentum_service.views.history.chart import draw, plotly_js
from momentum_service.views.history.listing import EVERYTHING, Filter, History
from momentum_service.views.history.score_series import score_series
from momentum_service.views.table.party import party
from momentum_service.views.table.recap import recap
from momentum_service.views.text import counted, moment, safe

MAX_CHARTS = 24
MAX_CORRECTIONS = 50  # listed in one session


def report(
    history: History, name: str, only: Filter = EVERYTHING, chain: Verified | None = None
) -> Iterator[str]:
    """The page in pieces. `only` may name one session and one character. It warns of a broken `chain`."""
    session = None if only.session is None else history.session(only.session)
    character = None if only.character is None else history.character(only.character)
    campaign, found = history.campaign, score_series(history, session)
    for other in [who for who in found.lines if character not in (None, who)]:
        del found.lines[other]
    charted = found.busiest(MAX_CHARTS)
    pages = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    pages.filters |= {"plain": safe, "counted": counted}
    return pages.get_template("report.html.jinja").generate(
        name=name,
        gm=history.audience.is_gm,
        entries=campaign.version,
        head=campaign.head,
        broken=chain.message if chain and not chain.ok else "",
        names=history.labels,
        seats=[seat for seat in party(history.audience).seats if character in (None, seat.character)],
        charted=list(map(history.name, charted)),
        uncharted=len(found.lines) - len(charted),
        figures=[asdict(draw(history, found, [who])) for who in charted],
        sessions=(
            _session(history, each, character) for each in ([session] if session else history.sessions)
        ),
        plotly=plotly_js().read_text(encoding="utf-8"),
    )


def _session(history: History, session: Session, character: str | None) -> dict[str, Any]:
    campaign = history.campaign
    told, disputed = recap(history.audience, session, character), history.disputed(session, character)
    return {
        "title": told.title,
        "day": f"{moment(history.day_of(session)).astimezone():%a %d %b %Y}",
        "lines": told.lines,
        "corrections": list(map(history.row, islice(disputed, MAX_CORRECTIONS))),
        "unlisted": sum(1 for _ in disputed),
        "head": history.row(campaign[session.end]).head if session.end else "",
    }
