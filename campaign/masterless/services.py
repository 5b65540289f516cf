"""Giving up the master's seat, and taking it back."""

import msgspec
from django.utils.translation import gettext as _

from campaign.changes import changing, require_between_stages
from campaign.models import Campaign, Member
from campaign.models.campaigns import MOST_TAKEOVERS, Takeover
from campaign.people.seats import grant_seats
from common.refusals import Refused


def _set(campaign: Campaign, *, masterless: bool) -> None:
    campaign.masterless = masterless
    campaign.save(update_fields=["masterless", "takeovers_data"])
    grant_seats(campaign)


def go_without(campaign: Campaign) -> None:
    with changing(campaign):
        if campaign.masterless:
            return
        require_between_stages(campaign)
        if len(campaign.takeovers_data) >= MOST_TAKEOVERS:
            raise Refused(_("This campaign has changed hands too many times."))
        _set(campaign, masterless=True)


def take_over(organiser: Member) -> None:
    """A battle in progress goes on playing its own enemies and deck."""
    campaign = organiser.campaign
    with changing(campaign):
        if campaign.masterless:
            noted = Takeover(organiser.user.name, campaign.stages.count())
            campaign.takeovers_data.append(msgspec.to_builtins(noted))
            _set(campaign, masterless=False)
