"""Asks the audit's questions of a `Table`."""

import msgspec

from momentum_service.exports.queries import QUESTIONS
from tests.support.table import plain


def ask(table, question, /, gm=True, **fields):
    shape, answer_it = QUESTIONS[question]
    query = msgspec.convert({"type": "query", "id": "q", **fields}, shape)
    return plain(answer_it(table.campaign, query, gm))


def row(table, entry):
    return ask(table, "log", entry=entry)["rows"][0]
