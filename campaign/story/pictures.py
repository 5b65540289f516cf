"""Which of a campaign's pictures each person may see."""

from collections.abc import Iterator

from django.db.models import Q

import engine
from battles.store import state_of
from campaign.models import Campaign, Member, Passage, Stage, StagePrize
from campaign.people.seats import seat_of
from campaign.story.journal import journal, reader_of
from engine.data.commands import SPECTATOR, Seat
from missions.pictures.fields import may_use


def pictures_in(**of_campaign: Campaign) -> Iterator[str]:
    """The tags that a campaign's story and stages hold or, with no campaign, those of all."""
    yield from Passage.objects.filter(**of_campaign).exclude(picture="").values_list("picture", flat=True)
    stages = Stage.objects.filter(**of_campaign)
    for handouts, units in stages.values_list("handout_pictures", "unit_pictures").iterator():
        yield from (*handouts.values(), *units.values())
    yield from filter(
        None, (won.prize.picture for won in StagePrize.objects.filter(stage__in=stages).iterator())
    )


def _in_a_battle(campaign: Campaign, seat: Seat, tag: str) -> bool:
    having = Q(unit_pictures__icontains=tag) | Q(
        handout_pictures__icontains=tag, status=Stage.Status.FIGHTING
    )
    for stage in campaign.stages.filter(having).select_related("battle").reverse():
        if stage.battle:
            view = engine.view(state_of(stage.battle), seat)
            units = [
                stage.unit_pictures.get(unit.who.name) for unit in view.units.values() if not unit.character
            ]
            shown = [stage.handout_pictures.get(one.handout) for one in view.shown]
            if tag in units or (stage.status == Stage.Status.FIGHTING and tag in shown):
                return True
    return False


def _was_told(campaign: Campaign, seat: Seat, tag: str) -> bool:
    return any(entry.picture == tag for entry in journal(campaign, seat))


def is_public(campaign: Campaign, tag: str) -> bool:
    return _in_a_battle(campaign, SPECTATOR, tag) or _was_told(campaign, SPECTATOR, tag)


def may_see(member: Member, tag: str) -> bool:
    campaign = member.campaign
    if member.is_master:
        return tag in pictures_in(campaign=campaign) or may_use(member.user, tag)
    at_the_table = seat_of(member, list(campaign.slots.all()))
    return _in_a_battle(campaign, at_the_table, tag) or _was_told(campaign, reader_of(member), tag)
