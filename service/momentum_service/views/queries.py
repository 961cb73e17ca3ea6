"""The registry of queries. A query stores nothing, and each answer is a screenful."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from momentum_service.ledger.sessions import Session
from momentum_service.protocol.limits import Id, Name, Number, Text
from momentum_service.protocol.replies import Refusal
from momentum_service.protocol.requests import AskCards, AskMenu, AskParty, Query
from momentum_service.views.audience import Audience
from momentum_service.views.corrections.entry_buttons import correction_rows
from momentum_service.views.corrections.forms import check_form, forms
from momentum_service.views.corrections.menus import menu
from momentum_service.views.corrections.new_dice import dice_form
from momentum_service.views.history.chart import figure
from momentum_service.views.history.listing import Filter, History
from momentum_service.views.history.rows import Row
from momentum_service.views.history.why import why
from momentum_service.views.review.page import open_rolls, review
from momentum_service.views.review.whatif import WhatIf, whatif
from momentum_service.views.table.party import party
from momentum_service.views.table.roll_cards import cards

Limit = Annotated[int, Meta(ge=1, le=200)]
SESSIONS = 200  # the latest, offered as a filter


@dataclass(frozen=True)
class Question:
    """How one `ask` is answered. It is the GM's alone unless it says otherwise."""

    shape: type[Query]
    answer: Callable[[Audience, Any], object]
    for_everyone: bool = False
    slow: bool = True  # it may read the whole log, so the service gives it a thread

    def ask(self, audience: Audience, query: Query) -> object:
        if not self.for_everyone:
            audience.require_gm()
        return self.answer(audience, query)


def by_name(*questions: Question) -> dict[str, Question]:
    return {str(question.shape.__struct_config__.tag): question for question in questions}


class AskForms(Query, frozen=True, kw_only=True, tag="forms"):
    pass


class AskLog(Query, frozen=True, kw_only=True, tag="log"):
    entry: Id | None = None  # just this one: an id, or for the GM `#12`
    character: Name | None = None
    session: int | None = None
    kind: Name | None = None
    corrected: bool = False
    needs_dc: bool = False
    search: Name | None = None
    cursor: Text | None = None  # from the page before
    limit: Limit = 50


class Page(Struct, frozen=True):
    rows: list[Row]  # the last played first
    cursor: str | None  # none on the last page
    kinds: list[str]  # to offer for `kind`
    sessions: list[dict[str, Any]]  # the `number`, `title` and `at` of each, and for the GM its last `entry`
    characters: list[tuple[str, str]]  # the id and the name of each, to offer for `character`


class AskChart(Query, frozen=True, kw_only=True, tag="chart"):
    character: Name | None = None
    session: int | None = None


class AskWhy(Query, frozen=True, kw_only=True, tag="why"):
    character: Name
    limit: Limit = 50


class AskCorrections(Query, frozen=True, kw_only=True, tag="corrections"):
    entry: Id


class AskNewDice(Query, frozen=True, kw_only=True, tag="new_dice"):
    entry: Id


class AskWhatIf(Query, frozen=True, kw_only=True, tag="whatif"):
    set: dict[str, Any] = msgspec.field(default_factory=dict)
    burn_at: Number | None = None
    form: bool = False  # it is the dashboard's form that asks, which has to be checked first


class AskReview(Query, frozen=True, kw_only=True, tag="review"):
    limit: Limit = 20  # items


class AskOpenRolls(Query, frozen=True, kw_only=True, tag="open_rolls"):
    limit: Limit = 20  # groups


def _log(audience: Audience, query: AskLog) -> Page:
    history = History(audience, dice=True)
    if query.entry:
        entries = [audience.find(query.entry)]
    else:
        only = msgspec.convert(query, Filter, from_attributes=True)
        found = history.entries(only, newest_first=True, past=query.cursor, as_played=True)
        entries = list(islice(found, query.limit + 1))
    cursor = entries[query.limit - 1].id if len(entries) > query.limit else None
    rows = list(map(history.row, entries[: query.limit]))
    wanted = {*(row.session for row in rows), *(s.number for s in history.sessions[-SESSIONS:])}
    sessions = [_session(history, s) for s in history.sessions if s.number in wanted]
    return Page(rows, cursor, history.kinds_shown, sessions, list(history.labels.items()))


def _session(history: History, session: Session) -> dict[str, Any]:
    campaign = history.campaign
    last = session.end or next(
        p for p in reversed(campaign.order.during(session)) if not campaign.imports.is_void(p)
    )
    entry = {"entry": campaign[last].id} if history.audience.is_gm else {}
    return {"number": session.number, "title": session.title, "at": history.day_of(session), **entry}


def _whatif(audience: Audience, query: AskWhatIf) -> WhatIf:
    try:
        if query.form:
            check_form(audience.campaign, query.set)
        return whatif(audience.campaign, query.set, query.burn_at)
    except Refusal as refusal:
        raise refusal.on_screen() from None


QUESTIONS = by_name(
    Question(AskCards, lambda to, q: {"cards": cards(to, q.entries)}, for_everyone=True, slow=False),
    Question(AskParty, lambda to, q: party(to), for_everyone=True, slow=False),
    Question(
        AskMenu, lambda to, q: {"buttons": menu(to, q.menu, q.about or "")}, for_everyone=True, slow=False
    ),
    Question(AskForms, lambda to, q: forms(to.campaign), slow=False),
    Question(AskCorrections, lambda to, q: {"rows": correction_rows(to, q.entry)}, slow=False),
    Question(AskNewDice, lambda to, q: dice_form(to.campaign, q.entry), slow=False),
    Question(AskLog, _log, for_everyone=True),
    Question(
        AskChart, lambda to, q: figure(History(to, dice=True), q.character, q.session), for_everyone=True
    ),
    Question(AskWhy, lambda to, q: why(History(to, dice=True), q.character, q.limit), for_everyone=True),
    Question(AskWhatIf, _whatif),
    Question(AskReview, lambda to, q: review(History(to), q.limit)),
    Question(AskOpenRolls, lambda to, q: open_rolls(History(to), q.limit)),
)
