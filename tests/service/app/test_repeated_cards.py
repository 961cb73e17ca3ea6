"""Rolls that a system or a module posts again on another card. Each counts once, live or imported."""

import json
import shutil

import pytest

from momentum_adapters.saved import find_saved, read_saved
from tests.service.app.test_foundry_cases import forward, import_saved, rolls
from tests.support.foundry_chat import MIRA, START, die, message, pf2e, summed
from tests.support.foundry_worlds import open_store, write_lines, write_world

MINUTE = 60_000
ACTORS = {"t_mira": MIRA | {"players": {"ana": True, "bo": False}}}


def save(face, **fields):
    return {"die": face, "value": face + 8, "roll": json.dumps(summed(face, 8, "CheckRoll"))} | fields


def fireball(saves, type="spell", minute=0, dc=19, **fields):
    """A hag's card, with each token's save as PF2e Toolbelt keeps it."""
    variant = {"dc": dc, "statistic": "reflex", "saves": saves}
    helper = {
        "type": type,
        "targets": [f"Scene.s.Token.{token}" for token in saves],
        "saveVariants": {"null": variant},
    }
    damage = [summed(die(5, faces=6), 0, "DamageRoll")] if type == "damage" else []
    card = {"id": f"{type}{minute}", "author": "gwen", "actor": "hag", "timestamp": START + minute * MINUTE}
    return message(*damage, flags={"pf2e-toolbelt": {"targetHelper": helper}}, **card | fields)


def play(table, *chat):
    for document in chat * 2:  # a rescan sends them all again
        forward(table, document, "pf2e", actors=ACTORS)


def test_a_save_counts_for_its_token_and_follows_its_re_roll(table):
    play(table, fireball({}), fireball({"t_mira": save(1)}), fireball({"t_mira": save(20, rerolled="hero")}))

    assert rolls(table, "character", "label", "die", "dc") == [
        {"character": "mira", "label": "Reflex save", "die": 20, "dc": 19}
    ]
    assert table.momentum("mira") == 14


@pytest.mark.parametrize("minute", [1, 12])
def test_a_save_that_moves_to_the_damage_card_counts_once_and_can_be_rolled_again_there(table, minute):
    play(table, fireball({"t_mira": save(1)}), fireball({"t_mira": save(1)}, "damage", minute), fireball({}))
    assert rolls(table, "die") == [{"die": 1}]

    play(table, fireball({"t_mira": save(20, rerolled="hero")}, "damage", minute))

    assert rolls(table, "die") == [{"die": 20}]


@pytest.mark.parametrize(("first", "dc"), [("damage", 19), ("spell", 22)])
def test_the_same_die_against_another_effect_is_another_save(table, first, dc):
    play(table, fireball({"t_mira": save(7)}, first, dc=dc), fireball({"t_mira": save(7)}, "damage", 5))

    assert rolls(table, "die") == [{"die": 7}] * 2


def test_a_private_save_is_held_and_players_hear_nothing_of_it(table):
    play(table, fireball({"t_mira": save(20, private=True)}))

    assert rolls(table, "secret") == [{"secret": True}]
    assert table.momentum("mira") == 12
    assert table.ask("cards", False, entries=["foundry:spell0"])["cards"] == []


def test_a_save_on_another_players_card_is_reported_and_not_counted(table):
    card = fireball({"t_mira": save(1)}, "damage", author="bo")

    reply = table.send(type="message", source="foundry", system="pf2e", message=card, actors=ACTORS)

    assert (reply["type"], reply["unread"]) == ("ignored", "pf2e with pf2e-toolbelt")


def test_an_import_knows_a_tokens_actor_from_its_other_rolls(table, tmp_path):
    own = pf2e("skill-check", speaker={"actor": "mira", "token": "t_mira", "alias": "Mira"})
    chat = [own, fireball({"t_mira": save(20, private=True), "t_ogre": save(3)}, "damage", 1)]

    import_saved(table, write_lines(tmp_path / "chat.jsonl", chat))

    assert [tuple(each.values()) for each in rolls(table, "character", "npc", "secret")[1:]] == [
        ("mira", False, True),
        ("token:t_ogre", True, False),
    ]


