"""Answers `query` frames."""

import asyncio

from momentum_service.app.permissions import only_gm
from momentum_service.exports.queries import ON_DISK
from momentum_service.exports.queries import QUESTIONS as AUDIT
from momentum_service.ledger.campaign import Campaign
from momentum_service.protocol.reading import nearest, quoted, read
from momentum_service.protocol.replies import Answer, Refusal
from momentum_service.store.store import Store
from momentum_service.views.forms import QUESTIONS as FORMS
from momentum_service.views.queries import QUESTIONS as SHIMS

TABLE = SHIMS | FORMS
QUESTIONS = TABLE | AUDIT | ON_DISK


async def ask(store: Store, name: str, campaign: Campaign, text: bytes, kind: object, gm: bool) -> Answer:
    """The caller holds the campaign still. All but the table's own questions may be slow, so get a thread."""
    if not isinstance(kind, str):
        raise Refusal("invalid", "The field 'ask' is missing, or is not text.")
    if kind not in QUESTIONS:
        raise Refusal("invalid", f"There is no 'ask' {quoted(kind)}{nearest(kind, QUESTIONS)}")
    query = read(text, QUESTIONS[kind][0])
    gm = gm and (query.who is None or query.who.gm)
    if kind in TABLE:
        result = TABLE[kind][1](campaign, query, gm)
    elif kind in AUDIT:
        result = await asyncio.to_thread(AUDIT[kind][1], campaign, query, gm)
    else:
        only_gm(gm)
        result = await asyncio.to_thread(ON_DISK[kind][1], store, name, query)
    return Answer(id=query.id, result=result)
