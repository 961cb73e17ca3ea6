"""What is not ours to write to is refused in a sentence, and left exactly as it was."""

import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest
import typer
from eventsourcing.persistence import StoredEvent

from momentum_service import cli
from momentum_service.protocol.events import FORMAT
from momentum_service.store.databases.address import file_of, shown
from momentum_service.store.errors import Foreign, NewerFormat
from momentum_service.store.registry import STREAM
from momentum_service.store.store import Store
from tests.support.postgres import free_port, run_sql
from tests.support.storage import adjust, record, tamper

GROUP = typer.main.get_command(cli.app)
VERBS = {
    name: GROUP.get_command(None, name)
    for name in GROUP.list_commands(None)
    if any(parameter.name == "db" for parameter in GROUP.get_command(None, name).params)
    # None opens it but `launch`, through `serve`.
    and name not in ("demo", "odds", "launcher", "launch", "backups", "explain")
}


@pytest.fixture
def refusal(monkeypatch, capsys, home):
    """Runs a verb that has to fail, with `strahd` (also an empty file) for every argument that it needs."""
    (home / "strahd").touch()
    monkeypatch.chdir(home)

    def run(verb, db):
        parameters = VERBS[verb].params
        needed = sum(abs(p.nargs) for p in parameters if p.required and p.param_type_name == "argument")
        port = ["--port", str(free_port())] if any(p.name == "port" for p in parameters) else []
        more = {"amend": ["--dc", "10"], "whatif": ["--set", "margin=3"]}.get(verb, [])
        monkeypatch.setattr(sys, "argv", ["momentum", verb, *["strahd"] * needed, *more, *port, "--db", db])
        with pytest.raises(SystemExit) as ended:
            cli.main()
        said = " ".join("".join(capsys.readouterr()).split())
        assert ended.value.code == 1, (verb, said)
        return said

    return run


def contents(db):
    if path := file_of(db):
        return {file.name: file.read_bytes() for file in path.parent.iterdir()}
    return run_sql(db, "SELECT xmin::text, proname FROM pg_proc WHERE proname LIKE 'es\\_%'"), tamper(
        db, "SELECT * FROM {events}"
    )


def write_as_newer_release(db, *rows):
    with closing(Store.open(db)) as store:
        record(store, [adjust("old")])
        for stream, position, format in rows:
            store.recorder.insert_events([StoredEvent(stream, position, "New", b'{"format": %d}' % format)])


def test_every_verb_refuses_a_newer_releases_database(db, refusal):
    write_as_newer_release(db, ("another", 1, FORMAT + 1))
    before = contents(db)

    said = {verb: refusal(verb, db) for verb in VERBS}

    assert {"serve", "apply", "import", "token", "status", "verify", "restore", "backup"} <= set(said)
    assert {verb: words for verb, words in said.items() if "newer Momentum Bridge" not in words} == {}
    assert contents(db) == before


def test_a_newer_registry_is_noticed_behind_an_old_processs_last_write(db):
    write_as_newer_release(db, (STREAM, 2, FORMAT + 1), ("strahd", 2, FORMAT))

    with pytest.raises(NewerFormat):
        Store.open(db)


def test_a_newer_releases_backup_keeps_even_its_journal_mode(tmp_path):
    db = str(tmp_path / "backup.db")
    write_as_newer_release(db, ("strahd", 2, FORMAT + 1))
    tamper(db, "PRAGMA journal_mode=DELETE")
    before = contents(db)

    with pytest.raises(NewerFormat):
        Store.open(db)

    assert contents(db) == before


def test_a_running_store_does_not_write_after_a_newer_releases_entry(db):
    with closing(Store.open(db)) as running:
        write_as_newer_release(db, ("strahd", 2, FORMAT + 1))

        with pytest.raises(NewerFormat):
            record(running, [adjust("after")])


def test_a_damaged_last_entry_does_not_keep_verify_out(db, momentum):
    write_as_newer_release(db)
    tamper(db, "UPDATE {events} SET state = 'torn' WHERE originator_id = 'strahd'")

    assert "Entry 1 is damaged" in momentum("verify", "strahd", check=False).stdout


