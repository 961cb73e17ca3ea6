import gzip
import io
import json
import socket
import zipfile
from contextlib import closing
from http.client import HTTPConnection

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from momentum_service import __version__
from momentum_service.admin import shims
from momentum_service.views.history.chart import plotly_js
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
    ["/dashboard/../package.json", "/dashboard/%2e%2e/__init__.py", "/dashboard/", "/foundry/main.mjs"],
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


def test_foundry_installs_the_module_from_the_address_that_it_asked(db, tmp_path):
    with Service(db) as service:
        asked = f"localhost:{service.port}"
        manifest = json.loads(get(service, "/foundry/module.json", Host=asked)[1])
        response, body = get(service, manifest["download"].removeprefix(f"http://{asked}"), Host=asked)
        assert get(service, "/foundry/module.json", Host="stranger.example")[0].status == 403
    module = tmp_path / "momentum-bridge"
    zipfile.ZipFile(io.BytesIO(body)).extractall(module)

    assert manifest["manifest"] == f"http://{asked}/foundry/module.json"
    assert (manifest["version"], "verified" in manifest["compatibility"]) == (__version__, False)
    assert response.getheader("Content-Type") == "application/zip"
    assert json.loads((module / "module.json").read_bytes()) == manifest
    assert shims.is_current("foundry", module)
    shims.install("foundry", module)
    assert json.loads((module / "module.json").read_bytes()) == manifest


def test_behind_a_proxy_the_module_comes_from_the_public_address(service):
    manifest = json.loads(get(service, "/foundry/module.json", Host=PUBLIC)[1])

    assert manifest["download"] == f"https://{PUBLIC}/foundry/momentum-bridge-foundry.zip"
