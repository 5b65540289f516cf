"""Addresses that another device can open."""

from functools import lru_cache
from ipaddress import ip_address
from typing import NamedTuple

import segno
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.utils.translation import gettext as _

from accounts.network import home_addresses, listens_to_itself_only


@lru_cache(maxsize=256)
def _qr(url: str) -> str:
    """The QR code of an address. It is cached, since live pages show one."""
    return str(segno.make_qr(url).svg_data_uri(border=3, light="#fff", omitsize=True))


class Link(NamedTuple):
    url: str

    @property
    def qr(self) -> str:
        return _qr(self.url)

    @property
    def short(self) -> str:
        return self.url.removeprefix("http://").removesuffix("/")


def _is_local(host: str) -> bool:
    try:
        address = ip_address(host.strip("[]"))
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def origins(request: HttpRequest) -> list[str]:
    """The origins at which phones can reach this server, the likeliest first. There may be none."""
    host, port = split_domain_port(request.get_host())
    if not _is_local(host):
        return [f"{request.scheme}://{request.get_host()}"]
    return [f"{request.scheme}://{address}{':' if port else ''}{port}" for address in home_addresses()]


def why_unreachable() -> str:
    """What to tell people when there is no address for phones."""
    if listens_to_itself_only():
        return _("Drappello was started for this computer only. For phones, start it again without --host.")
    return _("This computer is on no network, so phones cannot reach it yet.")


def link_to(request: HttpRequest, path: str) -> Link:
    found = origins(request)
    return Link(found[0] + path if found else request.build_absolute_uri(path))
