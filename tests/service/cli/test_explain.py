"""`explain`, on each form in which a GM may have a message."""

import json
from pathlib import Path

import pytest

from tests.support import roll20_chat
from tests.support.command_line import CommandLine
from tests.support.foundry_chat import MIRA, WOLF, check, dnd5e, message, move, request, roll, token
from tests.support.foundry_worlds import write_world


@pytest.fixture
def cli(db):
    yield CommandLine(db)
    assert not Path(db).exists()


@pytest.mark.parametrize(
    ("document", "said"),
    [
        (check(1, 20), ["foundry:m1: a check (Stealth) by Mira.", "die is 20, and the total is 23", "no DC"]),
        (dnd5e("attack", targets=[13], blind=True), ["an attack", "gives AC 13", "it is held"]),
        (dnd5e("attack", targets=[11, 13]), ["says that it hit"]),
        (dnd5e("damage"), ["ignored (a damage roll)"]),
        (message(roll(7, 9)), ["it is bare"]),
        (
            request(token("mira", 9), token("wolf", 3), what="contestedroll"),
            ["by Mira", "by Wolf", "a contest"],
        ),
        (move(), ["an Ironsworn roll", "action die is 4, with a bonus of 2", "are 3 and 8"]),
    ],
)
def test_a_foundry_message(cli, tmp_path, document, said):
    (tmp_path / "one.json").write_text(json.dumps(document, indent=2), "utf-8-sig")

    shown = cli("explain", tmp_path / "one.json").stdout

    assert [words for words in said if words not in shown] == [], shown


def test_a_roll20_message_from_the_feed_or_the_page(cli):
    typed = roll20_chat.typed(roll20_chat.d20(17, 2))

    for text in (json.dumps(typed.fed), typed.html()):
        assert "The kept die is 17, and the total is 19." in cli("explain", "-", input=text).stdout


def test_a_message_in_a_world_and_the_case_that_it_makes_are_explained_alike(cli, tmp_path):
    chat = [check(1), check(2, 3, actor="wolf", alias="Wolf"), check(2, 5, actor="wolf", alias="Wolf")]
    world = write_world(tmp_path, True, messages=chat, actors=[MIRA, WOLF])

    shown = cli("explain", world, "--id", "foundry:m2").stdout
    case = cli("explain", world, "--id", "m2", "--case").stdout

    assert "die is 5" in shown and "Wolf is no player's character" in shown
    assert cli("explain", "-", input=case).stdout == shown


def test_what_is_not_one_message_is_refused_in_a_sentence(cli, tmp_path):
    world = write_world(tmp_path, True, messages=[check(1), check(2)])

    assert "no message with the id" in cli.refusal("explain", world, "--id", "m9")
    assert "--id" in cli.refusal("explain", world)
    assert "no file or folder" in cli.refusal("explain", tmp_path / "missing")
    (tmp_path / "cut.json").write_text('{"_id": "m1",}')
    assert "not valid JSON" in cli.refusal("explain", tmp_path / "cut.json")
    assert "one message" in cli.refusal("explain", "-", input="[1, 2")
    assert "blind" in cli.refusal("explain", "-", input=json.dumps(message(blind="yes")))
