import sqlite3
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from drappello.backups.folder import require_laptop
from drappello.backups.restoring import restore
from drappello.database import one_at_a_time, sole_use


class Command(BaseCommand):
    help = gettext_noop("Replace the whole database with a backup, after backing it up.")
    # The database that it replaces may be beyond opening.
    migrate_first = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", help=_("the backup to restore"))

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        require_laptop()
        with sole_use(_("Drappello is running. Close it, then restore the backup.")), one_at_a_time():
            try:
                kept = restore(Path(file))
            except (CommandError, OSError, sqlite3.Error, DatabaseError) as error:
                words = {"file": file, "reason": getattr(error, "strerror", None) or error}
                raise CommandError(_("Nothing was restored from “%(file)s”. %(reason)s") % words) from error
        self.stdout.write(_("Restored %(file)s") % {"file": file})
        if kept:
            self.stdout.write(_("The database that it replaced is kept as %(file)s") % {"file": kept})
