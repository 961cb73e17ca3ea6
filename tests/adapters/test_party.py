"""Who is a player's character in a saved chat, where no actor's type says so."""

import pytest

from momentum_adapters.saved import read_saved
from tests.support import roll20_chat as roll20
from tests.support.foundry_chat import MIRA, START, check, message, midi_saves, move, roll
from tests.support.foundry_worlds import write_lines, write_world

DAY = 86_400_000
USERS = [{"_id": "gm", "role": 4}, {"_id": "ana", "role": 1}]


def rolled(*turns, day=0):
    """Each turn is a user and the name of the actor that they roll for."""
    return [
        check(day * 100 + n, author=user, actor=name.lower(), alias=name, timestamp=START + day * DAY + n)
        for n, (user, name) in enumerate(turn.split(" ", 1) for turn in turns)
    ]


def party(chat):
    return {roll.speaker.name for roll in chat.rolls if not roll.speaker.npc}


def sheet(name, *owners):
    return MIRA | {"_id": name.lower(), "name": name, "ownership": dict.fromkeys(("gm", *owners), 3)}


@pytest.fixture
def read(tmp_path):
    return lambda messages: read_saved(write_lines(tmp_path / "chat.jsonl", messages))


def test_with_no_actors_those_whom_only_the_busiest_user_rolled_for_are_left_out(read):
    chat = read(rolled("ana Mira", "ben Tor", "gm Wolf", "gm Hag", "gm Mira"))

    assert (party(chat), chat.warnings) == ({"Mira", "Tor"}, [])
    assert {roll.speaker.name for roll in chat.rolls if roll.speaker.guessed} == {"Wolf", "Hag"}


@pytest.mark.parametrize(
    "turns",
    [
        ("gm Mira", "gm Wolf", "gm Hag"),
        ("ana Mira", "gm Wolf"),
        ("ana Mira", "ana Mira.", "ben Tor"),
    ],
)
def test_where_nobody_stands_out_as_the_gm_everyone_is_tracked_with_a_warning(read, turns):
    chat = read(rolled(*turns))

    assert party(chat) == {turn.split()[1] for turn in turns}
    assert "monsters count as players" in chat.warnings[0]


def test_wild_shapes_and_typed_rolls_make_no_gm_of_a_player(read):
    typed = message(roll(9, 9), id="typed", actor=None, alias="Ana")

    chat = read([*rolled("ana Mira", "ana Mira (Owl)", "ana Mira (Bear)", "ben Tor"), typed])

    assert party(chat) == {"Mira", "Tor"}


def test_a_gms_own_character_who_rolls_like_the_others_stays(read):
    usual = ("ana Mira", "ana Mira", "ana Mira", "gm Sage", "gm Sage", "gm Guard")
    chat = read([each for day in range(3) for each in rolled(*usual, *[f"gm Boss{day}"] * 9, day=day)])

    assert party(chat) == {"Mira", "Sage"}


def test_a_monsters_save_on_a_players_card_is_not_rolled_by_that_player(read):
    spell = midi_saves(wolf=7) | {"author": "ana"}
    bite = check(50, author="gm", speaker={"actor": "wolf", "token": "t_wolf", "alias": "Wolf"})

    chat = read([*rolled("ana Mira", "gm Ogre"), bite, spell])

    assert [roll.speaker.id for roll in chat.rolls].count("wolf") == 2
    assert party(chat) == {"Mira"}


def test_ironsworn_has_no_strangers(tmp_path):
    turns = (("ana", "mira"), ("gm", "kira"), ("gm", "ash"))
    moves = [move() | {"_id": who, "author": user, "speaker": {"actor": who}} for user, who in turns]
    actors = [sheet("Mira", "ana"), sheet("Kira"), sheet("Ash")]
    world = write_world(
        tmp_path / "w", system="foundry-ironsworn", messages=moves, actors=actors, users=USERS
    )

    assert party(read_saved(world)) == {"Mira", "Kira", "Ash"}
    assert len(party(read_saved(write_lines(tmp_path / "chat.jsonl", moves)))) == 3


def test_a_sheet_that_no_player_owns_or_rolled_for_is_the_gms(tmp_path):
    actors = [sheet("Mira", "ana"), sheet("Innkeeper"), sheet("Lent")]
    messages = rolled("gm Mira", "gm Innkeeper", "ana Lent")

    assert party(read_saved(write_world(tmp_path, messages=messages, actors=actors, users=USERS))) == {
        "Mira",
        "Lent",
    }


def test_where_no_player_owns_a_sheet_all_are_tracked(tmp_path):
    actors, messages = [sheet("Mira"), sheet("Tor")], rolled("ana Mira", "gm Tor")

    chat = read_saved(write_world(tmp_path, messages=messages, actors=actors, users=USERS))

    assert party(chat) == {"Mira", "Tor"}


def test_the_export_macros_actors_show_whose_sheets_they_are(tmp_path):
    actors = [MIRA | {"players": {"ana": True}}, sheet("Innkeeper") | {"players": {"ana": False}}]
    chat = write_lines(tmp_path / "chat.json", rolled("ana Mira", "gm Innkeeper"))

    assert party(read_saved(chat, write_lines(tmp_path / "actors.json", actors))) == {"Mira"}


@pytest.mark.parametrize("form", [roll20.msgdata_page, roll20.drawn_page])
@pytest.mark.parametrize(
    ("others", "tracked"), [(["Wolf", "Hag", "Ogre"], set()), (["Ben", "Tor"], {"Ben", "Tor"})]
)
def test_roll20_with_no_sign_of_the_gm(tmp_path, form, others, tracked):
    """A player often rolls under two names there: their own and their character's."""
    turns = [("Mira", roll20.ANN), *((name, roll20.BEN) for name in others)]
    page = form([roll20.typed(roll20.d20(9), who=who, player=player) for who, player in turns])
    (tmp_path / "chat.html").write_text(page, "utf-8")

    chat = read_saved(tmp_path / "chat.html")

    assert (party(chat), len(chat.warnings)) == ({"Mira"} | tracked, bool(tracked))
