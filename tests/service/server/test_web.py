import gzip
import socket
from contextlib import closing
from http.client import HTTPConnection

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from momentum_service.views.chart import plotly_js
from tests.support.dashboard import at_home
from tests.support.service import Service

PUBLIC = "momentum.example.org"


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    with Service(str(home / "m.db"), at_home(home, MOMENTUM_PUBLIC_URL=f"https://{PUBLIC}")) as running:
        yield running


def get(service, path, **headers):
    with closing(HTTPConnection("127.0.0.1", service.port)) as http:
        http.request("GET", path, headers={name.replace("_", "-"): value for name, value in headers.items()})
        response = http.getresponse()
        return response, response.read()


def hello(service, role, host, origin):
    """Dials the service itself, under the name that a proxy or a browser would have sent."""
    token = service.token("strahd" if role != "owner" else "", role)
    dialled = socket.create_connection(("127.0.0.1", service.port))
    with connect(f"ws://{host}/ws", sock=dialled, origin=origin, proxy=None) as link:
        link.send(f'{{"type": "hello", "protocol": 1, "token": "{token}"}}')
        return link.recv().split('"')[3]


def test_the_page_comes_under_a_strict_policy(service):
    response, body = get(service, "/")

    policy = dict(part.split(" ", 1) for part in response.getheader("Content-Security-Policy").split("; "))
    assert b"Momentum Bridge" in body
    assert (policy["default-src"], policy["frame-ancestors"]) == ("'none'", "'none'")
    assert (policy["script-src"], policy["connect-src"]) == ("'self'", "'self'")
    assert "unsafe" not in str(policy)
    assert response.getheader("Access-Control-Allow-Origin") is None


def test_plotly_is_the_python_packages_own_and_is_sent_once(service):
    response, body = get(service, "/plotly.min.js", Accept_Encoding="gzip")
    again, nothing = get(service, "/plotly.min.js", If_None_Match=response.getheader("ETag"))

    assert gzip.decompress(body) == plotly_js().read_bytes()
    assert (again.status, nothing) == (304, b"")


@pytest.mark.parametrize(
    "path",
    ["/dashboard/../package.json", "/dashboard/%2e%2e/__init__.py", "/dashboard/", "/foundry/module.json"],
)
def test_nothing_but_the_dashboards_files_is_served(service, path):
    assert get(service, path)[0].status == 404


@pytest.mark.parametrize("host", ["localhost:1", "192.168.1.20:8765", "[::1]:8765", PUBLIC, PUBLIC.upper()])
def test_it_answers_to_addresses_and_its_own_names(service, host):
    assert get(service, "/", Host=host)[0].status == 200


@pytest.mark.parametrize(
    "host", ["other.example", "127.0.0.1.other.example", "other.example@localhost", "localhost/x", "[", ""]
)
def test_any_other_name_gets_a_sentence(service, host):
    response, body = get(service, "/", Host=host)

    assert (response.status, b"--public-url" in body) == (403, True)


@pytest.mark.parametrize(
    ("host", "origin", "owner"),
    [
        ("127.0.0.1:8765", None, "welcome"),
        ("127.0.0.1:8765", "http://127.0.0.1:8765", "welcome"),
        (PUBLIC, f"https://{PUBLIC}", "welcome"),
        ("127.0.0.1:8765", "http://127.0.0.1:30000", "refused"),  # Foundry
        ("127.0.0.1:8765", "chrome-extension://abcdef", "refused"),
        ("127.0.0.1:8765", "null", "refused"),
        ("vtt.example.org", "https://vtt.example.org", "refused"),  # Foundry, behind the same TLS proxy
    ],
)
def test_a_pairing_string_works_from_anywhere_and_the_owners_token_from_the_dashboard(
    service, host, origin, owner
):
    assert hello(service, "gm", host, origin) == "welcome"
    assert hello(service, "owner", host, origin) == owner


def test_a_page_under_a_rebound_name_gets_no_socket(service):
    with pytest.raises(InvalidStatus, match="403"):
        hello(service, "gm", "other.example:8765", "http://other.example:8765")
