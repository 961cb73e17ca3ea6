"""A campaign as one HTML file that needs nothing else: a chart per character and a recap per session."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from msgspec.structs import asdict

from momentum_service.catalogue import say, say_as, say_count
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
    from jinja2 import Environment, FileSystemLoader, StrictUndefined  # only here, for a quicker start

    session = None if only.session is None else history.session(only.session)
    character = None if only.character is None else history.character(only.character)
    campaign, found = history.campaign, score_series(history, session)
    for other in [who for who in found.lines if character not in (None, who)]:
        del found.lines[other]
    charted = found.busiest(MAX_CHARTS)
    uncharted = len(found.lines) - len(charted)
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
        uncharted=uncharted,
        words=_words(uncharted),
        figures=[asdict(draw(history, found, [who])) for who in charted],
        sessions=(
            _session(history, each, character) for each in ([session] if session else history.sessions)
        ),
        plotly=plotly_js().read_text(encoding="utf-8"),
    )


def _words(uncharted: int) -> dict[str, object]:
    """The text of the players' copy. What only the GM's copy has is in the template."""
    return {
        "broken": say("This campaign's hash chain is broken, so this report may not show what was played."),
        "players": say("The players' copy."),
        "party": say("The party"),
        "character": say("Character"),
        "momentum": say("Momentum"),
        "reset": say("Reset"),
        "maximum": say("Max"),
        "nobody": say("Nobody has momentum yet."),
        "charts": say("Momentum over time"),
        "legend": say(
            "The shaded band is low momentum, and S1 is the start of session 1. "
            "Point at a line to see the roll."
        ),
        "sessions": say("Sessions"),
        "chart_of": lambda name: say("Momentum of {name} over time", name=name),
        "uncharted": say_count(
            "Without a chart: {count:,} character who rolled less.",
            "Without a chart: {count:,} characters who rolled less.",
            uncharted,
        ),
    }


def _session(history: History, session: Session, character: str | None) -> dict[str, Any]:
    campaign = history.campaign
    told, disputed = recap(history.audience, session, character), history.disputed(session, character)
    return {
        "title": told.title,
        "day": say_as(
            "a date, with strftime codes",
            "{day:%a %d %b %Y}",
            day=moment(history.day_of(session)).astimezone(),
        ),
        "lines": told.lines,
        "corrections": list(map(history.row, islice(disputed, MAX_CORRECTIONS))),
        "unlisted": sum(1 for _ in disputed),
        "head": history.row(campaign[session.end]).head if session.end else "",
    }
