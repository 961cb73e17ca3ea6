"""Everything that reaches those at the table who did not make a roll."""

from momentum_service.exports import spreadsheet
from momentum_service.exports.markdown import markdown
from momentum_service.exports.report import report
from momentum_service.views.audience import Audience
from momentum_service.views.history.listing import History
from momentum_service.views.table.updates import Screen, welcome
from tests.support.table import plain


def said_to_all(reply):
    """The parts of a GM's reply that a shim passes on to every player."""
    chat = reply.get("chat", {})
    return {
        "public": reply.get("public"),
        "lines": [line for line in chat.get("lines", ()) if "to" not in line],
        "notices": [notice for notice in reply.get("notices", ()) if notice.get("to") == "everyone"],
    }


def all_that_others_get(table, replies=()):
    """By way out: a viewer's socket, which is the overlay's too, its queries, cards, chat and exports."""
    audience = Audience(table.campaign)
    history = History(audience)
    return {
        "welcome": plain(welcome("strahd", table.campaign, Screen.VIEWER)),
        "updates": table.viewer_saw,
        "relayed": list(map(said_to_all, replies)),
        "cards": table.ask("cards", False, entries=[entry.id for entry in table.campaign.entries][-200:]),
        "log": table.ask("log", False, limit=200),
        "chart": table.ask("chart", False),
        "why": [table.ask("why", False, character=who) for who in history.party],
        "latest": table.ask("latest", False),
        "csv": "".join(spreadsheet.lines(history, history.entries())),
        "markdown": "".join(markdown(audience, session) for session in history.sessions),
        "report": [piece for piece in map(str, report(history, "strahd")) if len(piece) < 10**6],  # no Plotly
    }
