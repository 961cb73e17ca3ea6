import pytest

from tests.support.command_line import GRAPPLE, CommandLine


@pytest.fixture
def cli(db):
    """The command line, on a database with the campaign `strahd`."""
    command_line = CommandLine(db)
    command_line.apply(*GRAPPLE)
    return command_line
