from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from campaign.history.exports import FORMATS
from campaign.models import Campaign
from common.paper import unprintable_in
from engine.data.commands import MASTER


def _chosen(campaign_id: int | None) -> Campaign:
    campaigns = list(Campaign.objects.all())
    if not campaigns:
        raise CommandError(_("There is no campaign yet. Try: drappello demo"))
    matching = [campaign for campaign in campaigns if campaign_id in (None, campaign.pk)]
    if len(matching) != 1:
        known = ", ".join(f"{campaign.pk} ({campaign.name})" for campaign in campaigns)
        raise CommandError(_("Choose one of these with --campaign: %(campaigns)s") % {"campaigns": known})
    return matching[0]


class Command(BaseCommand):
    help = gettext_noop("Write a campaign’s archive or history to a file.")

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--format", required=True, choices=list(FORMATS))
        parser.add_argument("-o", "--output", required=True, metavar="FILE", help=_("the file to write"))
        parser.add_argument("--campaign", type=int, metavar="ID", help=_("needed when there are several"))

    def handle(self, *args: Any, output: str, campaign: int | None, **options: Any) -> None:
        content = FORMATS[options["format"]].write(_chosen(campaign), MASTER)
        try:
            Path(output).write_bytes(content)
        except OSError as error:
            failure = _("Could not write %(file)s: %(reason)s")
            raise CommandError(failure % {"file": output, "reason": error.strerror}) from error
        self.stdout.write(_("Wrote %(file)s") % {"file": output})
        if words := unprintable_in(content):
            warning = _(
                "No font on this computer has the letters of these words, so they came out as “?”: %(words)s"
            )
            self.stderr.write(warning % {"words": ", ".join(words)})
