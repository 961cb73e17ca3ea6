"""History is for finding the roll."""

from itertools import pairwise

import pytest

from momentum_service.protocol.replies import Refusal
from momentum_service.views.history import chart
from tests.support.twins import HOUR


def found(table, gm=True, **only):
    return [row["id"] for row in table.ask("log", gm, **only)["rows"]][::-1]


@pytest.mark.parametrize(
    ("search", "expected"),
    [
        ("GRAPPLE", ["grab", "fix"]),
        ("eowyn stealth", ["sneak"]),
        ("wet rope", ["fix"]),
        ("dc 17", ["sneak"]),
        ("#1", ["grab", "fix"]),
        ("9", []),
        ("19", ["grab"]),
        ("(.*", []),
    ],
)
def test_search_finds_every_word_in_a_row(table, search, expected):
    table.roll(14, 19, id="grab", label="Grapple")
    table.roll(3, id="sneak", character="e", called="Éowyn", label="Stealth", dc=17)
    table.do("amend", id="fix", targets=["grab"], total=21, reason="The rope was wet")

    assert found(table, search=search) == expected


def test_a_viewers_search_finds_nothing_that_they_cannot_read(table):
    table.roll(3, id="r", label="Stealth", dc=17)
    table.roll(id="blind", secret=True)

    assert found(table, False, search="mira failure") == found(table, False, search="mira") == ["r"]
    assert [found(table, False, search=each) for each in ("17", "stealth", "#1")] == [[], [], []]


def test_a_correction_links_to_its_target(table):
    table.roll(14, id="grab", label="Grapple")
    table.do("undo", targets=["grab"])

    assert table.ask("log")["rows"][0]["about"] == [
        {"id": "grab", "text": "#1 (mira: Grapple check 14 (d20: 14))"}
    ]


def test_a_session_is_dated_by_its_first_roll_that_the_audience_sees(table):
    table.do("adjust", character="mira", to=10)
    table.wait(100 * HOUR)
    first = table.now
    table.roll(secret=True)
    table.wait(HOUR)
    table.roll()
    table.do("end_session", id="end", title="The mill")

    session = {"number": 1, "title": "The mill"}
    assert table.ask("log")["sessions"] == [session | {"at": first, "entry": "end"}]
    assert table.ask("log", False)["sessions"] == [session | {"at": table.now}]


def test_session_labels_keep_clear_of_each_other(table):
    for rolls in (100, 1, 1, 1, 100, 1):
        for _ in range(rolls):
            table.roll()
        table.do("end_session")

    layout = table.ask("chart")["layout"]

    left, right = layout["xaxis"]["range"]
    assert [label["text"] for label in layout["annotations"]] == ["S1", "S5", "S6"]
    for one, other in pairwise(layout["annotations"]):
        assert (other["x"] - one["x"]) / (right - left) >= 2 * chart.LETTER
    assert sum(shape["type"] == "line" for shape in layout["shapes"]) == 6


@pytest.fixture(params=["npc", "untracked", "undone"])
def ann(table, request):
    table.roll(id="hers", character="a1", called="Ann", npc=request.param == "npc")
    table.roll(id="other", character="a2", called="Annabel")
    if request.param == "untracked":
        table.do("character", character="a1", tracked=False)
    elif request.param == "undone":
        table.do("undo", targets=["hers"])


@pytest.mark.usefixtures("ann")
def test_ann_is_not_taken_for_annabel(table):
    assert found(table, character="ann", kind="roll") == ["hers"]
    assert found(table, character="anna") == ["other"]
    with pytest.raises(Refusal, match="'Ann' is not tracked"):
        table.ask("why", character="Ann")


@pytest.mark.usefixtures("ann")
def test_a_viewer_learns_nothing_of_ann(table):
    assert found(table, False, character="ann") == ["other"]


def test_namesakes_are_told_apart_in_the_chart_and_the_filter(table):
    for character in ("g1", "g2"):
        table.roll(character=character, called="Guard")

    assert [trace["name"] for trace in table.ask("chart")["data"]] == ["Guard (1)", "Guard (2)"]
    assert table.ask("log")["characters"] == [["g1", "Guard (1)"], ["g2", "Guard (2)"]]


def numbers(table):
    page = table.ask("log")
    return [row["session"] for row in reversed(page["rows"])], len(page["sessions"])


@pytest.mark.parametrize(
    "correction",
    [
        {"type": "undo", "targets": ["r"]},
        {"type": "amend", "targets": ["r"], "die": 3},
        {"type": "amend", "targets": ["r"], "dc": 3},
        {"type": "contest", "rolls": ["r", "s"]},
        {"type": "replay", "target": "r"},
    ],
)
def test_a_correction_after_the_end_makes_no_session_of_its_own(table, correction):
    table.roll(id="r")
    table.roll(id="s", character="tor")
    table.do("end_session")
    table.wait(24 * HOUR)

    assert table.send(correction)["type"] == "accepted"
    assert numbers(table) == ([1, 1, 1, 1], 1)

    table.wait(24 * HOUR)
    table.roll(character="tor")
    assert numbers(table) == ([1, 1, 1, 1, 2], 2)


def test_a_name_outlives_the_only_roll_that_gave_it(table):
    table.roll(20, id="named", character="Actor.x1", called="Mira")
    table.roll(20, id="bare", character="Actor.x1")

    table.do("undo", targets=["named"])

    assert [table.ask("party", gm)["seats"][0]["name"] for gm in (True, False)] == ["Mira", "Mira"]
    assert table.character("Actor.x1")["name"] == "Mira"
    preview = table.send(type="undo", targets=["bare"], preview=True)["summary"]
    assert ("Mira" in preview, "Actor.x1" in preview) == (True, False)


@pytest.mark.parametrize("hidden", [{"secret": True}, {"preview": True}])
def test_but_not_one_that_was_held_or_only_previewed(table, hidden):
    table.roll(character="x1")
    table.send(type="roll", id="r", character="x1", called="The spy", kind="check", die=2, total=2, **hidden)
    table.send(type="undo", targets=["r"])

    assert table.ask("party", False)["seats"][0]["name"] == "x1"


def test_seats_tell_namesakes_apart_and_give_no_held_one_away(table):
    table.roll(character="a", called="Guard")
    table.roll(character="b", called="Guard", secret=True)

    assert [seat["name"] for seat in table.ask("party")["seats"]] == ["Guard (1)", "Guard (2)"]
    assert [seat["name"] for seat in table.ask("party", gm=False)["seats"]] == ["Guard"]
