"""Lets players' phones reach a service that otherwise listens on this machine alone."""

from contextlib import suppress
from hashlib import sha256
from ipaddress import IPv4Address
from pathlib import Path

import ifaddr

from momentum_service.protocol.replies import Refusal
from momentum_service.server.web_site import Site
from momentum_service.store.disk.data_folder import data_folder, prepare

_LOOPBACK = ("127.0.0.1", "localhost", "::1")


def home_addresses() -> list[str]:
    """This machine's private addresses. A home router's range comes ahead of a VPN's or a container's."""
    found = {IPv4Address(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4}
    usable = (a for a in found if a.is_private and not (a.is_loopback or a.is_link_local or a.is_unspecified))
    return [str(a) for a in sorted(usable, key=lambda a: (a.packed[0] != 192, a))]


def can_switch(site: Site) -> bool:
    """Whether the service listens on this machine alone, so that opening it to phones is a choice."""
    return site.host in _LOOPBACK and not site.public_url


def urls(site: Site) -> list[str]:
    """Where another device finds the dashboard."""
    if site.public_url:
        return [site.public_url]
    if can_switch(site):
        return [f"http://{address}:{site.port}/" for address in site.phones]
    if site.host == "0.0.0.0":
        return [f"http://{address}:{site.port}/" for address in home_addresses()]
    return [site.url]


async def switch(site: Site, on: bool) -> None:
    """Starts or stops listening on the home network, and remembers the choice for `resume`."""
    if not can_switch(site):
        raise Refusal("invalid", "This service listens where its --host and --public-url say.")
    close(site)
    _marker(site).unlink(missing_ok=True)
    if on:
        await _open(site)
        if not site.phones:
            raise Refusal("invalid", "This computer is on no home network; join the Wi-Fi and try again.")
        if not site.demo:
            prepare(_marker(site).parent)
            _marker(site).touch()


def close(site: Site) -> None:
    while site.phones:
        listener = site.phones.popitem()[1]
        listener.server.close()  # at once; its connections close in their own time
        listener.close()


async def resume(site: Site) -> None:
    """Listens on the home network again after a restart, if it did before."""
    if can_switch(site) and _marker(site).exists():
        await _open(site)


async def _open(site: Site) -> None:
    assert site.listen is not None
    for address in home_addresses():
        with suppress(OSError):  # an adapter that is down
            site.phones[address] = await site.listen(address, site.port)


def _marker(site: Site) -> Path:
    name = sha256(site.db.encode(errors="replace")).hexdigest()[:16]
    return data_folder() / "open-to-phones" / name
