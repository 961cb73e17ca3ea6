"""The dashboard's questions about a campaign's past. They store nothing, and each answer is a screenful."""

from collections.abc import Callable
from itertools import islice
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from momentum_service.app.permissions import only_gm
from momentum_service.exports import lossless, spreadsheet
from momentum_service.exports.report import report
from momentum_service.exports.verify import Verified, verify
from momentum_service.ledger.campaign import Campaign
from momentum_service.protocol.limits import Id, Name, Text
from momentum_service.protocol.requests import Query
from momentum_service.store.pages import rows
from momentum_service.store.store import Store
from momentum_service.views.chart import figure
from momentum_service.views.history import Filter, History
from momentum_service.views.open_rolls import OpenRolls, open_rolls
from momentum_service.views.queries import Question
from momentum_service.views.rows import Row
from momentum_service.views.whatif import WhatIf, whatif
from momentum_service.views.why import Why, why

Limit = Annotated[int, Meta(ge=1, le=200)]
Format = Literal["csv", "html", "jsonl"]
MEDIA = {"csv": "text/csv", "html": "text/html", "jsonl": "application/jsonl"}
PART = 5000  # entries in one part of an export
SESSIONS = 200  # the latest, offered as a filter


class AskLog(Query, frozen=True, kw_only=True, tag="log"):
    entry: Id | None = None  # just this one: an id, or for the GM `#12`
    character: Name | None = None
    session: int | None = None
    kind: Name | None = None
    corrected: bool = False
    needs_dc: bool = False
    cursor: Text | None = None  # from the page before
    limit: Limit = 50


class Page(Struct, frozen=True):
    rows: list[Row]  # newest first
    cursor: str | None  # none on the last page
    kinds: list[str]  # what `kind` may be
    sessions: list[dict[str, Any]]  # the `number` and `title` of each


class AskChart(Query, frozen=True, kw_only=True, tag="chart"):
    character: Name | None = None
    session: int | None = None


class AskWhy(Query, frozen=True, kw_only=True, tag="why"):
    character: Name
    limit: Limit = 50


class AskWhatIf(Query, frozen=True, kw_only=True, tag="whatif"):
    set: dict[str, Any]


class AskOpenRolls(Query, frozen=True, kw_only=True, tag="open_rolls"):
    limit: Limit = 20  # groups


class AskVerify(Query, frozen=True, kw_only=True, tag="verify"):
    head: Text | None = None


class AskExport(Query, frozen=True, kw_only=True, tag="export"):
    format: Format
    players: bool = False
    cursor: Text | None = None  # from the part before


class Part(Struct, frozen=True):
    """Ask again with `cursor` until there is none; the texts in order are the file."""

    filename: str
    media_type: str
    text: str
    cursor: str | None


def _log(campaign: Campaign, query: AskLog, gm: bool) -> Page:
    history = History(campaign, gm)
    if query.entry:
        entries = [history.find(query.entry)]
    else:
        only = msgspec.convert(query, Filter, from_attributes=True)
        entries = list(islice(history.entries(only, newest_first=True, past=query.cursor), query.limit + 1))
    cursor = entries[query.limit - 1].id if len(entries) > query.limit else None
    sessions = [{"number": s.number, "title": s.title} for s in history.sessions[-SESSIONS:]]
    return Page(list(map(history.row, entries[: query.limit])), cursor, history.kinds, sessions)


def _chart(campaign: Campaign, query: AskChart, gm: bool) -> dict[str, Any]:
    return figure(History(campaign, gm), query.character, query.session)


def _why(campaign: Campaign, query: AskWhy, gm: bool) -> Why:
    return why(History(campaign, gm), query.character, query.limit)


def _whatif(campaign: Campaign, query: AskWhatIf, gm: bool) -> WhatIf:
    only_gm(gm)
    return whatif(campaign, query.set)


def _open_rolls(campaign: Campaign, query: AskOpenRolls, gm: bool) -> OpenRolls:
    only_gm(gm)
    return open_rolls(History(campaign), query.limit)


def _verify(store: Store, name: str, query: AskVerify) -> Verified:
    return verify(store.stored(name), query.head)


def _export(store: Store, name: str, query: AskExport) -> Part:
    # Catching up here would fold in entries that the campaign's clients have not been told of.
    stream = store.stream(name)
    campaign = store.loaded(stream) or store.load(stream)
    history, entries = History(campaign, gm=not query.players), []
    if query.format == "html":
        text = "".join(report(history, name))
    else:
        entries = list(islice(history.entries(past=query.cursor), PART + 1))
        if query.format == "csv":
            text = "" if query.cursor else spreadsheet.heading(history)
            text += "".join(spreadsheet.lines(history, entries[:PART]))
        else:
            if query.players or not query.cursor:
                lossless.check_export(store, name, query.players)
            after = history.find(query.cursor).position if query.cursor else 0
            stored = rows(store.recorder, stream, after, min(after + PART, campaign.version))
            text = "".join(lossless.lines(stored, campaign.version))
    filename = f"{name}{'-players' * query.players}.{query.format}"
    return Part(filename, MEDIA[query.format], text, entries[PART - 1].id if len(entries) > PART else None)


QUESTIONS: dict[str, Question] = {
    "log": (AskLog, _log),
    "chart": (AskChart, _chart),
    "why": (AskWhy, _why),
    "whatif": (AskWhatIf, _whatif),
    "open_rolls": (AskOpenRolls, _open_rolls),
}

# Those that need the stored bytes. Each takes the store, the campaign's name and the query, and is the GM's.
ON_DISK: dict[str, tuple[type[Query], Callable[[Store, str, Any], object]]] = {
    "verify": (AskVerify, _verify),
    "export": (AskExport, _export),
}
