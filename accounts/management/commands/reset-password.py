from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts import passwords
from accounts.models import User
from accounts.names import username_for
from accounts.network import last_served_url
from accounts.services import first_account


class Command(BaseCommand):
    help = gettext_noop("Print a one-time link that sets a new password.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", nargs="*", metavar="NAME", help=_("whose (default: the first account)"))
        url = settings.PUBLIC_URL or last_served_url()
        parser.add_argument(
            "--url", default=url, help=_("where the server is (default: %(url)s)") % {"url": url}
        )

    def handle(self, *args: Any, name: list[str], url: str, **options: Any) -> None:
        user = _account(" ".join(name))
        if not user.is_active:
            raise CommandError(_("%(name)s may not sign in, so a link would not work.") % {"name": user})
        advice = _("While Drappello is running, %(name)s can open this link once, within %(hours)s hours:")
        self.stdout.write(advice % {"name": user, "hours": passwords.RESET_HOURS})
        self.stdout.write(url.rstrip("/") + passwords.start_reset(user))


def _account(name: str) -> User:
    if not name:
        if first := first_account():
            return first
        raise CommandError(_("There is no account yet. Start Drappello, and open the link that it shows."))
    if user := User.objects.filter(username=username_for(name), is_guest=False).first():
        return user
    raise CommandError(_("There is no account called “%(name)s”.") % {"name": name})
