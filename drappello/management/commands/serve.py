import errno
import signal
import socket
import sys
import threading
import webbrowser
from argparse import ArgumentParser
from contextlib import ExitStack, suppress
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connection
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.network import EVERY_ADDRESS, listens_to_itself_only, local_url, record_listening
from accounts.setup import setup_path
from drappello import awake, console, serving
from drappello.backups import restoring, schedule
from drappello.banner import banner
from drappello.database import migrate
from drappello.locks import sole_use
from jobs.services import worker

MOST_PROCESSES = 32


class Command(BaseCommand):
    help = gettext_noop("Start Drappello for this computer and the phones on its network.")
    # A second copy must be turned away before it migrates the first one's database.
    migrate_first = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--host", default=EVERY_ADDRESS, help=_("the address to listen on (default: all)")
        )
        parser.add_argument("--port", type=int, default=8040, help=_("the port to listen on (default: 8040)"))
        parser.add_argument("--no-browser", action="store_true", help=_("do not open the browser"))
        parser.add_argument(
            "--workers", type=int, default=1, help=_("how many web processes a club runs (default: 1)")
        )

    def handle(
        self, *args: Any, host: str, port: int, no_browser: bool, workers: int, **options: Any
    ) -> None:
        _check_processes(workers)
        with ExitStack() as stack, suppress(KeyboardInterrupt):
            if not settings.DATABASE_URL:
                stack.enter_context(sole_use(_already_running()))
                restoring.discard_leftovers()
            listener = stack.enter_context(self.listen(host, port))
            host, port = listener.getsockname()[:2]
            record_listening(host, port)
            migrate()
            setup = setup_path()
            connection.close()
            if not settings.DATABASE_URL:
                _stop_as_on_ctrl_c()
                stack.enter_context(schedule.running())
                if not listens_to_itself_only():
                    stack.enter_context(awake.during_battles())
            if not settings.REDIS_URL:
                stack.enter_context(worker())
            config = serving.prepare(workers)
            self.announce(host, port, setup)
            if not no_browser:
                # Some browsers return only when they are closed.
                url = (settings.PUBLIC_URL or local_url(host, port)) + (setup or "/")
                threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
            serving.run(config, listener)

    def listen(self, host: str, port: int) -> socket.socket:
        return _listen(host, port)

    def announce(self, host: str, port: int, setup: str | None) -> None:
        if settings.PUBLIC_URL:
            self.stdout.write(_public_banner(local_url(host, port), setup))
        else:
            self.stdout.write(banner(host, port, setup, encoding=self.stdout.encoding))


def _stop_as_on_ctrl_c() -> None:
    """So that closing the window or shutting down also ends with a backup."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    console.terminate_on_close()
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) == signal.SIG_DFL:
        signal.signal(signal.SIGHUP, lambda *_received: signal.raise_signal(signal.SIGTERM))


def _check_processes(count: int) -> None:
    if not 1 <= count <= MOST_PROCESSES:
        raise CommandError(_("--workers must be a number from 1 to %(most)s.") % {"most": MOST_PROCESSES})
    if count > 1 and not (settings.DATABASE_URL and settings.REDIS_URL):
        raise CommandError(_("Several web processes need DATABASE_URL and REDIS_URL."))


def _public_banner(local: str, setup: str | None) -> str:
    addresses = {"public": settings.PUBLIC_URL, "local": local}
    lines = [_("Drappello is running at %(public)s, for a proxy that forwards to %(local)s.") % addresses]
    if setup:
        lines += [
            _("Open this link to create the master’s account. It works once:"),
            settings.PUBLIC_URL + setup,
        ]
    return "\n".join(lines)


def _already_running() -> str:
    message = _("Drappello is already running on the data folder %(folder)s. Use that copy, or close it.")
    return message % {"folder": settings.DATA_DIR}


def _listen(host: str, port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise CommandError(_("The port must be a number from 0 to 65535."))
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            message = _(
                "Port %(port)s is in use. Close the program that uses it, or choose another with --port."
            )
        else:
            message = _("Cannot listen on %(host)s, port %(port)s: %(reason)s")
        raise CommandError(message % {"host": host, "port": port, "reason": error.strerror}) from error
    # asyncio does not set this on a socket made by create_server, and each response would wait 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
