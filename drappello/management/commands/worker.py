from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from jobs.celery_worker import run_worker


class Command(BaseCommand):
    help = gettext_noop("Run background jobs for a club server.")

    def handle(self, *args: Any, **options: Any) -> None:
        if not settings.REDIS_URL:
            raise CommandError(_("A separate worker needs REDIS_URL. On a laptop, serve starts its own."))
        run_worker(on_ready=lambda: self.stdout.write(_("The worker is ready.")))