def world_with_tokens(folder, chat, nedb=False):
    """Mira has a token on a scene, and has made no roll with it."""
    token = {"_id": "t_mira", "actorId": "mira"}
    scenes = [{"_id": "s", "tokens": [token, None] if nedb else ["t_mira"]}]
    write_world(folder, nedb, "pf2e", messages=chat, actors=[MIRA], scenes=scenes)
    if not nedb:
        with open_store(folder / "data" / "scenes") as store:
            store.put(b"!scenes.tokens!s.t_mira", json.dumps(token).encode())
    return folder


@pytest.mark.parametrize("nedb", [False, True])
@pytest.mark.parametrize("zipped", [False, True])
def test_an_import_knows_a_tokens_actor_from_the_scenes(table, tmp_path, nedb, zipped):
    chat = [fireball({"t_mira": save(20), "t_gone": save(3)}, "damage")]
    world = world_with_tokens(tmp_path / "world", chat, nedb)
    if zipped:
        shutil.make_archive(str(world), "zip", world)
        world = world.with_suffix(".zip")

    import_saved(table, world)

    assert rolls(table, "character") == [{"character": "mira"}, {"character": "token:t_gone"}]
    assert table.momentum("mira") == 14
    assert find_saved(world, "damage0")["actors"]["t_mira"]["name"] == "Mira"


def test_an_import_warns_of_a_damaged_scene(tmp_path):
    world = world_with_tokens(tmp_path, [fireball({"t_mira": save(20)})], nedb=True)
    (world / "data" / "scenes.db").write_text('{"_id": "s", "tokens": [')

    assert "1 of the records in scenes.db could not be read" in read_saved(world).warnings[0]


@pytest.mark.parametrize("heard", [1, 2])
def test_an_import_adds_nothing_to_a_save_that_was_played_live(table, tmp_path, heard):
    moved = fireball({"t_mira": save(20)}, "damage", 2)
    play(table, *[fireball({"t_mira": save(20)}), moved][:heard])

    import_saved(table, world_with_tokens(tmp_path, [fireball({}), moved]))

    assert rolls(table, "character", "die") == [{"character": "mira", "die": 20}]


def test_an_undone_save_stays_undone_when_it_moves_to_the_damage_card(table):
    play(table, fireball({"t_mira": save(20)}))
    table.do("undo", targets=["foundry:spell0:token:t_mira"])

    play(table, fireball({"t_mira": save(20)}, "damage", 2))

    assert list(table.campaign.rolls.before()) == []


def luck(number, face, flavor="Dexterity Check", reroll=False, dc=12):
    flags = {"shadowdark": {"rollConfig": {"type": "check", "mainRoll": {"dc": dc, "reroll": reroll}}}}
    return message(
        summed(face, 2), id=f"m{number}", flavor=flavor, flags=flags, timestamp=START + number * 1000
    )


@pytest.mark.parametrize(
    ("chat", "dice"),
    [
        ([luck(1, 1), luck(2, 5, "Wisdom Check"), luck(3, 14, reroll=True)], [14, 5]),
        ([luck(1, 1), luck(2, 3, dc=15), luck(3, 14, reroll=True)], [14, 3]),
        ([luck(1, 1), luck(2, 3), luck(3, 14, reroll=True)], [1, 14]),
        ([luck(1, 1), luck(2, 3, reroll=True), luck(3, 14, reroll=True)], [14]),
        ([luck(1, 5, "Wisdom Check"), luck(2, 14, reroll=True)], [5, 14]),
    ],
)
def test_a_luck_re_roll_replaces_the_latest_roll_with_its_label(table, chat, dice):
    for document in chat * 2:
        forward(table, document, "shadowdark")

    assert [each["die"] for each in rolls(table, "die")] == dice


def test_an_import_of_the_first_roll_absorbs_a_re_roll_that_was_played_live(table, tmp_path):
    chat = [luck(1, 1), luck(2, 20, reroll=True)]
    forward(table, chat[1], "shadowdark")

    import_saved(table, write_lines(tmp_path / "chat.jsonl", chat))

    assert table.momentum("mira") == 14


def test_a_luck_re_roll_of_an_undone_roll_leaves_an_older_one_alone(table):
    for document in (luck(1, 20), luck(2, 1)):
        forward(table, document, "shadowdark")
    table.do("undo", targets=["foundry:m2"])

    forward(table, luck(3, 14, reroll=True), "shadowdark")

    assert [each["die"] for each in rolls(table, "die")] == [20, 1, 14]
