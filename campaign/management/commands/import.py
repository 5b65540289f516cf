from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.models import User
from accounts.names import username_for
from accounts.services import first_account
from accounts.signals import first_account_created
from campaign.archive.reading import MOST_BYTES, check_size
from campaign.archive.services import import_archive, refusal_of
from common.refusals import Refused


def _account(name: str) -> User:
    user = User.objects.filter(username=username_for(name), is_guest=False).first()
    if user is None:
        raise CommandError(_("There is no account called “%(name)s”.") % {"name": name})
    return user


def _contents(path: Path) -> bytes:
    check_size(path.stat().st_size)
    with path.open("rb") as file:
        # A pipe has no size to check.
        return file.read(MOST_BYTES + 1)


class Command(BaseCommand):
    help = gettext_noop("Read a campaign’s archive in as a new campaign.")

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", help=_("the archive to import"))
        parser.add_argument("--owner", metavar="NAME", help=_("its master (default: the first account)"))

    def handle(self, *args: Any, file: str, owner: str | None, **options: Any) -> None:
        master = first_account() if owner is None else _account(owner)
        try:
            campaign = import_archive(master, _contents(Path(file)))
        except OSError as error:
            raise CommandError(refusal_of(file, error.strerror)) from error
        except Refused as refusal:
            raise CommandError(refusal_of(file, refusal)) from refusal
        # The first account may have been made while the import was still nobody's to adopt.
        if master is None and (first := first_account()):
            first_account_created.send(User, user=first)
        self.stdout.write(_("Created campaign %(id)s: %(name)s") % {"id": campaign.pk, "name": campaign.name})
