"""The momentum chart as a Plotly figure in plain JSON, for the report and the dashboard to draw."""

from collections.abc import Sequence
from html import escape
from importlib.util import find_spec
from pathlib import Path
from typing import Any, TypeVar

from msgspec import Struct

from momentum_service.catalogue import say, say_as
from momentum_service.views.colours import colour_of
from momentum_service.views.display import display_of
from momentum_service.views.history.listing import History
from momentum_service.views.history.rows import Row, gm_gist
from momentum_service.views.history.score_series import Point, Series, score_series
from momentum_service.views.text import moment, safe

T = TypeVar("T")
MAX_POINTS = 2000  # in all lines together
MAX_LINES = 12
MAX_MARKS = 100  # of each kind
MAX_SESSIONS = 12
MAX_TICKS = 8
LETTER = 0.035  # of the chart's width on a phone, which one letter of a session's label takes

INK, GRID = "#7b808a", "rgba(128,128,128,0.18)"


class Figure(Struct, frozen=True):
    """The arguments of Plotly's `newPlot`."""

    data: list[dict[str, Any]]
    layout: dict[str, Any]
    config: dict[str, Any]


def plotly_js() -> Path:
    """The path of Plotly's script, found without the slow import of its package."""
    package = find_spec("plotly")
    assert package and package.origin
    return Path(package.origin).parent / "package_data" / "plotly.min.js"


def figure(history: History, character: str | None = None, session: int | None = None) -> Figure:
    """The busiest lines or one character's. `customdata` is a position for the GM, and an id for a viewer."""
    who = None if character is None else history.character(character)
    found = score_series(history, None if session is None else history.session(session))
    party = [each for each in found.lines if each == who] if who else found.busiest(MAX_LINES)
    return draw(history, found, party)


