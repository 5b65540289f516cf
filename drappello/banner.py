"""What `serve` tells the person at the terminal."""

import io

import segno
from django.conf import settings
from django.utils.translation import gettext as _

from accounts.links import why_unreachable
from accounts.network import EVERY_ADDRESS, home_addresses, listens_to_itself_only, local_url


def banner(host: str, port: int, setup_path: str | None, *, encoding: str | None) -> str:
    here = local_url(host, port)
    lines = [_("Drappello is running. Keep this window open; Ctrl+C stops it."), ""]
    lines.append(_("On this computer: %(url)s") % {"url": here + "/"})
    shared = [f"http://{address}:{port}/" for address in home_addresses()]
    lines += [_("On phones in the same network: %(url)s") % {"url": url} for url in shared]
    if shared:
        lines += _qr_code(shared[0], encoding)
    elif host == EVERY_ADDRESS or listens_to_itself_only():
        lines.append(why_unreachable())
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
