"""Where the phones at the table can reach this computer, and where a request came from."""

from ipaddress import IPv4Address

import ifaddr
from django.http import HttpRequest


def client_address(request: HttpRequest) -> str:
    """No header is read here: the server rewrites this address when a trusted proxy names the client."""
    return str(request.META.get("REMOTE_ADDR", ""))


def home_addresses() -> list[str]:
    """This computer's private IPv4 addresses, the likeliest first."""
    found = {IPv4Address(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4}
    usable = [
        address
        for address in found
        if address.is_private and not (address.is_loopback or address.is_link_local or address.is_unspecified)
    ]
    return [str(address) for address in sorted(usable, key=_likelihood)]


def _likelihood(address: IPv4Address) -> tuple[bool, int, IPv4Address]:
    # A computer is a network's .1 when it made that network, mostly for virtual machines.
    # Home routers favour 192.168, and containers 172.
    return address.packed[3] == 1, {192: 0, 10: 1}.get(address.packed[0], 2), address
