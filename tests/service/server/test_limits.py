"""Past a limit the refusal names it, nothing is stored, and other tables play on."""

import json
import socket
import sys
import tempfile
from contextlib import contextmanager
from itertools import count

import pytest
from websockets.client import ClientProtocol
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect
from websockets.uri import parse_uri

from momentum_service.protocol.limits import (
    MAX_CARDS,
    MAX_FRAME,
    MAX_ID,
    MAX_NAME,
    MAX_NUMBER,
    MAX_TARGETS,
    MAX_TEXT,
    MAX_VALUES,
)
from momentum_service.server import limits
from tests.benchmarks import play
from tests.support.service import PATIENCE, Service, until
from tests.support.storage import adjust

_NUMBERS = count()
DESCRIBE = {"type": "character", "id": "c", "character": "mira"}
UNDO = {"type": "undo", "id": "u"}
CARDS = {"type": "query", "id": "q", "ask": "cards"}


@contextmanager
def serving(*changes):
    """The real service, with limits that are quicker to reach."""
    start = "from momentum_service.server import connection, limits", "from momentum_service.cli import main"
    with tempfile.TemporaryDirectory() as folder:
        service = Service(
            f"{folder}/momentum.db", [sys.executable, "-c", ";".join([*start, *changes, "main()"])]
        )
        service.token("neighbour")
        with service:
            yield service


@pytest.fixture(scope="module")
def service():
    with serving() as running:
        yield running


def neighbour_plays(service):
    return service.client("neighbour").send(adjust(f"n{next(_NUMBERS)}"))["type"] == "accepted"


def message(**fields):
    return {"type": "message", "source": "foundry", "message": next(play.foundry_messages(1)) | fields}


def of_size(size):
    return json.dumps(message(content="x" * (size - len(json.dumps(message(content=""))))))


def of_values(values):
    already = sum(map(json.dumps(message(more=[])).count, "[{,"))
    return message(more=[0] * (values - already + 1))


@pytest.mark.parametrize(
    ("frame", "limit", "code", "named"),
    [
        (of_size, MAX_FRAME, "too_large", "4 MB"),
        (of_values, MAX_VALUES, "too_large", "200,000 values"),
        (lambda n: adjust("x" * n), MAX_ID, "too_large", "'id'"),
        (lambda n: DESCRIBE | {"name": "x" * n}, MAX_NAME, "too_large", "'name'"),
        (lambda n: adjust("a") | {"reason": "é" * n}, MAX_TEXT, "too_large", "'reason'"),
        (lambda n: adjust("a", by=n), MAX_NUMBER, "invalid", "'by'"),
        (lambda n: UNDO | {"targets": ["first"] * n}, MAX_TARGETS, "too_large", "'targets'"),
        (lambda n: DESCRIBE | {"players": ["p"] * n}, MAX_TARGETS, "too_large", "'players'"),
        (lambda n: CARDS | {"entries": ["first"] * n}, MAX_CARDS, "too_large", "'entries'"),
    ],
    ids=["frame", "values", "id", "name", "text", "number", "targets", "players", "cards"],
)
def test_a_limit_is_exact(service, frame, limit, code, named):
    gm = service.client(f"table {next(_NUMBERS)}")
    gm.send(adjust("first"))

    past, within = gm.send(frame(limit + 1)), gm.send(frame(limit))

    assert (past["type"], past["code"]) == ("refused", code) and named in past["message"]
    assert within["type"] == "answer" or (within["type"], within["position"]) == ("accepted", 2), within


@pytest.mark.parametrize(
    "frame",
    [
        message(flags={"module": "@"}),
        {"type": "rules", "id": "r", "set": {"margin": "@"}},
        {"type": "press", "id": "p", "command": {"type": "rules", "set": {"margin": "@"}}},
        {"type": "actor", "id": "a", "source": "foundry", "actor": {"system": "@"}},
    ],
    ids=lambda frame: frame["type"],
)
def test_no_depth_of_nesting_upsets_the_service(service, frame):
    gm = service.client(f"table {next(_NUMBERS)}")

    depths = [500, *range(940, 1000), 50_000]
    replies = [gm.send(json.dumps(frame).replace('"@"', "[" * n + "]" * n)) for n in depths]

    assert replies[0].get("code") != "too_large"
    assert (replies[-1]["code"], replies[-1]["message"]) == ("too_large", "That JSON is nested too deeply.")
    assert "Traceback" not in service.output


def test_a_refusal_quotes_only_the_start_of_a_huge_field_name(service):
    refusal = service.client().send(adjust("a") | {"x" * 2**21: 1})

    assert refusal["message"] == f"There is no field '{'x' * 60}…'."


def test_a_frame_too_large_to_read_closes_its_connection_alone(service):
    gm = service.client()

    with pytest.raises(ConnectionClosed) as closed:
        gm.send("x" * (limits.CLOSING_FRAME + 1))

    assert closed.value.rcvd.code == 1009
    assert neighbour_plays(service)


