"""A paired world plays on while its campaign is renamed, restored and deleted under it."""

from tests.support.command_line import CommandLine
from tests.support.foundry_game import d20


def test_the_module_rescans_after_going_back_and_outlasts_a_rename_and_a_deletion(game, gm, tmp_path):
    cli = CommandLine(game.service.db)

    def natural_20():
        return game.server.create("ChatMessage", d20("mira", "ath", 20, 25), "ana")

    rolls = [natural_20()]
    gm.shows(mira=14)
    cli("backup", backup := tmp_path / "then.db")
    rolls.append(natural_20())
    gm.shows(mira=16)
    cli.apply({"type": "adjust", "id": "slip", "character": "mira", "to": 3})
    gm.shows(mira=3)

    cli("revert", backup, "--yes")

    gm.shows(mira=16)
    assert game.rolls() == rolls
    cli("rename", "strahd", "Part 2")
    cli("delete", "Part 2", "--yes")
    natural_20()
    cli("undelete", "Part 2")
    gm.shows(mira=18)
