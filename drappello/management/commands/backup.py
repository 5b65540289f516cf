from typing import Any

from django.core.management import BaseCommand, CommandError
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from drappello.backups.folder import Occasion, require_laptop
from drappello.backups.making import BackupFailed, back_up
from drappello.database import migrate


class Command(BaseCommand):
    help = gettext_noop("Copy the whole database into the backups folder.")
    # A club is turned away without connecting to it.
    migrate_first = False

    def handle(self, *args: Any, **options: Any) -> None:
        require_laptop()
        migrate()
        try:
            path = back_up(Occasion.MANUAL)
        except BackupFailed as error:
            raise CommandError(_("The backup failed: %(reason)s") % {"reason": error}) from error
        self.stdout.write(str(path))
