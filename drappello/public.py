"""A server behind a proxy, known to the world by one HTTPS address."""

from ipaddress import ip_network
from typing import Any
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured


def public_url(given: str) -> str:
    """The public address, as a browser would write it in an Origin header."""
    try:
        parts = urlsplit(given.strip().lower())
        origin = f"https://{parts.netloc.removesuffix(':443')}"
        bare = not (parts.path.strip("/") or parts.query or parts.fragment or "@" in origin)
        if parts.scheme == "https" and parts.hostname and parts.port != 0 and bare and origin.isascii():
            return origin
    except ValueError:
        pass
    raise ImproperlyConfigured("DRAPPELLO_PUBLIC_URL must look like https://drappello.example.org")


def proxies(given: list[str]) -> list[str]:
    try:
        return [str(ip_network(network.strip())) for network in given]
    except ValueError:
        raise ImproperlyConfigured("DRAPPELLO_PROXIES must look like 127.0.0.1,172.16.0.0/12") from None


class AtAddress:
    """Every request is for the public address, whatever Host the proxy passed on.

    So every link that a page builds names it, and a WebSocket's origin is compared with it.
    """

    def __init__(self, application: Any, url: str) -> None:
        self.application = application
        self.host = urlsplit(url).netloc.encode()

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        others = [header for header in scope["headers"] if header[0] != b"host"]
        await self.application(scope | {"headers": [(b"host", self.host), *others]}, receive, send)
