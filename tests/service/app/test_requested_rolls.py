"""Rolls that a card asks for, through the real table: groups, contests, copies and verdicts."""

import pytest

from tests.service.app.test_foundry_cases import forward, import_saved, rolls
from tests.support.foundry_chat import MIRA, START, WOLF, check, dnd5e, midi_saves, request, roll, token
from tests.support.foundry_worlds import write_lines, write_world

ACTORS = {"mira": MIRA, "wolf": WOLF, "t_mira": MIRA}
ASKED = ("skill", "ath", "Athletics")
CONTEST = request(token("mira", 18), token("wolf", 4), what="contestedroll", asked=ASKED)
OWN_SAVE = dnd5e("save", roll(4, 7, "D20Roll"), details={"ability": "dex"}, timestamp=START + 9000)


def cards(table, gm=True):
    return {card["character"]: card for card in table.ask("cards", gm, entries=["foundry:ask"])["cards"]}


def test_a_group_save_counts_each_roll_once_as_the_card_fills_in(table):
    versions = [(None, None), (None, 20), (2, 20), (2, 20)]
    for tor, mira in versions + versions:
        forward(table, request(token("tor", tor), token("mira", mira), dc="14"), actors=ACTORS)

    assert rolls(table, "character", "dc") == [
        {"character": "mira", "dc": 14},
        {"character": "tor", "dc": 14},
    ]
    assert (table.momentum("mira"), table.momentum("tor")) == (14, 11)
    assert "12 → 14" in cards(table, gm=False)["mira"]["line"]
    assert cards(table)["tor"]["buttons"]


def test_a_blind_request_is_held_roll_by_roll(table):
    blind = request(token("mira", 20), token("tor", 1), rollmode="blindroll", dc=10)
    forward(table, blind)
    assert cards(table, gm=False) == {}

    table.do("amend", targets=["foundry:ask:token:t-mira"], secret=False)
    forward(table, blind)

    assert list(cards(table, gm=False)) == ["mira"]


def test_a_contest_links_itself_once_and_an_undo_of_that_stands(table):
    forward(
        table, request(token("mira", 18), token("wolf"), what="contestedroll", asked=ASKED), actors=ACTORS
    )
    assert table.momentum() == 12
    forward(table, CONTEST, actors=ACTORS)
    assert (table.momentum(), list(table.campaign.states)) == (13, ["mira"])
    assert "12 → 13" in cards(table, gm=False)["mira"]["line"]

    table.do("undo", targets=["foundry:ask:token:t-mira/contest"])
    forward(table, CONTEST, actors=ACTORS)

    assert table.momentum() == 12


def test_a_contest_that_is_replayed_on_a_new_card_keeps_its_first_winner(table):
    forward(table, CONTEST, actors=ACTORS)
    table.do("replay", target="foundry:ask:token:t-mira/contest")
    again = request(token("mira", 3), token("wolf", 17), what="contestedroll", asked=ASKED)

    forward(table, again | {"_id": "again"}, actors=ACTORS)

    assert "then Mira wins, now Wolf wins" in table.card("foundry:again:token:t-mira")["gm_line"]
    assert table.momentum() == 11


def test_an_imported_contest_is_linked(table, tmp_path):
    world = write_world(tmp_path, True, messages=[CONTEST], actors=[MIRA, WOLF])

    results = [import_saved(table, world) for _ in range(2)]

    assert ([len(each.counted) for each in results], results[1].amended, table.momentum()) == ([2, 0], 0, 13)


@pytest.mark.parametrize("order", [1, -1])
def test_a_save_on_its_casters_card_and_in_its_own_message_counts_once_with_the_dc(table, order):
    for document in [OWN_SAVE, midi_saves(mira=4)][::order] * 2:
        forward(table, document, actors=ACTORS)

    assert (rolls(table, "die", "dc"), table.momentum()) == ([{"die": 4, "dc": 15}], 11)
    assert table.campaign.version == 2


def test_a_blind_save_is_not_released_by_its_casters_card(table):
    for document in [OWN_SAVE | {"blind": True}, midi_saves(mira=4)] * 2:
        forward(table, document, actors=ACTORS)

    assert rolls(table, "secret") == [{"secret": True}]


def test_equal_saves_that_are_no_copies_both_count(table):
    later = OWN_SAVE | {"_id": "later", "timestamp": START + 20_000}
    for document in (OWN_SAVE, midi_saves(mira=4), later):
        forward(table, document, actors=ACTORS)

    assert rolls(table, "id") == [{"id": "foundry:m1"}, {"id": "foundry:later"}]


def test_a_miss_on_every_target_is_a_verdict_that_follows_the_card(table):
    forward(table, dnd5e("attack", roll(9, 12, "D20Roll"), targets=(14, 16)))
    assert rolls(table, "verdict", "dc") == [{"verdict": "below", "dc": None}]

    forward(table, dnd5e("attack", roll(9, 12, "D20Roll"), targets=(14,)))

    assert rolls(table, "verdict", "dc") == [{"verdict": None, "dc": 14}]


@pytest.mark.parametrize("whisper", [["gwen"], ["ben"]])
def test_an_import_does_not_release_the_gms_private_roll(table, tmp_path, whisper):
    private = check(1, 1, author="gwen", whisper=whisper)
    forward(table, private, actor=MIRA | {"players": {"ana": True, "ben": False}})

    result = import_saved(table, write_lines(tmp_path / "chat.jsonl", [private]))

    assert (result.repeated, rolls(table, "secret")) == (1, [{"secret": True}])
