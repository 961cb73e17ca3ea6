import csv
import io
import json
import sqlite3
from contextlib import closing

import pytest

from momentum_service.protocol.limits import MAX_FRAME
from momentum_service.store.rows.chain import link
from tests.support.command_line import GRAPPLE, CommandLine
from tests.support.postgres import Cluster


@pytest.fixture
def cli(db):
    cli = CommandLine(db)
    undo = {"type": "undo", "id": "u", "targets": ["hit"], "reason": "déjà vu\u2028"}
    ended = cli.apply(*GRAPPLE, undo, {"type": "end_session", "id": "end"})[-1]
    cli.head, cli.noted = ended["head"], ended["summary"].partition(" · head ")[2]
    return cli


def tamper(db, script):
    with closing(sqlite3.connect(db)) as connection:
        (table,) = connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchone()
        row = "originator_id = 'strahd' AND originator_version"
        connection.executescript(script.format(table=table, row=row))


def rehashed(lines, number, **event):
    """With one event changed, and every hash worked out again."""
    entries, previous = [json.loads(line) for line in lines], ""
    entries[number - 1]["event"] |= event
    for entry in entries:
        previous = entry["hash"] = link(
            previous, {k: v for k, v in entry.items() if k not in ("hash", "last")}
        )
    return [json.dumps(entry) + "\n" for entry in entries]


def test_a_restored_campaign_has_the_same_log_and_hashes_and_plays_on(cli, tmp_path):
    cli("export", "strahd", "-o", tmp_path / "strahd.jsonl")
    other = CommandLine(str(tmp_path / "other.db"))

    told = other("restore", "strahd", tmp_path / "strahd.jsonl").stdout

    assert told.startswith(f"Restored 6 entries.\nHead: {cli.head}\n")
    assert other.log() == cli.log()
    assert other("export", "strahd").stdout == cli("export", "strahd").stdout
    again, new = other.apply(GRAPPLE[1], GRAPPLE[1] | {"id": "new"})
    assert (again["duplicate"], new["position"]) == (True, 7)
    assert "That head is entry 6" in other("verify", "strahd", "--head", cli.head).stdout


def test_a_campaign_moves_to_postgresql_and_back(cli):
    exported = cli("export", "strahd").stdout
    with Cluster() as cluster:
        hosted = CommandLine(cluster.database())

        hosted("restore", "strahd", "-", input=exported)

        assert cli.head in hosted("verify", "strahd").stdout
        assert hosted("export", "strahd").stdout == exported


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: "\n" + text.replace("\n", " \n\n"),
        lambda text: text.rstrip(),
        lambda text: "".join(json.dumps(json.loads(x), sort_keys=True) + "\n" for x in text.splitlines()),
    ],
)
def test_an_export_as_people_save_it_restores_the_same(cli, saved):
    assert cli.head in cli("restore", "copy", "-", input=saved(cli("export", "strahd").stdout)).stdout


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda x: [*x[:3], x[3].replace('"die":20', '"die":19'), *x[4:]], "Line 4: Entry 4 was changed"),
        (lambda x: ["\n", *x[:2], *x[3:]], "Line 4: Entry 3 was removed or moved"),
        (lambda x: [x[0], x[2], x[1], *x[3:]], "Line 2: Entry 2 was removed or moved"),
        (lambda x: [*x, *x], "Line 7: Entry 7 was removed or moved"),
        (lambda x: x[:5], "Line 5: The file stops here"),
        (lambda x: [*x[:5], x[5][:40]], "Line 6: It is not a whole entry"),
        (lambda x: [x[0], "[1]\n", *x[1:]], "Line 2: It is not a whole entry"),
        (lambda x: [x[0], '{"hash":' + "[" * 100_000 + "\n"], "Line 2: It is not a whole entry"),
        (lambda x: [json.dumps(GRAPPLE[0])], "Line 1: It is not a whole entry"),
        (lambda x: [x[0], "x" * (MAX_FRAME + 1)], "Line 2: It is longer than the limit of 4 MB"),
        (lambda x: ["\n"], "the file holds no entries"),
        (lambda x: rehashed(x, 2, type="Unheard"), "Line 2: It is no entry"),
        (lambda x: rehashed(x, 2, type=["RollMade"]), "Line 2: It is no entry"),
        (lambda x: rehashed(x, 2, die="high"), "Line 2: It is no entry"),
        (lambda x: rehashed(x, 5, targets=["gone"]), "Line 5: It does not fit"),
        (lambda x: rehashed(x, 5, targets=["u"]), "Line 5: It does not fit"),
        (lambda x: rehashed(x, 2, answers="grab", replay="grab"), "Line 2: It does not fit"),
        (lambda x: rehashed(x, 2, answers="gone"), "Line 2: It does not fit"),
        (lambda x: rehashed(x, 5, type="RulesChanged", set={"margin": "x"}), "Line 5: It does not fit"),
        (lambda x: rehashed([x[0].replace('"format":3', '"format":99'), *x[1:]], 1), "Line 1: A newer"),
    ],
)
def test_a_damaged_export_restores_nothing_and_names_the_line(cli, damage, cause):
    lines = cli("export", "strahd").stdout.splitlines(keepends=True)

    assert cause in cli.refusal("restore", "copy", "-", input="".join(damage(lines)))
    assert "There is no campaign 'copy'" in cli.refusal("status", "copy")


