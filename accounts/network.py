"""Where the phones at the table can reach this computer, and where a request came from."""

import os
import re
from contextlib import suppress
from datetime import datetime
from ipaddress import IPv4Address, IPv4Network, ip_address

import ifaddr
from django.conf import settings
from django.http import HttpRequest
from django.http.request import validate_host
from django.utils import timezone

EVERY_ADDRESS = "0.0.0.0"
# A variable, so that each of a club's web processes inherits it.
LISTENING_ON = "_DRAPPELLO_LISTENING_ON"

# The likeliest first: an iPhone's hotspot, home routers, larger networks, and the range of containers.
_HOME_NETWORKS = [
    IPv4Network(one) for one in ("172.20.10.0/28", "192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")
]
# Tunnels and the networks of virtual machines: as Linux and macOS name them, then as Windows describes them.
_VIRTUAL = re.compile(
    r"^(u?tun|tap|wg|ppp|ipsec|gpd|cscotun|zt|feth|nordlynx|docker|br-|veth|virbr|lx[cd]br|podman|vmnet|vboxnet)"
    r"|vpn|tunnel|wireguard|wintun|tailscale|zerotier|anyconnect|pangp|fortinet|juniper|hyper-v|vmware|virtualbox",
    re.IGNORECASE,
)


def client_address(request: HttpRequest) -> str:
    """The address that a request came from.

    No header is read here: the server rewrites this address when a trusted proxy names the client.
    """
    return str(request.META.get("REMOTE_ADDR", ""))


def local_url(host: str, port: int) -> str:
    """How this computer reaches a server that listens on `host`."""
    if host == EVERY_ADDRESS:
        host = "127.0.0.1"
    elif ":" in host:
        host = "[::1]" if host == "::" else f"[{host}]"
    return f"http://{host}:{port}"


def _note(name: str, text: str) -> None:
    """In a file beside the database: it is about this computer, and no backup should carry it."""
    with suppress(OSError):
        (settings.DATA_DIR / name).write_text(text, encoding="ascii")


def _noted(name: str) -> str:
    with suppress(OSError, UnicodeError):
        return str((settings.DATA_DIR / name).read_text(encoding="ascii"))
    return ""


def record_listening(host: str, port: int) -> None:
    os.environ[LISTENING_ON] = host
    _note("last-url", local_url(host, port))


def last_served_url() -> str:
    """Where this data folder is served, or was the last time."""
    return _noted("last-url") or "http://localhost:8040"


def choose_address(address: str) -> None:
    """It comes first for as long as this computer has it."""
    _note("address", address)


def is_another_device(address: str) -> bool:
    own = (ip.ip if ip.is_IPv4 else ip.ip[0] for adapter in ifaddr.get_adapters() for ip in adapter.ips)
    with suppress(ValueError):
        return not ip_address(address).is_loopback and address not in own
    return False


def record_a_phone() -> None:
    _note("last-phone", timezone.now().isoformat())


def last_phone() -> datetime | None:
    """About when another device last reached this computer."""
    with suppress(ValueError):
        return datetime.fromisoformat(_noted("last-phone"))
    return None


def listens_to_itself_only() -> bool:
    return ip_address(os.environ.get(LISTENING_ON, EVERY_ADDRESS)).is_loopback


def home_addresses() -> list[str]:
    """This computer's private IPv4 addresses at which Drappello answers, the chosen or likeliest first."""
    chosen = _noted("address")
    listening = os.environ.get(LISTENING_ON, EVERY_ADDRESS)
    ranked = sorted(
        (ip.ip != chosen, _unlikelihood(adapter, ip), str(ip.ip))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if ip.is_IPv4 and any(IPv4Address(ip.ip) in network for network in _HOME_NETWORKS)
    )
    return [
        address
        for address in dict.fromkeys(address for *_rank, address in ranked)
        if listening in (EVERY_ADDRESS, address) and validate_host(address, settings.ALLOWED_HOSTS)
    ]


def _unlikelihood(adapter: ifaddr.Adapter, ip: ifaddr.IP) -> tuple[bool, bool, int]:
    address = IPv4Address(ip.ip)
    # A network with no room for a router and a phone is a tunnel, whatever its name.
    virtual = bool(_VIRTUAL.search(adapter.nice_name)) or ip.network_prefix >= 30
    # A computer is a network's .1 when it made that network, mostly for virtual machines.
    made_here = address.packed[3] == 1
    return virtual, made_here, [address in network for network in _HOME_NETWORKS].index(True)
