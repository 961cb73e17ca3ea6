"""The GM's own character sheets, twins, and the GM's say in who an import brings."""

import pytest

from momentum_adapters.saved import read_saved
from momentum_service.app.imports.party import PartyChoices
from momentum_service.app.imports.report import preview
from momentum_service.app.imports.run import Import
from momentum_service.protocol.replies import Refusal
from momentum_service.store.draft import Draft
from tests.support.command_line import CommandLine
from tests.support.foundry_chat import MIRA, START, check, move
from tests.support.foundry_worlds import write_world
from tests.support.table import Table

INNKEEPER = MIRA | {"_id": "inn", "name": "Innkeeper"}
UNOWNED = INNKEEPER | {"hasPlayerOwner": False, "othersHavePlayers": True, "players": {"ana": False}}


@pytest.fixture
def table():
    return Table()


@pytest.fixture
def world(tmp_path):
    """Ana plays Mira on two sheets, and the GM has made an innkeeper on a third."""
    actors = [
        MIRA | {"name": "Mira Thorn", "ownership": {"ana": 3}},
        MIRA | {"_id": "copy", "name": "Mira Thorn.", "ownership": {"ana": 3}},
        INNKEEPER | {"ownership": {"gm": 3}},
    ]
    messages = [
        check(1, 20, alias="Mira Thorn"),
        check(2, 20, alias="Mira Thorn"),
        check(3, 20, actor="copy", alias="Mira Thorn."),
        check(4, 20, actor="inn", alias="Innkeeper", author="gm"),
    ]
    users = [{"_id": "gm", "role": 4}, {"_id": "ana", "role": 1}]
    return write_world(tmp_path / "world", messages=messages, actors=actors, users=users)


def scores(table):
    return {seat["name"]: seat["momentum"] for seat in table.ask("party")["seats"]}


def post(table, message, actor, system="dnd5e"):
    return table.send(
        {"type": "message", "source": "foundry", "system": system, "message": message, "actor": actor}
    )


def innkeeper_rolls(table, number=1, **fields):
    post(table, check(number, 20, actor="inn", alias="A stranger", author="gm", **fields), UNOWNED)
    assert table.send(type="actor", source="foundry", system="dnd5e", actor=UNOWNED)["type"] != "refused"


def job(world, **choices):
    return Import(read_saved(world), "world", {}, "GM", party=PartyChoices(**choices))


def run(table, world, **choices):
    return job(world, **choices).run(lambda work: work(Draft(table.campaign, START)))


def asked(table, world, **choices):
    party = preview(table.campaign, job(world, **choices), START)[1].party
    return {each.character: (each.tracked, each.twin and each.twin.character) for each in party}


def twins(table):
    return [item["label"] for item in table.ask("review")["items"] if item["kind"] == "twins"]


def test_live_a_sheet_that_no_player_owns_is_an_npc_until_it_is_tracked(table):
    innkeeper_rolls(table)
    innkeeper_rolls(table, 2, whisper=["gm"])
    assert scores(table) == {}

    table.do("character", character="inn", tracked=True)

    assert list(scores(table).values()) == [14]  # the whispered roll is held


def test_live_a_member_whose_sheet_has_lost_its_owner_stays_and_keeps_their_secrets(table):
    table.roll(20, character="inn", called="Innkeeper")

    innkeeper_rolls(table)
    innkeeper_rolls(table, 2, whisper=["gm"])
    table.do("actor", source="foundry", system="dnd5e", actor=UNOWNED | {"name": "Bram"})

    assert scores(table) == {"Bram": 16}


def test_an_ironsworn_sheet_needs_no_owner(table):
    post(
        table,
        move() | {"author": "gm"},
        UNOWNED | {"_id": "mira", "toolset": "ironsworn"},
        "foundry-ironsworn",
    )

    assert list(scores(table)) == ["Innkeeper"]


def test_an_import_never_takes_a_member_for_an_npc(table, world):
    table.roll(20, character="inn", called="Innkeeper")

    report = preview(table.campaign, job(world), START)[1]

    assert {each.name: each.now for each in report.scores}["Innkeeper"] == 16
    assert [(each.seated, each.doubted) for each in report.party if each.character == "inn"] == [
        (True, False)
    ]


@pytest.mark.parametrize(
    ("author", "found"), [("ana", ["Is Sorcerer the same character as Bajek?"]), ("ben", [])]
)
def test_sheets_that_share_a_player_and_an_alias_are_twins(table, author, found):
    post(table, check(1, actor="bajek", alias="Bajek"), MIRA | {"_id": "bajek", "name": "Bajek"})
    for number in (2, 3):
        message = check(number, actor="build", alias="Bajek", author=author)
        post(table, message, MIRA | {"_id": "build", "name": "Sorcerer"})

    assert twins(table) == found


@pytest.mark.parametrize("name", ["Te'et Thorn.", "Teet Thorn", "Te’et “Thorn”"])
def test_names_that_differ_by_punctuation_are_twins(table, name):
    table.roll(character="one", called="Te'et Thorn")
    table.roll(character="two", called=name)

    assert len(twins(table)) == 1


def test_the_preview_asks_who_is_in_the_party_and_shows_each_answer(table, world):
    assert asked(table, world) == {"mira": (True, None), "copy": (True, "mira"), "inn": (False, None)}
    assert asked(table, world, tracked={"copy": False, "inn": True}) == {
        "mira": (True, None),
        "copy": (False, None),
        "inn": (True, None),
    }
    assert asked(table, world, same_as={"copy": "mira"})["copy"] == (True, "mira")


def test_a_newcomer_is_merged_into_the_member_and_not_the_other_way(table, world):
    table.roll(character="copy", called="Mira Thorn.")

    assert asked(table, world) == {"mira": (True, "copy"), "copy": (True, None), "inn": (False, None)}


def test_the_answers_are_stored_with_the_import_and_taken_back_with_it(table, world):
    done = run(table, world, tracked={"inn": True}, same_as={"copy": "mira"})
    assert scores(table) == {"Mira Thorn": 18, "Innkeeper": 14}

    table.do("undo", targets=[done.entry])
    innkeeper_rolls(table, 9)
    table.roll(20, character="copy", called="Copy")

    assert scores(table) == {"Copy": 14}


def test_importing_again_can_track_someone_who_was_left_out(table, world):
    run(table, world)

    assert run(table, world, tracked={"inn": True}).entry
    assert scores(table)["Innkeeper"] == 14
    assert run(table, world, tracked={"inn": True}).entry is None


@pytest.mark.parametrize("choices", [{"tracked": {"nobody": True}}, {"same_as": {"mira": "nobody"}}])
def test_an_answer_about_someone_unknown_is_refused(table, world, choices):
    with pytest.raises(Refusal, match="nobody"):
        asked(table, world, **choices)


def test_the_command_line_names_who_is_left_out_and_tracks_them(tmp_path, world):
    cli = CommandLine(str(tmp_path / "momentum.db"))
    assert "Nobody called 'Bob'" in cli.refusal("import", "strahd", world, "--track", "Bob")

    shown = " ".join(cli("import", "strahd", world).stdout.split())
    assert "no player owns them or rolled for them: Innkeeper (1 roll)" in shown
    assert "Is Mira Thorn. the same character as Mira Thorn?" in shown

    assert "Left out" not in cli("import", "strahd", world, "--track", "innkeeper").stdout
    assert cli.scores()["inn"] == 14
