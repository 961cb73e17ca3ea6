import os
import pty
import re
import socket
import subprocess
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest

from momentum_service.store.store import Store
from tests.support.command_line import CommandLine
from tests.support.dashboard import at_home, demo
from tests.support.service import Client, until


@pytest.fixture
def opened(monkeypatch):
    """The addresses that a command in this process gave the browser."""
    urls = []
    monkeypatch.setenv("BROWSER", "unused")
    monkeypatch.setattr("webbrowser.open", lambda url: urls.append(url) or True)
    return urls


@pytest.fixture
def taken():
    """A port that another program has, and on which it takes no connection."""
    with socket.socket() as other:
        other.bind(("127.0.0.1", 0))
        yield other.getsockname()[1]


def owners(db):
    return [token for token in Store.open(db).registry().tokens.values() if token.role == "owner"]


def test_the_first_run_with_no_browser_makes_a_campaign_and_says_what_next(service):
    until(lambda: "momentum link" in service.output)
    address, token = re.search(r"(ws://\S+)#(\w+)", service.output).groups()

    assert Client(address, token).welcome["campaign"] == "my-campaign"
    assert "momentum shim foundry" in service.output
    assert owners(service.db) == []
    service.restart()
    assert service.output.count("ws://") == 1


def test_run_by_a_person_it_opens_the_browser_and_leaves_the_campaign_to_the_page(db, tmp_path):
    command = [*at_home(tmp_path, BROWSER="echo opened %s"), "serve", "--db", db, "--port", "0"]
    screen, terminal = pty.openpty()
    with subprocess.Popen(command, stdin=terminal, stdout=terminal) as serving, os.fdopen(screen) as shown:
        os.close(terminal)
        try:
            link = next(line for line in shown if line.startswith("opened"))
            port, token = re.search(r":(\d+)/#token=(\w+)", link).groups()
            assert Client(f"ws://127.0.0.1:{port}/ws", token).welcome["state"]["campaigns"] == []
        finally:
            serving.terminate()


def test_starting_it_again_just_opens_the_page_and_sign_ins_do_not_pile_up(service, opened):
    for _ in range(5):
        done = CommandLine(service.db)("serve", "--port", service.port, "--browser")

    assert "already running" in done.stdout
    assert service.client(token=opened[-1].partition("#token=")[2]).welcome["role"] == "owner"
    assert (len(opened), len(owners(service.db))) == (5, 3)


def test_starting_it_again_after_its_database_was_deleted_says_how_to_stop_it(service, opened):
    service.client()  # by its welcome the service has finished starting, and needs the file no more
    Path(service.db).unlink()

    said = CommandLine(service.db).refusal("serve", "--port", service.port, "--browser")

    assert ("was deleted" in said, "To stop it" in said, opened) == (True, True, [])


def test_a_service_on_another_database_is_not_opened(service, opened, tmp_path):
    other = CommandLine(str(tmp_path / "other.db"))

    assert "another database" in other.refusal("serve", "--port", service.port, "--browser")
    assert "is in use" in CommandLine(service.db).refusal("serve", "--port", service.port)
    assert (opened, owners(other.db)) == ([], [])


def test_an_address_that_cannot_be_used_gets_a_sentence(db, taken):
    cli = CommandLine(db)

    assert cli.refusal("serve", "--port", taken) == f"Port {taken} is in use; choose another with --port."
    assert "must be an address" in cli.refusal("serve", "--public-url", "momentum.example.org")


def test_link_signs_in_through_the_public_address(db):
    link = CommandLine(db)("link", "--public-url", "https://example.org/momentum").stdout.strip()

    assert link.startswith("https://example.org/momentum/#token=")
    assert Store.open(db).token(link.partition("=")[2]).role == "owner"


def test_the_launcher_starts_it_with_no_terminal_at_all(db, tmp_path):
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    made = [*at_home(tmp_path), "launcher", "--at-login", "--db", Path(db).name, "--port", str(port)]
    subprocess.run(made, check=True, cwd=Path(db).parent, stdout=subprocess.DEVNULL)
    entry = tmp_path / "config/autostart/momentum-bridge.desktop"
    line = entry.read_text().partition("Exec=")[2].strip()

    def is_up():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with subprocess.Popen(at_home(tmp_path, ["sh", "-c", f"exec {line} <&- >&- 2>&-"]), cwd="/") as launched:
        try:
            until(is_up)
            token = Store.open(db).issue_token("strahd", "gm")
            assert Client(f"ws://127.0.0.1:{port}/ws", token).welcome["campaign"] == "strahd"
            assert list(Store.open(db).registry().campaigns) == ["strahd"]  # and no unseen first one
        finally:
            launched.terminate()
    subprocess.run([*at_home(tmp_path), "launcher", "--remove", "--db", db], check=True, capture_output=True)
    assert list(tmp_path.rglob("*.desktop")) == []


@pytest.fixture
def pages(monkeypatch):
    """What a browser that can read no file, such as a snap's, got from the addresses that it was given."""

    def browse(url):
        assert url.startswith("http://127.0.0.1:")
        with build_opener(ProxyHandler({})).open(url) as response:
            read.append(response.read().decode())
        return True

    read = []
    monkeypatch.setenv("BROWSER", "unused")
    monkeypatch.setattr("webbrowser.open", browse)
    return read


def test_a_launcher_that_fails_says_why_in_the_browser(db, taken, pages):
    CommandLine(db).refusal("launch", "--port", taken)

    assert f"Port {taken} is in use" in until(lambda: pages)[0]


def test_a_launcher_that_meets_a_fault_of_ours_names_the_log_file(db, pages, monkeypatch):
    monkeypatch.setattr("momentum_service.cli.launcher.start", lambda *_, **__: 1 / 0)

    with pytest.raises(ZeroDivisionError):
        CommandLine(db)("launch", "--port", 0)

    assert "momentum.log" in until(lambda: pages)[0]
    assert "ZeroDivisionError" in Path(db).with_name("momentum.log").read_text()


def test_the_demo_is_labelled_and_thrown_away(tmp_path, db):
    with demo(tmp_path, "--db", db) as link:
        port, token = re.search(r":(\d+)/#token=(\w+)", link).groups()
        set_up = Client(f"ws://127.0.0.1:{port}/ws", token)
        assert set_up.welcome["state"]["campaigns"] == ["Harrowgate (simulated)", "Ironlands (simulated)"]
        assert set_up.send(type="set_shortcut", id="s", shortcut="login", on=True)["code"] == "forbidden"

    assert list(tmp_path.iterdir()) == []
