"""What a player reads after typing `why` or `rule`."""

from random import Random

import pytest

from tests.support.random_play import random_table

ANN = {"name": "Ann", "id": "ann", "owns": ["mira"]}


def typed(table, text, who=ANN):
    version = table.campaign.version
    reply = table.send(type="chat", text=text, who=who)
    assert table.campaign.version == version
    if reply["type"] == "refused":
        return reply["message"]
    [notice] = reply["notices"]
    assert notice.get("to", "sender") == "sender"
    return notice["text"]


def test_why_adds_up_each_sort_of_change_since_the_last_burn(table):
    table.do("rules", set={"default_dc": 77})
    table.roll(20, called="Mira")
    table.do("burn", character="mira", label="Athletics")
    table.roll(20)
    table.roll(15, 95, dc=88)
    table.roll(15, 95, dc=88)
    table.roll(15, 95, dc=88)
    table.roll(5)
    table.roll(1, secret=True)

    summary, *steps = typed(table, "/mo why").splitlines()

    assert summary == (
        "Mira has 16 momentum. The last burn, for Athletics, left it at 12."
        " Since then: +3 from margins, +2 from naturals and −1 from guessed DCs."
    )
    assert steps == [
        "The last 5 steps:",
        "12 → 14 · roll · natural 20",
        "14 → 15 · roll · beat the DC by 5 or more",
        "15 → 16 · roll · beat the DC by 5 or more",
        "16 → 17 · roll · beat the DC by 5 or more",
        "17 → 16 · roll · against a guessed DC",
    ]
    assert table.ask("why", character="mira")["summary"] == summary
    assert "usual DC 77" in typed(table, "why mira", {"name": "GM", "id": "gm", "gm": True})


def test_why_does_not_say_how_a_hidden_roll_went(table):
    table.do("rules", set={"secret_rolls": "count"})
    table.roll(10, called="Mira")
    table.roll(20, secret=True, label="Insight")

    assert typed(table, "why").splitlines() == [
        "Mira has 14 momentum. It started at 12. Since then: +2 from private rolls.",
        "12 → 14 · a private roll",
    ]


def test_why_tells_of_what_was_no_roll(table):
    table.do("adjust", character="mira", to=20)
    assert "It was last set to 20. Nothing has moved it since." in typed(table, "why")

    table.do("condition", character="mira", name="poisoned", active=True)
    table.do("rules", set={"maximum": 18, "maximum_floor": 17})
    table.do("adjust", character="mira", by=-3)
    assert "−3 by hand, −2 from house rules and −1 from conditions or harm." in typed(table, "why")


def test_why_says_when_the_changes_cancel_out(table):
    table.roll(20)
    table.roll(1)
    assert "Since then: 0 from naturals." in typed(table, "why")


def test_with_scores_hidden_why_is_refused_and_the_rule_is_not(table):
    table.roll(20)
    table.do("rules", set={"show_changes": "gm"})

    assert typed(table, "why") == "At this table only the GM sees the scores."
    assert "starts at 12" in typed(table, "rule")


@pytest.mark.parametrize("seed", range(8))
def test_a_summary_always_adds_up_to_the_score(table, seed):
    random_table(table, Random(seed), 80)
    table.do("rules", set={"show_changes": "everyone"})

    for who, state in table.campaign.states.items():
        for gm in (True, False) if state.public else (True,):
            words = table.ask("why", gm, character=who)["summary"].partition(" momentum. ")[2].split()
            numbers = (word.rstrip(".").replace("−", "-") for word in words)
            assert sum(int(n) for n in numbers if n.lstrip("+-").isdigit()) == table.momentum(who)


def test_the_rule_has_this_tables_numbers_and_no_dc(table):
    usual = typed(table, "rule")
    table.do("rules", set={"default_dc": 77, "fight_dc": 88})
    assert typed(table, "rule") == usual

    changed = {"margin": 4, "reset": 13, "burn_above_reset": True, "low_below": 8, "naturals": "with_margin"}
    table.do("rules", set=changed | {"ignored_conditions": ["prone"]})

    for words in (
        "by 4 or more",
        "With 14 or more",
        "becomes 13",
        "13 at a score of 7",
        "With that margin",
        "prone",
    ):
        assert words in typed(table, "rule")
        assert words not in usual


@pytest.mark.parametrize(("game", "has_options"), [("ironsworn", True), ("starforged", False)])
def test_the_rule_is_that_of_the_game(table, game, has_options):
    table.do("rules", set={"game": game})

    assert "from −6 to +10" in typed(table, "rule")
    assert ("Risky Strike" in typed(table, "rule")) == has_options


def test_help_points_to_both(table):
    assert {"rule", "why,"} <= {line.split()[0].rstrip(":") for line in typed(table, "help").splitlines()}


def test_a_click_on_any_score_explains_that_one(table):
    table.roll(20, called="Mira")
    table.roll(1, character="tor", called="Tor")

    [answer] = table.send(type="chat", text="why", who=ANN, speaker="tor")["notices"]

    assert answer["text"].startswith("Tor has 10 momentum.")
