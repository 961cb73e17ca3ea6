import csv

import pytest

from tests.support.command_line import GRAPPLE, CommandLine


@pytest.fixture
def cli(db):
    cli = CommandLine(db)
    cli.apply(*GRAPPLE, {"type": "contest", "id": "link", "rolls": ["grab", "resist"]})
    return cli


def test_a_contest_is_replayed_with_its_dice_and_the_announced_win_is_in_every_record(cli):
    cli("replay", "strahd", "link", "--dice", 3, "--dice", "12,20", "--reason", "cocked die")

    grab, resist = cli.log()[1:3]
    assert (grab["total"], resist["total"]) == (8, 20)
    assert [each["outcome"] for each in grab["told"]] == ["unknown", "success", "failure"]
    assert grab["told"][1]["cause"] == "link"
    spreadsheet = list(csv.DictReader(cli("export", "strahd", "--format", "csv").stdout.splitlines()))
    report = cli("export", "strahd", "--format", "html").stdout
    for text in (spreadsheet[1]["told"], report, cli("log", "strahd").stdout):
        assert "success, 12 → 13 · beat the DC by 5 or more (#5 Contest" in text
        assert "“cocked die”" in text


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["link", "--dice", 3], "Give --dice once for Mira, then once for ogre."),
        (["grab", "--dice", "3,4,5"], "The --dice of Mira are, with commas: d20, Total (optional)."),
        (["grab", "--dice", "x"], "'die' must be a whole number from 1 to 20"),
        (["grab", "--dice", 3, "--with", "hit"], "either 'with' or 'dice'"),
        (["1", "--dice", 3], "Only a roll or a contest"),
    ],
)
def test_wrong_dice_are_refused_in_a_sentence(cli, args, message):
    assert message in cli.refusal("replay", "strahd", *args)


def test_a_moves_dice_are_its_d6_and_two_d10s_and_its_rulings_are_stored_whole(db):
    cli = CommandLine(db)
    move = {"type": "move", "id": "m", "character": "kira", "action_die": 1, "bonus": 2, "challenge": [9, 9]}
    cli.apply({"type": "rules", "id": "game", "set": {"game": "ironsworn"}}, move)

    cli("replay", "strahd", "m", "--dice", "6,3,9")
    cli("amend", "strahd", "m", "--set", "challenge=3,3")

    entry = cli.log()[1]
    assert [each["outcome"] for each in entry["told"]] == ["miss", "weak_hit", "strong_hit"]
    assert entry["told"][-1] == entry["now"] | {"cause": cli.log()[-1]["id"]}
