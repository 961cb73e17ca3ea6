import subprocess
import sys
from random import Random

import plotly.graph_objects
import pytest

from momentum_service.views.history import chart
from momentum_service.views.text import moment
from tests.support.random_play import random_table


def traces(figure):
    return {trace["name"]: trace for trace in figure["data"]}


def test_it_draws_today_against_then_and_marks_sessions_burns_and_corrections(table):
    table.roll(20)
    table.roll(20, id="slip")
    table.roll(1)
    table.do("burn", character="mira")
    table.do("end_session")
    table.roll(20)
    table.roll(20)
    table.do("undo", targets=["slip"])

    figure = table.ask("chart")

    drawn = traces(figure)
    assert drawn["mira"]["x"] == drawn["mira"]["customdata"] == [1, 2, 3, 4, 6, 7]
    assert drawn["mira"]["y"] == [14, 14, 12, 12, 14, 16]
    assert drawn["As announced"]["y"] == [14, 16, 14, 12, None, None]
    assert (drawn["Burn"]["customdata"], drawn["Corrected"]["customdata"]) == ([4], [2])
    assert [(label["text"], label["x"]) for label in figure["layout"]["annotations"]] == [
        ("S1", 0.5),
        ("S2", 5.5),
    ]
    assert traces(table.ask("chart", session=2))["mira"]["x"] == [6, 7]


def test_a_late_first_dc_draws_no_second_line(table):
    table.roll(15, id="r")
    table.do("amend", targets=["r"], dc=10)

    assert list(traces(table.ask("chart"))) == ["mira"]


def test_a_long_log_is_thinned_and_keeps_its_ends_and_peaks(table, monkeypatch):
    monkeypatch.setattr(chart, "MAX_POINTS", 20)
    for n in range(300):
        table.do("adjust", character="mira", to={0: 12, 101: 1, 202: 20, 299: 13}.get(n, 10 + n % 5))

    line = traces(table.ask("chart"))["mira"]

    assert len(line["x"]) <= 20
    assert {(1, 12), (102, 1), (203, 20), (300, 13)} <= set(zip(line["x"], line["y"], strict=True))


def test_a_crowd_is_cut_to_the_busiest_and_anyone_can_be_asked_for(table):
    for n in [*range(20), 19]:
        table.roll(character=f"extra{n}")

    assert list(traces(table.ask("chart"))) == [*(f"extra{n}" for n in range(11)), "extra19"]
    assert list(traces(table.ask("chart", character="extra15"))) == ["extra15"]


def test_users_text_is_no_plotly_markup(table):
    table.roll(called='<a href="x">A&B</a>', label="<br>")

    (trace,) = table.ask("chart")["data"]

    assert trace["name"] == '&lt;a href="x"&gt;A&amp;B&lt;/a&gt;'
    assert trace["hovertext"][0].count("<") == 1  # our own line break


@pytest.mark.parametrize("gm", [True, False])
@pytest.mark.parametrize("seed", range(6))
def test_plotly_accepts_the_figure_and_each_line_ends_on_todays_score(table, seed, gm):
    random_table(table, Random(seed), 100)

    figure = table.ask("chart", gm)

    plotly.graph_objects.Figure(figure["data"], figure["layout"])
    ends = {trace["name"]: trace["y"][-1] for trace in figure["data"]}
    for character in table.campaign.party.characters() if gm else ():
        assert ends[character.name] == character.momentum


def test_the_script_is_found_without_importing_plotly():
    code = (
        f"import sys, {chart.__name__} as chart; print(chart.plotly_js().is_file(), 'plotly' in sys.modules)"
    )

    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == ["True", "False"]


def test_the_axis_names_sessions_and_within_one_tells_the_time(table):
    for _ in range(2):
        for _ in range(3):
            table.roll()
            table.wait(600)
        table.do("end_session")

    whole, one = (table.ask("chart", **only)["layout"]["xaxis"] for only in ({}, {"session": 2}))

    assert whole["tickvals"] == [1, 5]
    assert [text.partition("<br>")[0] for text in whole["ticktext"]] == ["Session 1", "Session 2"]
    times = [moment(table.campaign[position].played_at).astimezone() for position in (5, 6, 7)]
    assert one["ticktext"] == [f"{time:%H:%M}" for time in times]
