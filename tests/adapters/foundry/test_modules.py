"""Cards that keep their dice, or their roller, somewhere of their own."""

import json

import pytest

from momentum_adapters import foundry
from momentum_adapters.foundry import reasons
from momentum_adapters.readings import Dice
from momentum_adapters.saved import read_saved
from tests.support.foundry_chat import (
    MIRA,
    WOLF,
    dice_of,
    die,
    dnd5e,
    dropped,
    group_roll,
    message,
    move,
    read_one,
    request,
    summed,
    token,
)
from tests.support.foundry_worlds import write_world


def multiroll(purpose, *faces, ignored=None, bonus=4):
    columns = [{"roll": summed(face), "total": face + bonus, "ignored": face == ignored} for face in faces]
    return {"type": "multiroll", "rollType": purpose, "formula": "1d20 + 4", "entries": columns}


def better_rolls(*entries):
    header = {"type": "header", "title": "Ловкость"}
    return message(flags={"betterrolls5e": {"entries": [header, *entries, {"type": "damage"}]}})


def test_better_rolls_is_read_from_its_data():
    document = better_rolls(multiroll("attack", 6, 10, ignored=6), multiroll("attack", 3, 19))

    assert [(*dice_of(each), each.other) for each in foundry.read(document, "dnd5e")] == [
        ("attack", 10, 14, None, None),
        ("attack", 3, 7, None, Dice(19, 23)),
    ]


def test_a_better_rolls_total_is_checked_against_its_formula():
    assert read_one(better_rolls(multiroll("save", 6, bonus=40))).reason == reasons.IMPOSSIBLE


@pytest.mark.parametrize(
    ("term", "purpose", "expected"),
    [
        (die(8, 19), "save", ("save", 8, 10, None)),
        (die(dropped(8), 19), "skill", ("check", 19, 21, None)),
        (die(8), "death", ("save", 8, 10, 10)),
    ],
)
def test_ready_set_roll_2_leaves_its_total_as_it_was_first_rolled(term, purpose, expected):
    field = ["check", {"roll": summed(term, 2) | {"total": 10}, "rollType": purpose}]

    assert dice_of(read_one(message(flags={"rsr5e": {"fields": [json.dumps(field)]}}))) == expected


def beyond20(header, *marks):
    cells = "".join(
        f'<div class="beyond20-roll-cell">'
        f'<span class="beyond20-roll-value beyond20-roll-detail-{mark}"></span></div>'
        for mark in marks
    )
    content = f'<div class="beyond20-message">{header}<div class="beyond20-roll-cells">{cells}</div></div>'
    return message(summed(1, 5), summed(16, 5), content=content)


@pytest.mark.parametrize(
    ("header", "marks", "expected"),
    [
        ('<span class="beyond20-title">Wisdom Save (+5)</span>', ("discarded", "normal"), ("save", 16, None)),
        (
            '<span class="beyond20-title">Stealth (+5)</span>',
            ("normal", "normal"),
            ("check", 1, Dice(16, 21)),
        ),
        ("<details><summary>Dagger</summary></details>", ("normal", "discarded"), ("attack", 1, None)),
    ],
)
def test_beyond20_counts_the_roll_that_it_kept(header, marks, expected):
    reading = read_one(beyond20(header, *marks))

    assert (reading.kind, reading.die, reading.other, reading.bare) == (*expected, False)


def test_beyond20s_initiative_is_no_test():
    document = beyond20('<span class="beyond20-title">Initiative (+5)</span>', "normal")

    assert read_one(document).reason == reasons.INITIATIVE


def test_pf1_kept_its_attacks_in_a_flag_before_version_11():
    attacks = {"0": {"attack": json.dumps(summed(20, 9)), "critConfirm": summed(3, 9)}}
    document = message(flags={"pf1": {"metadata": {"rolls": {"attacks": attacks}}}})

    assert dice_of(read_one(document, None)) == ("attack", 20, 29, None)


def test_a_pf1_save_is_known_in_any_language():
    assert (
        read_one(message(summed(9), flavor="Wille", system={"subject": {"save": "will"}}), "pf1").kind
        == "save"
    )


def test_a_group_cards_rows_go_to_the_actors_of_those_names(tmp_path):
    card = group_roll(Mira=4, Wolf=20, Stranger=9)

    rolls = read_saved(write_world(tmp_path, messages=[card], actors=[MIRA, WOLF])).rolls

    assert [(each.speaker.id, each.speaker.npc, each.total, each.label) for each in rolls] == [
        ("mira", False, 3, "Dexterity save"),
        ("wolf", True, 19, "Dexterity save"),
        ("name:Stranger", True, 8, "Dexterity save"),
    ]


