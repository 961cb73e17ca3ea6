"""The queries that give a file or check one: the hash chain, an export in parts, and a recap."""

from functools import partial
from itertools import islice
from typing import Any, Literal

from msgspec import Struct

from momentum_service.catalogue import say
from momentum_service.exports import lossless, spreadsheet
from momentum_service.exports.markdown import latest_session, markdown
from momentum_service.exports.report import report
from momentum_service.exports.verify import Verified, verify
from momentum_service.languages import speaking
from momentum_service.protocol.limits import Id, Text
from momentum_service.protocol.replies import Refusal
from momentum_service.protocol.shim_frames import Query
from momentum_service.store.rows.pages import rows
from momentum_service.store.store import Store
from momentum_service.views.audience import Audience
from momentum_service.views.history.listing import History
from momentum_service.views.queries import QUERIES, QueryHandler, by_name
from momentum_service.views.table.recap import ruled_steps

Format = Literal["csv", "html", "jsonl"]
MEDIA = {"csv": "text/csv", "html": "text/html", "jsonl": "application/jsonl"}
PART = 5000  # entries in one part of an export


class AskVerify(Query, frozen=True, kw_only=True, tag="verify"):
    head: Text | None = None


class AskExport(Query, frozen=True, kw_only=True, tag="export"):
    format: Format
    players: bool = False
    cursor: Text | None = None  # from the part before


class AskRecap(Query, frozen=True, kw_only=True, tag="recap"):
    entry: Id | None = None  # any entry of the session; by default it is the latest


class Part(Struct, frozen=True):
    """Ask again with `cursor` until there is none; the texts in order are the file."""

    filename: str
    media_type: str
    text: str
    cursor: str | None


class RecapText(Struct, frozen=True):
    text: str  # Markdown


def _export(store: Store, name: str, audience: Audience, query: AskExport) -> Part:
    campaign = audience.campaign
    history, cursor = History(Audience(campaign) if query.players else audience), None
    if query.format == "html":
        text = "".join(report(history, name, chain=verify(islice(store.stored(name), campaign.version))))
    elif query.format == "csv":
        entries = list(islice(history.entries(past=query.cursor), PART + 1))
        text = "" if query.cursor else spreadsheet.heading(history)
        text += "".join(spreadsheet.lines(history, entries[:PART]))
        cursor = entries[PART - 1].id if len(entries) > PART else None
    else:
        if query.players or not query.cursor:
            lossless.check_export(store, name, query.players)
        after = history.audience.find(query.cursor).position if query.cursor else 0
        stored = rows(store.recorder, store.stream(name), after, min(after + PART, campaign.version))
        text = "".join(lossless.lines(stored, campaign.version))
        cursor = f"#{after + PART}" if after + PART < campaign.version else None
    filename = f"{name}{'-players' * query.players}.{query.format}"
    return Part(filename, MEDIA[query.format], text, cursor)


def recap_of(audience: Audience, query: AskRecap) -> RecapText:
    """Always as the table may read it, since it is made to be pasted where they will."""
    table = Audience(campaign := audience.campaign)
    rank = campaign.order.rank(campaign.find(query.entry).position) if query.entry else campaign.version
    if query.entry:
        *_, session = (each for each in campaign.sessions() if campaign.order.rank(each.first) <= rank)
        ruled = ruled_steps(campaign, session).values()
        if not any(step.effective.public for steps in ruled for step in steps):
            raise Refusal(
                "invalid",
                say(
                    "Session {number} has no open roll, so there is nothing to recap.", number=session.number
                ),
            )
        rank = campaign.order.rank(session.last)
    session = latest_session(table, rank)
    with speaking(campaign.rules.language):
        return RecapText(markdown(table, session))


def queries_of(store: Store, name: str) -> dict[str, QueryHandler[Any]]:
    """The registry of queries, with those about this stored campaign added."""
    return QUERIES | by_name(
        QueryHandler(AskVerify, Verified, lambda _, query: verify(store.stored(name), query.head)),
        QueryHandler(AskRecap, RecapText, recap_of),
        QueryHandler(AskExport, Part, partial(_export, store, name)),
    )
