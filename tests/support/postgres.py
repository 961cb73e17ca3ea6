"""A throwaway PostgreSQL cluster on a loopback port of its own."""

import itertools
import os
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path
from urllib.parse import quote

import psycopg
import pytest

PASSWORD = "s3cr@t/word"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def certify(key, certificate, name):
    """Writes a self-signed certificate for a name such as `IP:127.0.0.1`."""
    request = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test -addext"
    arguments = [f"subjectAltName={name}", "-keyout", key, "-out", certificate]
    subprocess.run([*request.split(), *arguments], check=True, capture_output=True)


def _program(name):
    # Debian keeps the server's programs off the PATH.
    found = shutil.which(name) or max(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"), default=None)
    assert found, f"These tests need PostgreSQL's {name}."
    return found


class Cluster:
    """Runs for the length of a `with` block, after which its files are deleted."""

    def __init__(self):
        self.port = free_port()
        self.folder = Path(tempfile.mkdtemp(prefix="momentum-postgres-"))
        self._user = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root
        self._numbers = itertools.count(1)

    def __enter__(self):
        (self.folder / "password").write_text(PASSWORD)
        self.chown(self.folder, self.folder / "password")
        self._run(
            "initdb", "--no-sync", "--no-locale", "-EUTF8", "-Ugm", "-Ascram-sha-256", "--pwfile=password"
        )
        with (self.folder / "data/postgresql.conf").open("a") as settings:
            settings.write(f"port={self.port}\nlisten_addresses='127.0.0.1'\nunix_socket_directories=''\n")
        self.start()
        return self

    def __exit__(self, *_):
        if (self.folder / "data/postmaster.pid").exists():
            self.stop("immediate")
        shutil.rmtree(self.folder)

    def chown(self, *paths):
        """Makes these paths belong to the user that the server runs as."""
        for path in paths if self._user else ():
            shutil.chown(path, self._user)

    def start(self):
        self._run("pg_ctl", "start", "--wait", "--log=log")

    def stop(self, mode="fast"):
        """Returns once the server has stopped. The mode `immediate` stops it as a crash would."""
        self._run("pg_ctl", "stop", "--wait", f"--mode={mode}")

    def url(self, database="postgres", password=PASSWORD, user="gm"):
        return f"postgresql://{user}:{quote(password, safe='')}@127.0.0.1:{self.port}/{database}"

    def database(self):
        """Makes an empty database, and returns its URL."""
        name = f"tables{next(self._numbers)}"
        run_sql(self.url(), f"CREATE DATABASE {name}")
        return self.url(name)

    def _run(self, program, *arguments):
        done = subprocess.run(
            [_program(program), *arguments, "--pgdata", self.folder / "data"],
            cwd=self.folder,
            user=self._user,
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stdout + done.stderr


@pytest.fixture(scope="session")
def cluster():
    with Cluster() as running:
        yield running


@pytest.fixture(params=["sqlite", "postgresql"])
def db(request, tmp_path):
    """In place of the usual `db`, it runs a test on both databases."""
    if request.param == "sqlite":
        return str(tmp_path / "momentum.db")
    return request.getfixturevalue("cluster").database()


def run_sql(url, statement, *values):
    """Runs and commits one statement. Returns its rows, or None if it is not a query."""
    with psycopg.connect(url, autocommit=True) as connection:
        cursor = connection.execute(statement, values or None)
        return cursor.fetchall() if cursor.description else None
