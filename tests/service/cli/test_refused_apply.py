"""`apply` makes a database and a campaign only for a file that has something for them."""

import pytest

from tests.support.command_line import CommandLine
from tests.support.service import json_lines, read_lines
from tests.support.storage import adjust


@pytest.mark.parametrize("content", ["{}".encode("utf-16"), b"Dear diary\n", b'{"type": "rol"}\n\n[]'])
def test_a_refused_file_makes_nothing(db, tmp_path, content):
    (file := tmp_path / "commands").write_bytes(content)

    assert CommandLine(db)("apply", "strahd", file, check=False).returncode == 1
    assert list(tmp_path.iterdir()) == [file]


def test_a_good_line_after_a_refused_one_counts(db):
    cli = CommandLine(db)

    done = cli("apply", "strahd", "-", input="Dear diary\n" + json_lines([adjust("a")]), check=False)

    assert [reply["type"] for reply in read_lines(done.stdout)] == ["refused", "accepted"]
    assert cli.scores() == {"mira": 13}
