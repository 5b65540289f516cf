from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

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

    def handle(self, *args: Any, queue: str | None, **options: Any) -> None:
        if not settings.REDIS_URL:
            raise CommandError(_("A separate worker needs REDIS_URL. On a laptop, serve starts its own."))
        run_workers(lambda: self.stdout.write(_("The worker is ready.")), Queue(queue) if queue else None)
