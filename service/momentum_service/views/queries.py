"""The registry of queries. A query stores nothing, and each answer is a screenful."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Annotated, Any, Generic, TypeVar

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType

from momentum_service.ledger.sessions import Session
from momentum_service.protocol.cards import Button, Card, Party
from momentum_service.protocol.limits import Id, Name, Number, Text
from momentum_service.protocol.replies import Refusal
from momentum_service.protocol.shim_frames import AskCards, AskMenu, AskParty, Query
from momentum_service.views.audience import Audience
from momentum_service.views.corrections.entry_buttons import correction_rows
from momentum_service.views.corrections.forms import Forms, check_form, forms
from momentum_service.views.corrections.menus import menu
from momentum_service.views.corrections.new_dice import DiceForm, dice_form
from momentum_service.views.game_check.frames import AskCheck, GameChecked
from momentum_service.views.history.chart import Figure, figure
from momentum_service.views.history.latest import Latest, latest
from momentum_service.views.history.listing import Filter, History
from momentum_service.views.history.rows import Row
from momentum_service.views.history.why import Why, why
from momentum_service.views.review.page import OpenRolls, Review, open_rolls, review
from momentum_service.views.review.whatif import WhatIf, whatif
from momentum_service.views.table.party import party
from momentum_service.views.table.roll_cards import cards

Result = TypeVar("Result", bound=Struct)
Limit = Annotated[int, Meta(ge=1, le=200)]
SESSIONS = 200  # the latest, offered as a filter


@dataclass(frozen=True)
class QueryHandler(Generic[Result]):
    """How one `ask` is answered. It is the GM's alone unless it says otherwise."""

    shape: type[Query]
    result: type[Result]
    answer: Callable[[Audience, Any], Result]
    for_everyone: bool = False
    slow: bool = True  # it may read the whole log, so the service gives it a thread

    def ask(self, audience: Audience, query: Query) -> Result:
        if not self.for_everyone:
            audience.require_gm()
        return self.answer(audience, query)


def by_name(*handlers: QueryHandler[Any]) -> dict[str, QueryHandler[Any]]:
    return {str(handler.shape.__struct_config__.tag): handler for handler in handlers}


class Cards(Struct, frozen=True):
    cards: Sequence[Card]


class Menu(Struct, frozen=True):
    buttons: list[Button]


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


class SessionHeading(Struct, frozen=True):
    number: int
    title: str | None
    at: int
    entry: str | UnsetType = UNSET  # its last; never a viewer's


class Page(Struct, frozen=True):
    rows: list[Row]  # the last played first
    cursor: str | None  # none on the last page
    kinds: list[str]  # to offer for `kind`
    sessions: list[SessionHeading]
    characters: list[tuple[str, str]]  # the id and the name of each, to offer for `character`
    kind_names: list[str]  # each of `kinds` in words


class AskLatest(Query, frozen=True, kw_only=True, tag="latest"):
    limit: Limit = 8


class AskChart(Query, frozen=True, kw_only=True, tag="chart"):
    character: Name | None = None
    session: int | None = None


class AskWhy(Query, frozen=True, kw_only=True, tag="why"):
    character: Name
    limit: Limit = 50


class AskCorrections(Query, frozen=True, kw_only=True, tag="corrections"):
    entry: Id


class Corrections(Struct, frozen=True):
    rows: list[list[Button]]


class AskNewDice(Query, frozen=True, kw_only=True, tag="new_dice"):
    entry: Id


class AskWhatIf(Query, frozen=True, kw_only=True, tag="whatif"):
    set: dict[str, Any] = msgspec.field(default_factory=dict)
    burn_at: Number | None = None
    alternatives: bool = False
    form: bool = False  # it is the dashboard's form that asks, which has to be checked first


class AskReview(Query, frozen=True, kw_only=True, tag="review"):
    limit: Limit = 20  # items
    fold: bool = False
    show: Name | None = None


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
    kinds = history.kinds_shown
    names = [history.campaign.ruleset.term(kind) for kind in kinds]
    return Page(rows, cursor, kinds, sessions, list(history.labels.items()), names)


def _session(history: History, session: Session) -> SessionHeading:
    campaign = history.campaign
    last = session.end or next(
        p for p in reversed(campaign.order.during(session)) if not campaign.imports.is_void(p)
    )
    entry = campaign[last].id if history.audience.is_gm else UNSET
    return SessionHeading(session.number, session.title, history.day_of(session), entry)


def _whatif(audience: Audience, query: AskWhatIf) -> WhatIf:
    try:
        if query.form:
            check_form(audience.campaign, query.set)
        return whatif(audience.campaign, query.set, query.burn_at, query.alternatives)
    except Refusal as refusal:
        raise refusal.on_screen() from None


def _check(audience: Audience, query: AskCheck) -> GameChecked:
    from momentum_service.views.game_check.judge import judge  # seldom asked, so no start waits for it

    return judge(query)


QUERIES = by_name(
    QueryHandler(AskCards, Cards, lambda to, q: Cards(cards(to, q.entries)), for_everyone=True, slow=False),
    QueryHandler(AskParty, Party, lambda to, q: party(to), for_everyone=True, slow=False),
    QueryHandler(
        AskMenu, Menu, lambda to, q: Menu(menu(to, q.menu, q.about or "")), for_everyone=True, slow=False
    ),
    QueryHandler(AskForms, Forms, lambda to, q: forms(to.campaign), slow=False),
    QueryHandler(
        AskCorrections, Corrections, lambda to, q: Corrections(correction_rows(to, q.entry)), slow=False
    ),
    QueryHandler(AskNewDice, DiceForm, lambda to, q: dice_form(to.campaign, q.entry), slow=False),
    QueryHandler(AskLatest, Latest, lambda to, q: latest(History(to, dice=True), q.limit), for_everyone=True),
    QueryHandler(AskLog, Page, _log, for_everyone=True),
    QueryHandler(
        AskChart,
        Figure,
        lambda to, q: figure(History(to, dice=True), q.character, q.session),
        for_everyone=True,
    ),
    QueryHandler(
        AskWhy, Why, lambda to, q: why(History(to, dice=True), q.character, q.limit), for_everyone=True
    ),
    QueryHandler(AskCheck, GameChecked, _check),
    QueryHandler(AskWhatIf, WhatIf, _whatif),
    QueryHandler(AskReview, Review, lambda to, q: review(History(to), q.limit, q.fold, q.show)),
    QueryHandler(AskOpenRolls, OpenRolls, lambda to, q: open_rolls(History(to), q.limit)),
)
