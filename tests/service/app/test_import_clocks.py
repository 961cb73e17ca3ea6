"""A saved chat that has only its senders' clocks, of which one is wrong."""

from itertools import pairwise
from random import Random

import pytest
from msgspec.structs import replace

from momentum_adapters.clocks import HOUR, rising
from momentum_adapters.saved import read_saved
from momentum_service.views.audience import Gm
from momentum_service.views.history.listing import History
from tests.support.foundry_chat import START, check
from tests.support.roll20_chat import d20, drawn_page, said
from tests.support.service import json_lines
from tests.support.table import Table

WEEK = 7 * 24 * HOUR


def evening(start, players=("ana", "ben", "cy"), hours_off=0):
    """The last player's clock is off."""
    for number in range(30):
        who = players[number % len(players)]
        time = start + number * 200_000 + (hours_off * HOUR if who == players[-1] else 0)
        yield check(0, id=f"m{start}-{number}", author=who, actor=who, alias=who, timestamp=time)


def sessions_of(messages, folder):
    (folder / "chat.jsonl").write_text(json_lines(messages))
    table = Table()
    table.now = START + 10 * WEEK
    table.import_chat(read_saved(folder / "chat.jsonl"))
    campaign = table.campaign
    return [
        len(list(campaign.rulings.steps(campaign.order.during(each))))
        for each in History(Gm(campaign)).sessions
    ]


@pytest.mark.parametrize("hours_off", [-24, -9, 3, 12, 24])
@pytest.mark.parametrize("stored", ["as played", "by id", "by time"])
def test_one_players_clock_splits_no_evening_in_foundry(hours_off, stored, tmp_path):
    chat = [*evening(START, hours_off=hours_off), *evening(START + WEEK, hours_off=hours_off)]
    if stored == "by id":
        Random(1).shuffle(chat)
    if stored == "by time":
        chat.sort(key=lambda message: message["timestamp"])

    assert sessions_of(chat, tmp_path) == [30, 30]


def test_nor_does_it_at_a_table_of_two(tmp_path):
    assert sessions_of(evening(START, ("ana", "ben"), 24), tmp_path) == [30]


@pytest.mark.parametrize(("first", "second"), [(("ana", "ben"), ("ana",)), (("ana",), ("ben",))])
def test_an_evening_alone_on_the_next_day_stays_a_session(first, second, tmp_path):
    assert sessions_of([*evening(START, first), *evening(START + 24 * HOUR, second)], tmp_path) == [30, 30]


def test_the_servers_times_are_never_moved(tmp_path):
    chat = [each | {"_stats": {"createdTime": each["timestamp"]}} for each in evening(START, hours_off=24)]
    assert sessions_of(chat, tmp_path) == [20, 10]


@pytest.mark.parametrize("off", [-HOUR, -5000, HOUR])
def test_a_scattered_roll20_page_with_a_wrong_clock_is_ruled_in_the_pages_order(off, tmp_path):
    lines = [said("Stealth $[[0]]", d20(n), who="Zoë", clock_off=off * (n % 4 == 0)) for n in range(1, 20)]
    (tmp_path / "chat.html").write_text(drawn_page(lines), "utf-8")
    chat, table = read_saved(tmp_path / "chat.html"), Table()

    for part in (1, 2, 0):
        table.import_chat(replace(chat, rolls=chat.rolls[part::3]))

    assert [step.effective.event.die for _, step in table.campaign.rulings.steps()] == list(range(1, 20))


@pytest.mark.parametrize("seed", range(20))
def test_mended_times_rise_and_right_ones_are_left(seed):
    random = Random(seed)
    right = sorted(random.sample(range(START, START + HOUR, 1000), 40))
    times = [time + random.choice([0, 0, 0, -2 * HOUR, 2 * HOUR]) for time in right]

    assert rising(right) == right
    assert all(a < b for a, b in pairwise(rising(times)))
