from random import Random

import pytest

from tests.support.random_play import random_table


def walk(found):
    return [(each["type"], each["now"]["after"] if "now" in each else None) for each in found["rows"]]


def test_it_starts_at_the_last_reset_and_counts_what_moved_nothing(table):
    table.roll(20)
    table.do("adjust", character="mira", to=19)
    table.roll(10)
    table.roll(20, character="tor")
    table.roll(20, secret=True)
    table.roll(20)
    table.do("condition", character="mira", name="poisoned", active=True)
    table.do("rules", set={"maximum": 15})
    table.do("rules", set={"maximum": 20})

    found = table.ask("why", character="mira")

    assert walk(found) == [("adjust", 19), ("roll", 20), ("condition", 19), ("rules", 15)]
    assert (found["start"], found["unmoved"], found["held"], found["earlier"]) == (14, 1, 1, 0)


def test_a_long_story_is_cut_at_its_old_end(table):
    for die in [20, 1] * 30 + [20]:
        table.roll(die)

    found = table.ask("why", character="mira", limit=2)

    assert (found["start"], walk(found), found["earlier"]) == (14, [("roll", 12), ("roll", 14)], 59)


@pytest.mark.parametrize("gm", [True, False])
@pytest.mark.parametrize("seed", range(12))
def test_the_steps_always_add_up_to_todays_score(table, seed, gm):
    random_table(table, Random(seed), 120)

    for who, standing in table.campaign.states.items():
        if gm or standing.public:
            found = table.ask("why", gm, character=who)
            score = found["start"]
            for moved in (each["now"] for each in found["rows"] if "now" in each):
                assert moved["before"] == score
                score = moved["after"]
            assert score == table.momentum(who)