def draw(history: History, found: Series, party: list[str]) -> Figure:
    """The figure of these characters' lines, on axes that fit every line in `found`."""
    data = []
    for who in party:
        colour, name = colour_of(history.party.index(who)), _text(history.name(who))
        points = thinned(found.lines[who], MAX_POINTS // len(party))
        line = {"color": colour, "width": 2 if len(points) < 300 else 1.25, "shape": "hv"}
        mode = "lines+markers" if len(points) < 100 else "lines"
        style = {"legendgroup": name, "mode": mode, "line": line, "marker": {"size": 5}}
        data.append(_trace(history, points, name=name, **style))
        told = [point for point in points if point.then is not None]
        if any(point.then != point.score for point in told):
            data.append(_then(told, line, name) | {"showlegend": len(party) == 1})
    burns = sorted(point for who in party for point in found.lines[who] if point.burn)
    corrected = sorted(point for who in party for point in found.lines[who] if point.corrected)
    for name, symbol, points in ((say("Burn"), "star", burns), (say("Corrected"), "diamond-open", corrected)):
        if points:
            marker = {"symbol": symbol, "size": 12, "color": INK, "line": {"width": 1.5, "color": INK}}
            data.append(_trace(history, _spread(points, MAX_MARKS), name=name, mode="markers", marker=marker))
    return Figure(data, _layout(history, found), _CONFIG)


def thinned(points: list[Point], most: int) -> list[Point]:
    """Keeps both ends, and the lowest and highest point of each stretch between."""
    if len(points) <= most:
        return points
    size = -(-len(points) // (most // 2 - 1))
    stretches = (points[start : start + size] for start in range(0, len(points), size))
    peaks = {pick(stretch, key=lambda point: point.score) for stretch in stretches for pick in (min, max)}
    return sorted({points[0], *peaks, points[-1]})


def _spread(items: Sequence[T], most: int) -> Sequence[T]:
    return items[:: -max(1, -(-len(items) // most))][::-1]  # from the end, so that the latest stays


def _text(text: str) -> str:
    """Text that Plotly shows as it is; it would read a few HTML tags and entities."""
    return escape(safe(text), quote=False)


def _trace(history: History, points: Sequence[Point], **style: Any) -> dict[str, Any]:
    rows = [history.row(history.campaign[point.position], gm_gist) for point in points]
    return {
        "type": "scatter",
        "x": [point.x for point in points],
        "y": [point.score for point in points],
        "customdata": [row.position or row.id for row in rows],
        "hovertext": list(map(_hover_text, rows)),
        "hoverinfo": "text",
        **style,
    }


def _hover_text(row: Row) -> str:
    title = " ".join(filter(None, (row.place, row.headline)))
    return "<br>".join(map(_text, filter(None, (title, row.now.line if row.now else "", *row.notes))))


def _then(points: list[Point], line: dict[str, Any], name: str) -> dict[str, Any]:
    """The line as announced, only where it parts from today's, with a point on either side to join it on."""
    apart = {n + d for n, point in enumerate(points) if point.then != point.score for d in (-1, 0, 1)}
    return {
        "type": "scatter",
        "name": say("As announced"),
        "legendgroup": name,
        "mode": "lines",
        "line": line | {"dash": "dot", "width": 1.5},
        "x": [point.x for point in points],
        "customdata": [point.position for point in points],
        "hoverinfo": "text",
        "y": [point.then if n in apart else None for n, point in enumerate(points)],
        "hovertext": [say("{name}: {then} at the time", name=name, then=point.then) for point in points],
    }


def _layout(history: History, found: Series) -> dict[str, Any]:
    campaign = history.campaign
    seat = display_of(campaign).seat("", "", campaign.ruleset.new_sheet(campaign.rules), campaign.rules)
    scores = [
        score for points in found.lines.values() for p in points for score in (p.score, p.then or p.score)
    ]
    low, high = min([seat.minimum, *scores]) - 0.5, max([seat.ceiling, *scores]) + 0.5
    zone = {"type": "rect", "xref": "paper", "x0": 0, "x1": 1, "y0": low, "y1": seat.low_below - 0.5}
    shapes = [zone | {"fillcolor": "rgba(220,75,75,0.08)", "line": {"width": 0}, "layer": "below"}]
    # Everyone's span, so that the report's charts line up.
    ends = [points[end].x for points in found.lines.values() for end in (0, -1)] or [0]
    room = 1 + (max(ends) - min(ends)) / 50
    left, right = min(ends) - room, max(ends) + room
    labels: list[dict[str, Any]] = []
    for number, x in reversed(_spread(found.sessions, MAX_SESSIONS)):
        rule = {"type": "line", "yref": "paper", "x0": x - 0.5, "x1": x - 0.5, "y0": 0, "y1": 1}
        shapes.append(rule | {"line": {"color": INK, "width": 1, "dash": "dash"}, "layer": "below"})
        place = {"x": x - 0.5, "y": 1, "yref": "paper", "xanchor": "left", "yanchor": "bottom"}
        text = say_as("short for Session, on a chart", "S{number}", number=number)
        if not labels or labels[0]["x"] - (x - 0.5) >= len(text) * LETTER * (right - left):
            labels.insert(
                0,
                place
                | {"text": text, "hovertext": say("Session {number}", number=number), "showarrow": False},
            )
    ticks = _ticks(history, found, (right - left) / MAX_TICKS)
    span = {"range": [left, right]}
    axis = {"gridcolor": GRID, "zeroline": False, "automargin": True, "tickformat": "d"}
    return {
        "paper_bgcolor": "rgba(0,0,0,0)",
        "plot_bgcolor": "rgba(0,0,0,0)",
        "font": {"color": INK, "family": "system-ui, sans-serif"},
        "margin": {"l": 8, "r": 8, "t": 24, "b": 8},
        "hovermode": "closest",
        "hoverlabel": {"align": "left"},
        "showlegend": True,
        "legend": {"orientation": "h", "x": 0, "y": 0, "yref": "container", "yanchor": "bottom"},
        "xaxis": axis | span | {"showgrid": False, "ticks": "outside"} | _labelled(ticks),
        "meta": {"ticks": ticks},  # for a page that tells the time in its own language and zone
        "yaxis": axis | {"range": [low, high], "fixedrange": True, "title": {"text": say("Momentum")}},
        "shapes": shapes,
        "annotations": labels,
    }


def _ticks(history: History, found: Series, apart: float) -> list[dict[str, Any]]:
    """Points to label, `apart` or more: the first of each `session`, or within one session any."""
    points = {point.x: point for line in found.lines.values() for point in line}
    sessions = {x: number for number, x in found.sessions} if len(found.sessions) > 1 else {}
    ticks: list[dict[str, Any]] = []
    for x in sorted(sessions or points):
        if not ticks or x - ticks[-1]["x"] >= apart:
            session = say("Session {number}", number=sessions[x]) if sessions else ""
            ticks.append({"x": x, "at": history.campaign[points[x].position].played_at, "session": session})
    return ticks


def _labelled(ticks: list[dict[str, Any]]) -> dict[str, Any]:
    def text(tick: dict[str, Any]) -> str:
        local = moment(tick["at"]).astimezone()
        return f"{tick['session']}<br>{local:%Y-%m-%d}" if tick["session"] else f"{local:%H:%M}"

    return {"tickvals": [tick["x"] for tick in ticks], "ticktext": list(map(text, ticks))}


_CONFIG = {"displayModeBar": False, "responsive": True}
