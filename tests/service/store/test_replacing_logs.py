"""Going back and erasing, which write rows of their own, on both kinds of database."""

from tests.support.command_line import GRAPPLE, CommandLine
from tests.support.storage import adjust, tamper


def test_a_campaign_goes_back_and_is_erased_with_the_log_that_it_replaced(db, tmp_path, home):
    cli = CommandLine(db)
    cli.apply(*GRAPPLE)
    cli("backup", backup := tmp_path / "then.db")
    cli.apply(adjust("later"))
    stored = "SELECT count(*) FROM {events} WHERE length(state) > 0 AND originator_id <> '~registry'"

    cli("revert", backup, "--yes")

    assert ("4 entries" in cli("verify", "strahd").stdout, tamper(db, stored)) == (True, [(5 + 1 + 4,)])
    cli("delete", "strahd", "--yes")
    cli("erase", "strahd", "--yes")
    assert tamper(db, stored) == [(0,)]
    assert cli.apply(adjust("first"))[0]["position"] == 1
