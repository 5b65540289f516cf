"""Careers for stages that were stored before careers were kept, as far as their logs allow."""

import msgspec

from campaign.aftermath import outings
from campaign.changes import changing_any
from campaign.models import Stage
from campaign.party.veterans import lineage
from characters.models import Award, Kind
from characters.outings import Occasion

WORK_OUT = "campaign.work_out_careers"


def _date_awards(stage: Stage) -> None:
    """A modification may have changed hands, so of two alike neither is said to be from a given crate."""
    participants = {one.slot_id: one for one in stage.participants.all()}
    rewards = [(one, set(lineage(one.slot))) for one in stage.rewards.exclude(rule="").select_related("slot")]
    for award in Award.objects.filter(source=stage.source, occasion_data__isnull=True).select_related(
        "character"
    ):
        alike = [
            reward
            for reward, earner in rewards
            if reward.identity == award.identity
            and (award.kind == Kind.MODIFICATION or award.character in earner)
        ]
        occasion = Occasion(stage.campaign.name, stage.number)
        if len(alike) == 1:
            occasion = outings.occasion_of(stage, alike[0], participants.get(alike[0].slot_id))
        award.occasion_data = msgspec.to_builtins(occasion)
        award.save(update_fields=["occasion_data"])


def work_out(campaign: int) -> None:
    """A job, which a migration or an import asks for. It reads each log with no lock, so play goes on."""
    unread = Stage.objects.filter(campaign=campaign, participants__logged__isnull=True).exclude(
        participants=None
    )
    for stage in list(unread.distinct().select_related("campaign")):
        read = outings.from_the_log(stage)
        with changing_any(campaign):
            waiting = set(stage.participants.filter(logged__isnull=True).values_list("pk", flat=True))
            outings.keep({pk: outing for pk, outing in read.items() if pk in waiting})
            for participant in stage.participants.select_related("slot"):
                outings.rewrite_history(stage, participant)
            _date_awards(stage)