def test_a_stranger_may_send_only_a_small_hello_and_no_token_reaches_the_log(service):
    token = service.token()

    padded = service.client(token=token, padding="x" * limits.HELLO_BYTES).welcome
    mistyped = service.client(token=token + "x").welcome
    with socket.create_connection(("127.0.0.1", service.port)) as garbled:
        garbled.sendall(f"GET /ws#{token} NONSENSE\r\n\r\n".encode())
        garbled.recv(1)

    assert (padded["code"], mistyped["code"]) == ("too_large", "forbidden")
    assert token not in service.output + json.dumps([padded, mistyped])


def test_a_connection_that_never_says_hello_is_told_and_closed():
    with serving("limits.HELLO_SECONDS = 0.1") as service, connect(service.address, proxy=None) as silent:
        assert "No 'hello' came" in silent.recv(PATIENCE)
        with pytest.raises(ConnectionClosed):
            silent.recv(PATIENCE)


def test_a_long_rescan_is_slowed_but_never_dropped_though_its_pongs_are_late():
    eager = (
        "from functools import partial;"
        "connection.serve = partial(connection.serve, ping_interval=0.1, ping_timeout=0.5)"
    )
    with serving("limits.BURST, limits.RATE = 100, 200", eager) as service:
        gm = service.client()

        for each in play.foundry_messages(600):
            gm.socket.send(json.dumps({"type": "message", "source": "foundry", "message": each}))
        played = neighbour_plays(service)

        assert played and [gm.reply()["position"] for _ in range(600)] == list(range(1, 601))


@pytest.mark.parametrize(
    "flood", [[adjust(f"a{n}") for n in range(12)], [of_size(12 * limits.WEIGHT)]], ids=["many", "large"]
)
def test_a_connection_past_its_rate_waits_and_no_other_does(flood):
    with serving("limits.BURST, limits.RATE = 10, 1e-6") as service:
        gm = service.client()

        for frame in [*flood, adjust("held")]:
            gm.socket.send(frame if isinstance(frame, str) else json.dumps(frame))
        let_through = [gm.reply() for _ in flood[:11]]

        assert all(neighbour_plays(service) for _ in range(3))
        assert service.client().welcome["position"] == len(let_through)


class Deaf:
    """Says hello, and then reads nothing."""

    def __init__(self, service, token):
        self.socket = socket.socket()
        self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        self.socket.connect(("127.0.0.1", service.port))
        self.protocol = ClientProtocol(parse_uri(service.address))
        self.protocol.send_request(self.protocol.connect())
        self._exchange()
        self.protocol.send_text(json.dumps({"type": "hello", "protocol": 1, "token": token}).encode())
        self._exchange()

    def _exchange(self):
        self.socket.sendall(b"".join(self.protocol.data_to_send()))
        while not self.protocol.events_received():
            self.protocol.receive_data(self.socket.recv(2**16))

    def is_cut_off(self, frame=None):
        try:
            self.protocol.send_text(json.dumps(frame).encode()) if frame else self.protocol.send_pong(b"")
            self.socket.sendall(b"".join(self.protocol.data_to_send()))
        except ConnectionError:
            self.socket.close()
            return True
        return False


def crowd(gm):
    """Makes every update large, so that the system's own buffers soon fill."""
    for number in range(60):
        gm.send(type="adjust", id=f"c{number}", character=f"{number}".ljust(MAX_ID, "x"), by=1)


def test_a_client_that_reads_no_updates_is_cut_off_and_its_table_plays_on():
    with serving("limits.BACKLOG = 2**16") as service:
        gm, attentive, deaf = service.client(), service.client(), Deaf(service, service.token())
        crowd(gm)

        for number in range(5000):
            last = gm.send(type="rules", id=f"r{number}", set={"reset": 11 + number % 2})
            if deaf.is_cut_off():
                break
        else:
            pytest.fail("It was never cut off.")

        assert len(attentive.seen()) == last["position"]


def test_a_client_that_reads_no_replies_is_cut_off_and_its_table_plays_on():
    with serving("limits.READ_SECONDS = 0.2") as service:
        gm, deaf = service.client(), Deaf(service, service.token())
        crowd(gm)

        until(lambda: any(deaf.is_cut_off({"type": "query", "id": "q", "ask": "party"}) for _ in range(20)))

        assert gm.send(adjust("after"))["type"] == "accepted"


def test_the_service_takes_more_connections_than_the_shell_allows_files():
    few = "import resource as r; r.setrlimit(r.RLIMIT_NOFILE, (40, r.getrlimit(r.RLIMIT_NOFILE)[1]))"
    with serving(few) as service:
        token = service.token()

        assert {service.client(token=token).welcome["type"] for _ in range(50)} == {"welcome"}
