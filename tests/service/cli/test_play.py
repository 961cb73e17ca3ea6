"""`apply` and `import`, as a person runs them."""

import json
import subprocess
from functools import partial

import pytest

from tests.benchmarks import play
from tests.support.foundry_chat import MIRA, WOLF, check
from tests.support.service import MOMENTUM, json_lines, read_lines, run_momentum

ROLLS = list(play.rolls(3))


@pytest.fixture
def momentum(db):
    """In place of the forked command, a new Python with pipes for its standard streams."""
    return partial(run_momentum, db)


def positions(done):
    return [reply.get("position") for reply in read_lines(done.stdout)]


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r", "\n \n\n"])
def test_a_file_with_a_byte_order_mark_and_any_line_ends_reads_as_clean(momentum, tmp_path, newline):
    file = tmp_path / "commands.jsonl"
    file.write_bytes(newline.join(map(json.dumps, ROLLS)).encode("utf-8-sig"))
    assert positions(momentum("apply", "strahd", file)) == [1, 2, 3]


def test_apply_goes_on_after_a_refusal_and_exits_1(momentum):
    lines = f'{json.dumps(ROLLS[0])}\n{{"type": \n"{"x" * 5 * 2**20}"\n{json.dumps(ROLLS[1])}'

    done = momentum("apply", "strahd", "-", input=lines, check=False)

    assert [reply.get("code") for reply in read_lines(done.stdout)] == [None, "invalid", "too_large", None]
    assert read_lines(done.stdout)[1]["message"].startswith("Line 2: That is not valid JSON")
    assert (positions(done)[-1], done.returncode) == (2, 1)


def test_utf_16_is_named(momentum, tmp_path):
    file = tmp_path / "commands.jsonl"
    file.write_text(json_lines(ROLLS), encoding="utf-16")
    assert "UTF-16" in momentum("apply", "strahd", file, check=False).stderr


def test_a_script_gets_each_reply_before_it_sends_the_next(db):
    command = [*MOMENTUM, "apply", "strahd", "-", "--db", db]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as process:
        for roll in ROLLS:
            process.stdin.write(json_lines([roll]).encode())
            assert json.loads(process.stdout.readline())["id"] == roll["id"]


def test_an_import_sums_up_and_a_second_adds_nothing(momentum, tmp_path):
    chat = tmp_path / "chat.jsonl"
    talk = {"_id": "talk000000000000", "content": "Hello"}
    chat.write_text(json_lines([*play.foundry_messages(5), talk]) + "{broken\n")

    first, second = (momentum("import", "strahd", chat).stdout for _ in range(2))

    assert {"Counted: 5 rolls", "Ignored: 1", "Unreadable: 1"} <= set(first.splitlines())
    assert "Mira" in first
    assert {"Counted: 0 rolls", "Already in the log: 5"} <= set(second.splitlines())


def test_an_import_older_than_the_log_says_so(momentum, tmp_path):
    chat = tmp_path / "chat.jsonl"
    chat.write_text(json_lines(play.foundry_messages(2)))
    momentum("apply", "strahd", "-", input=json_lines(ROLLS))
    assert "Older than the log's newest: 2" in momentum("import", "strahd", chat).stdout


@pytest.mark.parametrize(
    ("arguments", "sentence"),
    [
        (("apply", "strahd", "missing.jsonl"), "There is no file at missing.jsonl.\n"),
        (("import", "strahd", "missing.jsonl"), "There is no file or folder at missing.jsonl.\n"),
        (("apply", "strahd", "."), ". cannot be used: Is a directory.\n"),
        (
            ("token", "a/b\x1b"),
            "'a/b\\x1b' cannot name a campaign: use up to 80 letters, digits, spaces and dashes.\n",
        ),
    ],
)
def test_a_slip_gets_one_sentence(momentum, arguments, sentence):
    done = momentum(*arguments, check=False)
    assert (done.returncode, done.stdout, done.stderr) == (1, "", sentence)


def test_a_reply_stays_one_line_that_a_terminal_only_shows(momentum):
    name = "Zoë\u2028\x85\x9b31m"
    command = {"type": "character", "id": "c", "character": "zoe", "name": name}

    (line,) = momentum("apply", "strahd", "-", input=json_lines([command])).stdout.splitlines()

    assert line.isprintable()
    assert read_lines(line)[0]["characters"][0]["name"] == name


def test_actors_that_come_late_or_from_another_world_get_a_warning(momentum, tmp_path):
    chat, actors, others = (tmp_path / name for name in ("chat.jsonl", "actors.jsonl", "others.jsonl"))
    chat.write_text(json_lines([check(1), check(2, actor="wolf", alias="Wolf")]))
    actors.write_text(json_lines([MIRA, WOLF]))
    others.write_text(json_lines([MIRA | {"_id": "stranger"}]))

    assert "first undo any import of this file" in momentum("import", "first", chat).stderr
    assert "tracked from before: Wolf." in momentum("import", "first", chat, "--actors", actors).stderr
    assert "None of these actors" in momentum("import", "wrong", chat, "--actors", others).stderr
    for _ in range(2):
        assert "Warning" not in momentum("import", "right", chat, "--actors", actors).stderr
