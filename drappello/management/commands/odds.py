import json
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop


class Command(BaseCommand):
    help = gettext_noop("Print the exact odds of the attacks in a JSON file.")
    migrate_first = False
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help=_("a list of attacks, or - for standard input"))

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        from drappello.odds.cases import BadCase, read_cases
        from drappello.odds.duel import odds_of

        try:
            cases = read_cases(sys.stdin.buffer.read() if file == "-" else Path(file).read_bytes())
        except OSError as error:
            problem = {"file": file, "reason": error.strerror}
            raise CommandError(_("Cannot read %(file)s: %(reason)s") % problem) from error
        except BadCase as error:
            raise CommandError(f"{file}: {error}") from error
        for name in dict.fromkeys(name for case in cases for name in case.weapon.unknown_abilities):
            self.stderr.write(_("“%(name)s” is not a known ability, and changes nothing.") % {"name": name})
        self.stdout.write("[" + ",".join(f"\n{json.dumps(odds_of(case))}" for case in cases) + "\n]")
