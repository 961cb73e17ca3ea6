"""A paired game plays on while its campaign is renamed, restored and deleted under it."""

from tests.support.command_line import CommandLine
from tests.support.roll20_table import sheet_roll

CHECK = sheet_roll("simple", "Arcana", "Mira")


def test_the_extension_rescans_after_going_back_and_outlasts_a_rename_and_a_deletion(
    service, gm, ann, tmp_path
):
    cli = CommandLine(service.db)
    gm.send(CHECK, 20)
    gm.sees(Mira=14)
    cli("backup", backup := tmp_path / "then.db")
    gm.send(CHECK, 20)
    gm.sees(Mira=16)
    (mira,) = cli.scores()
    cli.apply({"type": "adjust", "id": "slip", "character": mira, "to": 3})
    gm.sees(Mira=3)

    cli("revert", backup, "--yes")

    gm.sees(Mira=16)
    cli("rename", "strahd", "Part 2")
    cli("delete", "Part 2", "--yes")
    gm.sees_light("refused")
    gm.send(CHECK, 20)
    cli("undelete", "Part 2")
    gm.sees(Mira=18)
    ann.sees_line("Mira: 16 → 18")
    assert [line for line in ann.momentum_lines if "→" in line] == [
        f"Mira: {before} → {before + 2} · natural 20" for before in (12, 14, 16)
    ]
