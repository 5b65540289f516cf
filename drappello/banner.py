"""What `serve` tells the person at the terminal."""

import io

import segno
from django.conf import settings
from django.utils.translation import gettext as _

from accounts.network import home_addresses

EVERY_ADDRESS = ("", "0.0.0.0")


def local_url(host: str, port: int) -> str:
    if host in EVERY_ADDRESS:
        host = "127.0.0.1"
    elif ":" in host:
        host = "[::1]" if host == "::" else f"[{host}]"
    return f"http://{host}:{port}"


def banner(host: str, port: int, setup_path: str | None, *, encoding: str | None) -> str:
    here = local_url(host, port)
    lines = [_("Drappello is running. Keep this window open; Ctrl+C stops it."), ""]
    lines.append(_("On this computer: %(url)s") % {"url": here + "/"})
    shared = [
        f"http://{address}:{port}/" for address in home_addresses() if host in (*EVERY_ADDRESS, address)
    ]
    lines += [_("On phones in the same network: %(url)s") % {"url": url} for url in shared]
    if shared:
        lines += _qr_code(shared[0], encoding)
    elif host in EVERY_ADDRESS:
        lines.append(_("This computer is on no network, so phones cannot reach it yet."))
    lines.append(_("Data folder: %(folder)s") % {"folder": settings.DATA_DIR})
    if settings.REDIS_URL:
        lines.append(_("Background jobs need a separate process: drappello worker"))
    if setup_path:
        lines += ["", _("Open this link to create the master’s account. It works once:"), here + setup_path]
    return "\n".join([*lines, ""])


def _qr_code(url: str, encoding: str | None) -> list[str]:
    out = io.StringIO()
    segno.make_qr(url).terminal(out, compact=True, border=2)
    try:
        out.getvalue().encode(encoding or "utf-8")
    except UnicodeEncodeError:
        return []
    return ["", *out.getvalue().splitlines(), ""]
