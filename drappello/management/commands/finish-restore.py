from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import connection
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from drappello.backups import succession
from drappello.backups.folder import is_laptop


class Command(BaseCommand):
    help = gettext_noop(
        "After pg_restore: keep today’s accounts and links, and void the pages that are open."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", metavar="DATABASE", nargs="?", help=_("the database that was replaced"))

    def handle(self, *args: Any, name: str | None, **options: Any) -> None:
        if is_laptop():
            raise CommandError(_("This is for a club. On a laptop, drappello restore does it all."))
        if succession.hand_over(self._read(name) if name else succession.Replaced()):
            self.stdout.write(
                _("Ready. Accounts, passwords, links and seats are as they were before the restore.")
            )
        else:
            self.stdout.write(
                _("Ready. No accounts, passwords, links or seats were carried over: the restored ones hold.")
            )

    def _read(self, name: str) -> succession.Replaced:
        if name == connection.settings_dict["NAME"]:
            raise CommandError(_("That is the restored database. Name the one that it replaced."))
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM pg_database WHERE datname = %s", [name])
            if not cursor.fetchone():
                raise CommandError(_("There is no database “%(name)s” beside this one.") % {"name": name})
        with succession.connected_to(name, pool=None):
            connection.ensure_connection()
            return succession.read()
