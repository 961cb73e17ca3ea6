"""A private roll is held, or not, the same in live and in saved chat."""

import pytest

from momentum_adapters.saved import read_saved
from tests.support.foundry_chat import MIRA, WOLF, check, move, read_one
from tests.support.foundry_worlds import write_lines, write_world

USERS = [
    {"_id": "gwen", "role": 4},
    {"_id": "hal", "role": 3},
    {"_id": "ana", "role": 1},
    {"_id": "ben", "role": 1},
]
GMS = ["gwen", "hal"]
WHISPERS = [
    ("gwen", [], False),
    ("gwen", GMS, True),
    ("gwen", ["gwen"], True),
    ("gwen", ["hal"], True),
    ("gwen", ["ben"], True),
    ("gwen", ["gwen", "ana"], False),
    ("ana", GMS, False),
    ("ana", ["ana"], False),
]


def saved(tmp_path, document, actor, users=USERS):
    (roll,) = read_saved(write_world(tmp_path, True, messages=[document], actors=[actor], users=users)).rolls
    return roll


@pytest.mark.parametrize(("author", "whisper", "secret"), WHISPERS)
def test_a_whisper_is_secret_unless_the_characters_player_can_read_it(tmp_path, author, whisper, secret):
    document = check(1, author=author, whisper=whisper)

    live = read_one(document, actor=MIRA | {"players": {"ana": True, "ben": False}})
    imported = saved(tmp_path, document, MIRA | {"ownership": {"default": 2, "gwen": 3, "ana": 3}})

    assert (live.secret, live.public) == (imported.secret, imported.public) == (secret, not whisper)


@pytest.mark.parametrize(
    ("sheet", "author", "whisper", "secret"),
    [
        ({"permission": {"ana": 3}}, "gwen", ["ana"], False),
        ({"ownership": {"default": 3}}, "gwen", ["ben"], False),
        ({"ownership": {"default": 0}}, "gwen", GMS, True),
        ({}, "gwen", ["hal"], True),
        ({}, "ana", ["ana"], False),
    ],
)
def test_a_saved_actors_owners(tmp_path, sheet, author, whisper, secret):
    assert saved(tmp_path, check(1, author=author, whisper=whisper), MIRA | sheet).secret == secret


@pytest.mark.parametrize(("author", "secret"), [("gwen", True), (None, True), ("ana", False)])
def test_a_chat_with_no_users_holds_what_may_be_the_gms(tmp_path, author, secret):
    chat = write_lines(tmp_path / "chat.jsonl", [check(1, author=author, whisper=GMS)])

    assert read_saved(chat).rolls[0].secret == secret


def test_nothing_is_kept_from_a_gm_who_plays_alone(tmp_path):
    document = check(1, author="gwen", whisper=["gwen"])

    assert not saved(tmp_path, document, MIRA | {"ownership": {"gwen": 3}}, USERS[:1]).secret


@pytest.mark.parametrize("owned", [False, True])
def test_a_private_roll_for_an_npc_is_secret_whether_or_not_a_player_owns_it(owned):
    roll = read_one(check(1, author="gwen", whisper=GMS), actor=WOLF | {"players": {"ana": owned}})

    assert (roll.secret, roll.public) == (True, False)


def test_a_private_ironsworn_move_is_held():
    document = move() | {"author": "gwen", "whisper": GMS}

    assert read_one(document, "foundry-ironsworn", MIRA | {"players": {"ana": True}}).secret