@pytest.mark.parametrize(
    ("actors", "speaker"),
    [
        ([MIRA], "mira"),
        ([MIRA | {"name": "Mira of Vallaki", "tokenName": "Mira"}], "mira"),
        ([MIRA, WOLF | {"name": "Mira"}], "name:Mira"),
        ([MIRA | {"players": {"ana": False, "ben": True}}], "name:Mira"),
    ],
)
def test_a_live_group_cards_row_is_for_its_one_namesake_if_its_author_may_roll_for_them(actors, speaker):
    (test,) = foundry.read(group_roll(Mira=4), "dnd5e", actors={actor["_id"]: actor for actor in actors})

    assert (test.speaker.id, test.speaker.npc) == (speaker, speaker != "mira")


def test_a_whispered_group_card_is_secret_for_each_player_who_cannot_read_it():
    actors = {
        "mira": MIRA | {"players": {"ana": True, "ben": False}},
        "tor": MIRA | {"_id": "tor", "name": "Tor", "players": {"ana": False, "ben": True}},
    }
    card = group_roll(Mira=4, Tor=9) | {"author": "gwen", "whisper": ["ana"]}

    assert [test.secret for test in foundry.read(card, "dnd5e", actors=actors)] == [False, True]


WRONG = summed(18, 5, "D20Roll") | {"total": 2318}


@pytest.mark.parametrize(
    ("system", "card"),
    [
        ("homebrew", message(summed(9), WRONG)),
        ("homebrew", message(WRONG, summed(9))),
        ("dnd5e", dnd5e("attack", summed(9, 0, "D20Roll"), WRONG)),
        ("dnd5e", group_roll(Mira=9, Tor=25)),
        ("dnd5e", request(token("tor", 18, roll=WRONG), token("mira", 9)) | {"rolls": []}),
        ("pf1", message(system={"rolls": {"attacks": [{"attack": WRONG}, {"attack": summed(9)}]}})),
    ],
)
def test_an_impossible_total_is_unread_and_the_cards_other_rolls_count(system, card):
    (test,) = foundry.read(card, system)

    assert (test.die, test.unread.split()[0]) == (9, system)


@pytest.mark.parametrize(
    ("card", "dc"),
    [
        (request(token("mira", 9), asked=("misc", "death", "Death Saving Throw")), 10),
        (request(token("mira", 9), asked=("misc", "death", "Death Saving Throw"), dc="12"), 12),
        (message(summed(9), flavor="Death Saving Throw"), 10),
        (message(summed(9), flavor="Finger of Death save"), None),
    ],
)
def test_a_death_save_is_against_10_whatever_made_it(card, dc):
    assert read_one(card).dc == dc


def test_a_nameless_roller_takes_the_name_on_any_other_message(tmp_path):
    chat = [message(summed(9), alias=None), message(id="talk", alias="Mira")]

    assert read_saved(write_world(tmp_path, messages=chat)).rolls[0].speaker.name == "Mira"


def test_a_deployable_is_no_player_character():
    turret = {"_id": "mira", "type": "deployable", "name": "Turret", "hasPlayerOwner": True}

    assert read_one(message(summed(9)), "lancer", turret).speaker.npc


def test_a_condition_that_the_actor_is_immune_to_is_no_burden():
    effects = [{"statuses": ["poisoned"]}, {"statuses": ["prone"]}]
    actor = MIRA | {"effects": effects, "system": {"traits": {"ci": {"value": ["poisoned"]}}}}

    assert foundry.read_actor(actor, "dnd5e").conditions == ("prone",)


SITE = {"_id": "barrow", "type": "site", "name": "The Barrow"}
DELVE = move(momentum=5) | {"speaker": {"actor": "barrow", "alias": "The Barrow"}}  # with an edge of 2


def sworn(id, edge=2, momentum=5, **more):
    return {"_id": id, "type": "character", "name": id, "system": {"edge": edge, "momentum": momentum}} | more


@pytest.mark.parametrize(
    ("characters", "mover"),
    [
        ([sworn("kira", edge=3, momentum=0)], "kira"),
        ([sworn("tor", edge=1), sworn("kira")], "kira"),
        ([sworn("tor", momentum=4), sworn("kira")], "kira"),
        ([sworn("tor", players={"ana": False}), sworn("kira", players={"ana": True})], "kira"),
        ([sworn("tor"), sworn("kira")], "barrow"),
        ([sworn("tor", players={"ana": False})], "barrow"),
    ],
)
def test_a_move_from_a_delve_site_is_its_characters(characters, mover):
    speaker = read_one(DELVE, "foundry-ironsworn", SITE | {"characters": characters}).speaker

    assert (speaker.id, speaker.npc) == (mover, mover == "barrow")


def test_a_saved_move_from_a_delve_site_is_its_characters(tmp_path):
    actors = [SITE, sworn("tor", edge=1), sworn("kira")]
    world = write_world(tmp_path, system="foundry-ironsworn", messages=[DELVE], actors=actors)

    assert read_saved(world).rolls[0].speaker.id == "kira"
