import ifaddr
import pytest

from momentum_service.server import phones
from momentum_service.server.web_site import Site


@pytest.fixture(autouse=True)
def adapters(monkeypatch):
    addresses = ["127.0.0.1", "172.17.0.1", ("fe80::1", 0, 2), "169.254.3.4", "8.8.4.4", "192.168.1.20"]
    listed = [ifaddr.Adapter("net", "net", [ifaddr.IP(address, 24, "net") for address in addresses])]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: listed)


def test_only_private_addresses_are_offered_and_the_home_routers_first():
    assert phones.home_addresses() == ["192.168.1.20", "172.17.0.1"]


@pytest.mark.parametrize(
    ("host", "public_url", "first"),
    [
        ("127.0.0.1", None, []),
        ("0.0.0.0", None, ["http://192.168.1.20:8765/"]),
        ("192.168.1.20", None, ["http://192.168.1.20:8765/"]),
        ("127.0.0.1", "https://example.org/", ["https://example.org/"]),
    ],
)
def test_a_viewer_link_leads_to_where_the_service_listens(host, public_url, first):
    assert phones.urls(Site("db", host, 8765, public_url))[:1] == first
