import pytest
import typer

from momentum_service.app.handle import handle
from momentum_service.store.store import Store
from momentum_service.views.table.updates import Screen
from tests.support.command_line import GRAPPLE, CommandLine


@pytest.fixture
def cli(db):
    cli = CommandLine(db)
    cli.apply(*GRAPPLE)
    return cli


@pytest.mark.parametrize(
    ("args", "stored", "score"),
    [
        (["amend", "2", "--dc", 10], {"type": "amend", "targets": ["grab"], "dc": 10}, 15),
        (["amend", "#2", "hit", "--verdict", "well_below"], {"targets": ["grab", "hit"]}, 13),
        (["amend", "hit", "--die", 3, "--total", 8], {"die": 3, "total": 8}, 11),
        (["amend", "hit", "--die", 3, "--dc", "none"], {"dc": None}, 12),
        (["amend", "hit", "--secret"], {"secret": True}, 12),
        (["amend", "resist", "--character", "MI", "--dc", 5], {"character": "mira"}, 15),
        (["undo"], {"type": "undo", "targets": ["hit"]}, 12),
        (["undo", "2", "hit"], {"targets": ["grab", "hit"]}, 12),
        (["contest", "2", "resist"], {"type": "contest", "rolls": ["grab", "resist"]}, 15),
        (["replay", "4", "--with", "2"], {"type": "replay", "target": "hit", "with": "grab"}, 12),
        (["replay", "hit"], {"type": "replay", "with": None}, 14),
    ],
)
def test_each_verb_previews_exactly_what_it_then_stores(cli, args, stored, score):
    command = [args[0], "strahd", *args[1:], "--reason", "the table agreed"]

    preview = cli(*command, "--preview").stdout
    assert cli.status()["position"] == 4
    done = cli(*command).stdout

    effect = preview.removesuffix("This was a preview; nothing is stored.\n")
    assert effect != preview and done.startswith(f"{effect}Stored as #5.\n")
    entry = cli.log()[-1]
    assert {name: entry[name] for name in stored} == stored
    assert (entry["reason"], cli.scores()) == ("the table agreed", {"mira": score})


def test_the_effect_names_each_ruling_that_changes(cli):
    told = cli("contest", "strahd", 2, 3, "--preview").stdout

    assert told.splitlines()[:-1] == [
        "Contest between #2 (Mira: check 19 (d20: 14)) and #3 (ogre: check 13 (d20: 9))"
        " · Mira 14 → 15 · 1 later ruling changes · #2 becomes success",
        "  #2 Mira: check 19 (d20: 14)",
        "      was:     no outcome, stays 12",
        "      becomes: success, 12 → 13 · beat the DC by 5 or more",
        "  #4 Mira: attack 25 (d20: 20)",
        "      was:     success, 12 → 14 · natural 20",
        "      becomes: success, 13 → 15 · natural 20",
    ]


def test_a_long_effect_is_cut_short(cli):
    cli.apply(*({**GRAPPLE[1], "id": f"r{n}"} for n in range(30)))

    assert "  and 21 more\n" in cli("undo", "strahd", "hit", "--preview").stdout


@pytest.mark.parametrize("named", [[], ["hit"], ["5"]])
def test_redo_takes_the_entry_its_undo_or_nothing(cli, named):
    cli("undo", "strahd", "hit")

    cli("redo", "strahd", *named)

    assert cli.scores() == {"mira": 14}


def test_undo_with_no_target_passes_over_a_first_dc(cli):
    cli("amend", "strahd", "grab", "--dc", 10)

    cli("undo", "strahd")

    assert cli.log()[-1]["targets"] == ["hit"]


@pytest.mark.parametrize(
    ("options", "typed", "asked", "position"),
    [([], "y\n", True, 5), ([], "n\n", True, 4), ([], "\n", True, 4), (["--yes"], "", False, 5)],
)
def test_on_a_terminal_it_asks_after_showing_the_effect(cli, options, typed, asked, position):
    told = cli("undo", "strahd", *options, typed=typed, check=False).stdout

    assert ("Go ahead?" in told.partition("Mira 14 → 12")[2]) == asked
    assert cli.status()["position"] == position


def test_if_the_table_plays_on_during_the_question_the_shown_entry_is_still_the_one(cli, db, monkeypatch):
    roll = '{"type": "roll", "id": "next", "character": "mira", "kind": "save", "die": 1, "total": 1}'

    def slow_yes(_):
        return Store.open(db).write("strahd", lambda draft: handle(draft, roll, "GM", Screen.SCRIPT))

    monkeypatch.setattr(typer, "confirm", slow_yes)

    told = cli("undo", "strahd", typed="").stdout

    assert "The table played on meanwhile: Undo #4" in told
    assert cli.scores() == {"mira": 10}


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["undo", "hit", "99"], "There is no entry '#99'."),
        (["undo", "9" * 5000], "There is no entry"),
        (["undo", "gone"], "There is no entry 'gone'."),
        (["amend", "hit", "c", "--dc", 5], "The target 'c' is no roll"),
        (["amend", "hit"], "needs at least one of"),
        (["amend", "hit", "--die", 21], "'die' must be a whole number from 1 to 20"),
        (["amend", "hit", "--dc", "hard"], "'dc' must be a whole number"),
        (["amend", "hit", "--dc", 5, "--verdict", "above"], "either 'dc' or 'verdict'"),
        (["amend", "hit", "--set", "type=undo"], "no field 'type'"),
        (["amend", "hit", "--character", "mria"], "Nobody is called 'mria'"),
        (["contest", "2", "grab"], "must differ: both are 'grab'"),
        (["replay", "c"], "The target 'c' is no roll"),
        (["replay", "hit", "--with", "4"], "is the roll that it would replace"),
        (["redo"], "There is nothing to redo."),
        (["redo", "hit"], "Entry #4 is not undone"),
        (["undo", "--reason", "x" * 2001], "longer than the limit of 2000"),
        (["undo", "--reason", "\udcff"], "not valid UTF-8"),
    ],
)
def test_a_bad_correction_is_refused_by_name_and_stores_nothing(cli, args, cause):
    assert cause in cli.refusal(args[0], "strahd", *args[1:])
    assert cli.status()["position"] == 4


def test_a_correction_reaches_the_clients_of_a_running_service(cli, service):
    client = service.client()

    cli("undo", "strahd", "hit")

    assert [update["withdrawn"] for update in client.seen()] == [["hit"]]


def test_a_number_that_is_one_entrys_id_and_anothers_position_is_refused(cli):
    cli.apply(*({"type": "adjust", "id": id, "character": "mira", "by": 1} for id in ("2", "6", "70")))

    assert "give '#2' or '#5'" in cli.refusal("undo", "strahd", "2")
    cli("undo", "strahd", "#2", "6", "70")

    assert cli.log()[-1]["targets"] == ["grab", "6", "70"]


@pytest.mark.parametrize(
    "args",
    [
        ["rules", "strahd", "--set", "default_dc=hard"],
        ["whatif", "strahd", "--set", "default_dc=hard"],
        ["amend", "strahd", "hit", "--dc", "hard"],
    ],
)
def test_a_wrong_value_is_refused_with_no_word_of_json(cli, args):
    assert cli.refusal(*args).endswith("dc' must be a whole number from -10000 to 10000.")
