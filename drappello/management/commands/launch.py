import socket
import time
import webbrowser
from argparse import ArgumentParser
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.core.management import CommandError
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.network import last_served_url
from accounts.setup import setup_path
from drappello import console
from drappello.locks import InUse
from drappello.management.commands import serve

PORTS_TO_TRY = 10
# The other copy may be migrating a large database.
PATIENCE_SECONDS = 180
LOOK_SECONDS = 1


class Command(serve.Command):
    """`serve` for a shortcut, whose user can type no option and will click twice."""

    help = gettext_noop("Start Drappello as its shortcut does, or open the copy that is running.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--language", choices=list(dict(settings.LANGUAGES)), help=_("the language of this window")
        )

    def handle(self, *args: Any, **options: Any) -> None:
        translation.activate(options["language"] or settings.LANGUAGE_CODE)
        console.set_title(_("To stop Drappello, close this window."))
        with console.clicks_ignored():
            self.stdout.write(_("Drappello is starting. The browser will open in a moment."))
            deadline = time.monotonic() + PATIENCE_SECONDS
            # The other copy may not be answering yet, or may be about to stop.
            while True:
                try:
                    return super().handle(*args, **options)
                except InUse:
                    if _answers(url := last_served_url()):
                        return self._open(url, no_browser=options["no_browser"])
                    if time.monotonic() > deadline:
                        raise
                time.sleep(LOOK_SECONDS)

    def listen(self, host: str, port: int) -> socket.socket:
        for candidate in range(port, port + PORTS_TO_TRY):
            with suppress(CommandError):
                return super().listen(host, candidate)
        return super().listen(host, port)

    def announce(self, host: str, port: int, setup: str | None) -> None:
        super().announce(host, port, setup)
        # Last, since the QR code can push the first line out of a small window.
        self.stdout.write("\n" + _("To stop Drappello, close this window."))

    def _open(self, url: str, *, no_browser: bool) -> None:
        url = (settings.PUBLIC_URL or url) + (setup_path() or "/")
        self.stdout.write(_("Drappello is already running: %(url)s") % {"url": url})
        if not no_browser:
            webbrowser.open(url)


def _answers(url: str) -> bool:
    # Not by urllib, which would go through the computer's proxy.
    with closing(HTTPConnection(urlsplit(url).netloc, timeout=5)) as server:
        try:
            server.request("HEAD", "/healthz")
            server.getresponse()
        except (OSError, HTTPException):
            return False
    return True