@pytest.mark.parametrize(
    "script",
    [
        "CREATE TABLE recipes (name)",
        "PRAGMA journal_mode=WAL; CREATE TABLE recipes (name)",
        "CREATE TABLE stored_events (name)",
        "CREATE TABLE stored_events (originator_id, originator_version, topic, state);"
        "INSERT INTO stored_events VALUES ('fido', 1, 'dogs:Dog.Registered', '{}')",
    ],
    ids=["plain", "write-ahead", "same table name", "another eventsourcing application"],
)
def test_another_programs_database_is_left_alone(tmp_path, refusal, script):
    db = str(tmp_path / "theirs.db")
    with closing(sqlite3.connect(db)) as theirs:
        theirs.executescript(script)
    before = contents(db)

    assert refusal("token", db) == "This database belongs to another program; choose another with --db."
    assert contents(db) == before


def test_postgresql_is_shared_with_other_tables_but_not_under_our_name(cluster):
    shared, taken = cluster.database(), cluster.database()
    run_sql(shared, "CREATE TABLE recipes (name text)")
    run_sql(taken, "CREATE TABLE momentum_events (name text)")

    with closing(Store.open(shared)) as store:
        assert record(store, [adjust("a")])[0].position == 1
    with pytest.raises(Foreign):
        Store.open(taken)
    assert contents(taken) == ([], [])


@pytest.mark.parametrize(
    "text", [b"Session notes\n" * 50, b"{}", b"PK\3\4", b"SQLite format 3\0 and no more"]
)
def test_a_file_that_is_no_database_is_left_alone(tmp_path, refusal, text):
    db = str(tmp_path / "notes")
    Path(db).write_bytes(text)

    assert refusal("serve", db) == f"The database {db} cannot be opened: file is not a database."
    assert contents(db) == {"notes": text}


def test_a_folder_is_no_database(tmp_path, refusal):
    assert refusal("token", str(tmp_path)).startswith(f"The database {tmp_path} cannot be opened")


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("postgresql://gm:hunter2@{here}/postgres", "password authentication failed"),
        ("postgres://{here}/postgres?user=gm&password=hunter2", "password authentication failed"),
        ("postgresql://gm:hunter2@{here}/postgres?sslmode=require", "does not support SSL"),
        ("postgresql://gm:hunter2@{nowhere}/postgres", "Connection refused"),
        ("postgresql://gm:hunter2@{here}/postgres?slsmode=require", "cannot be read"),
        ("postgresql://gm:x@hunter2@{here}/postgres", "%40"),
        ("postgresql://gm:1/hunter2@{here}/postgres", "%2F"),
        ("postgresql://gm:%hunter2@{here}/postgres", "%25"),
        ("postgresql+psycopg://gm:hunter2@{here}/postgres", "starts with postgresql://"),
        ("host=127.0.0.1 password=hunter2", "starts with postgresql://"),
    ],
)
def test_a_bad_url_gets_its_cause_and_never_its_password(cluster, refusal, url, cause):
    url = url.format(here=f"127.0.0.1:{cluster.port}", nowhere=f"127.0.0.1:{free_port()}")

    said = refusal("token", url)

    assert cause in said
    assert "hunter2" not in said + refusal("doctor", url)
    assert [path.name for path in Path().iterdir()] == ["strahd"]


@pytest.mark.parametrize(
    ("db", "name"),
    [
        ("postgresql://gm:hunter2@db.example:5432/momentum?sslmode=require", "db.example:5432/momentum"),
        ("postgresql://db.example/momentum?password=hunter2", "db.example/momentum"),
        ("postgresql://gm:hun?ter2@db.example/momentum", "…"),
        ("postgresql://db.example/momentum?password=hun@ter2", "…"),
    ],
)
def test_a_url_is_shown_without_its_secrets(db, name):
    assert shown(db) == f"postgresql://{name}"


def test_without_the_extra_a_url_gets_one_sentence(monkeypatch, refusal):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    monkeypatch.delitem(sys.modules, "momentum_service.store.databases.postgres", raising=False)
    monkeypatch.delattr("momentum_service.store.databases.postgres", raising=False)

    said = refusal("token", f"postgresql://127.0.0.1:{free_port()}/momentum")

    assert said == 'PostgreSQL needs an extra: install Momentum Bridge again as "momentum-bridge[postgres]".'
