from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.services import first_account
from campaign.demo import play_stage
from campaign.dice import die_from
from campaign.home.services import create_starter
from common.refusals import Refused
from jobs.services import worker

MOST_STAGES = 1000


class Command(BaseCommand):
    help = gettext_noop("Create the starter campaign, and have bots play some of it.")

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--play", type=int, default=0, metavar="N", help=_("how many stages bots play"))
        parser.add_argument("--seed", type=int, metavar="S", help=_("the same seed gives the same history"))

    def handle(self, *args: Any, play: int, seed: int | None, **options: Any) -> None:
        if not 0 <= play <= MOST_STAGES:
            raise CommandError(_("--play takes a number from 0 to %(most)s.") % {"most": MOST_STAGES})
        campaign = create_starter(first_account())
        self.stdout.write(_("Created campaign %(id)s: %(name)s") % {"id": campaign.pk, "name": campaign.name})
        if not play:
            return
        die = die_from(seed)
        try:
            with worker():
                for number in range(1, play + 1):
                    stage = play_stage(campaign, die, last=number == play)
                    line = _("%(stage)s. Victory points: %(points)s.")
                    self.stdout.write(line % {"stage": stage, "points": stage.points})
        except Refused as refusal:
            raise CommandError(str(refusal)) from refusal
