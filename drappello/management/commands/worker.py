from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from jobs import heartbeat
from jobs.celery_worker import run_workers
from jobs.services import Queue


class Command(BaseCommand):
    help = gettext_noop("Run background jobs for a club server.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--queue",
            choices=[queue.value for queue in Queue],
            help=_("the one queue to serve (default: all)"),
        )
        parser.add_argument(
            "--check", action="store_true", help=_("only check that a worker is alive on this machine")
        )

    def handle(self, *args: Any, queue: str | None, check: bool, **options: Any) -> None:
        if not settings.REDIS_URL:
            raise CommandError(_("A separate worker needs REDIS_URL. On a laptop, serve starts its own."))
        only = Queue(queue) if queue else None
        if not check:
            run_workers(lambda: self.stdout.write(_("The worker is ready.")), only)
        elif not all(heartbeat.heard(one, here=True) for one in ([only] if only else Queue)):
            raise CommandError(_("No worker on this machine has been heard from, or Redis is out of reach."))