def test_restore_fills_an_empty_campaign_and_never_one_with_entries(cli):
    exported = cli("export", "strahd").stdout
    cli("token", "copy")

    cli("restore", "copy", "-", input=exported)

    assert "already has entries" in cli.refusal("restore", "copy", "-", input=exported)
    assert cli.log(campaign="copy") == cli.log()


def test_the_spreadsheet_has_numbers_as_numbers_and_formulas_as_text(cli):
    cli.apply(
        {"type": "character", "id": "@x", "character": "mira", "name": "=SUM(A1)"},
        {**GRAPPLE[1], "id": "+x", "die": 1, "total": -2, "label": ' -1,"2"\n'},
    )

    text = cli("export", "strahd", "--format", "csv").stdout

    assert text.startswith("\ufeff")
    rows = list(csv.DictReader(io.StringIO(text[1:])))
    assert [row["position"] for row in rows] == list("12345678")
    assert (rows[3]["undone"], rows[3]["then_after"], rows[3]["after"]) == ("yes", "14", "")
    assert (rows[7]["character"], rows[7]["id"], rows[6]["id"]) == ("'=SUM(A1)", "'+x", "'@x")
    assert (rows[7]["total"], rows[7]["what"]) == ("-2", '\'-1,"2"\\n check -2 (d20: 1)')


def test_a_file_name_chooses_the_format(cli, tmp_path):
    cli("export", "strahd", "-o", tmp_path / "Log.CSV", "--players")

    assert (tmp_path / "Log.CSV").read_text("utf-8-sig").startswith('"session","time"')


def test_an_export_that_cannot_be_made_leaves_the_file_alone(cli, db, tmp_path):
    kept = tmp_path / "kept.jsonl"
    kept.write_text("last week's")

    assert "give players CSV or HTML" in cli.refusal("export", "strahd", "-o", kept, "--players")
    assert "There is no campaign" in cli.refusal("export", "other", "-o", kept)
    assert "one of the endings" in cli.refusal("export", "strahd", "-o", tmp_path / "log.xlsx")
    assert "the database itself" in cli.refusal("export", "strahd", "-o", db, "--format", "csv")
    assert "No such file" in cli.refusal("export", "strahd", "-o", tmp_path / "no" / "log.csv")
    assert (kept.read_text(), len(cli.log())) == ("last week's", 6)


SWAP = """
    UPDATE {table} SET originator_version = 99 WHERE {row} = 2;
    UPDATE {table} SET originator_version = 2 WHERE {row} = 3;
    UPDATE {table} SET originator_version = 3 WHERE {row} = 99;
"""


@pytest.mark.parametrize(
    ("script", "told"),
    [
        ("UPDATE {table} SET state = replace(state, ':25,', ':26,') WHERE {row} = 4", "Entry 4 was changed"),
        ("UPDATE {table} SET state = x'ff00' WHERE {row} = 3", "Entry 3 is damaged"),
        ("UPDATE {table} SET state = 7 WHERE {row} = 3", "Entry 3 is damaged"),
        ("UPDATE {table} SET topic = 'RollReplayed' WHERE {row} = 2", "Entry 2 was changed"),
        ("UPDATE {table} SET originator_version = 9 WHERE {row} = 6", "Entry 6 was moved"),
        ("DELETE FROM {table} WHERE {row} IN (3, 5)", "Entry 3 was removed"),
        (SWAP, "Entry 2 was removed or moved"),
    ],
)
def test_verify_names_the_first_bad_entry(cli, db, script, told):
    assert cli("verify", "strahd").stdout == f"The chain is whole: 6 entries.\nHead: {cli.head}\n"
    tamper(db, script)

    done = cli("verify", "strahd", check=False)

    assert (done.returncode, done.stdout[: len(told)]) == (1, told)


def test_a_tampered_log_makes_no_export_that_would_fail_when_it_is_needed(cli, db):
    tamper(db, "UPDATE {table} SET state = CAST(replace(state, ':25,', ':26,') AS BLOB) WHERE {row} = 4")

    assert "Entry 4 was changed" in cli.refusal("export", "strahd")


def test_only_a_noted_head_shows_a_cut_tail(cli, db):
    assert "That head is entry 6" in cli("verify", "strahd", "--head", cli.noted.upper()).stdout
    tamper(db, "DELETE FROM {table} WHERE {row} > 4")

    assert cli("verify", "strahd").stdout.startswith("The chain is whole: 4 entries.")
    done = cli("verify", "strahd", "--head", cli.head, check=False)
    assert (done.returncode, "entries from 5 on were cut off" in done.stdout) == (1, True)


def test_verify_refuses_what_it_cannot_check(cli):
    assert "There is no campaign 'other'" in cli.refusal("verify", "other")
    assert "A 'head' is a hash" in cli.refusal("verify", "strahd", "--head", "")
    assert "A 'head' is a hash" in cli.refusal("verify", "strahd", "--head", cli.head[:4])
