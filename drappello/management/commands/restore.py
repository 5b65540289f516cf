import sys
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from drappello.backups import restoring
from drappello.backups.comparison import Changes
from drappello.backups.folder import require_laptop
from drappello.locks import sole_use


class Command(BaseCommand):
    help = gettext_noop("Replace the whole database with a backup, after backing it up.")
    # The database that it replaces may be beyond opening.
    migrate_first = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", help=_("the backup to restore"))
        parser.add_argument("--yes", action="store_true", help=_("do not ask before losing newer work"))

    def handle(self, *args: Any, file: str, yes: bool, **options: Any) -> None:
        require_laptop()
        with sole_use(_("Drappello is running. Restore from its Backups page, or close it first.")):
            restoring.discard_leftovers()
            try:
                with restoring.staged(Path(file)) as copy:
                    changes = restoring.preview(copy).changes
                    self._tell(changes)
                    if (changes is None or changes.lose_work) and not yes and sys.stdin.isatty():
                        self._ask()
                    kept = restoring.swap_in(copy)
            except restoring.NotRestored as error:
                words = {"file": file, "reason": error}
                raise CommandError(_("Nothing was restored from “%(file)s”. %(reason)s") % words) from error
        self.stdout.write(_("Restored %(file)s") % {"file": file})
        if kept:
            self.stdout.write(_("The database that it replaced is kept as %(file)s") % {"file": kept})

    def _tell(self, changes: Changes | None) -> None:
        if changes is None:
            self.stdout.write(
                _("What is here now cannot be compared with the backup. All that is newer will go.")
            )
            return
        for title, lines in changes.sections:
            self.stdout.write(f"{title}:")
            for line in lines:
                self.stdout.write(f"  {line.kind}: {'; '.join(line.shown)}")

    def _ask(self) -> None:
        self.stdout.write(_("Restore it? Type yes or no:"))
        if sys.stdin.readline().strip().lower() not in ("y", "yes", "s", "si", "sì"):
            raise restoring.NotRestored(_("The answer was not yes."))
