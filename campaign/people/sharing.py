"""Every master of a campaign may edit its missions and all that they use, whoever owns them."""

from django.db.models import Q, QuerySet

from accounts.models import User
from campaign.models import Leg, Member
from missions.models import EnemyProfile, Mission, Secondary
from stratagems.models import Card, Deck
from stratagems.owned import Owned


def used_by(missions: QuerySet[Mission]) -> dict[type[Owned], QuerySet[Owned]]:
    fielded = Q(pk__in=missions.values("waves__profile")) | Q(pk__in=missions.values("allies__profile"))
    return {
        Mission: missions,
        EnemyProfile: EnemyProfile.objects.filter(fielded),
        Secondary: Secondary.objects.filter(pk__in=missions.values("secondaries")),
        Deck: Deck.objects.filter(pk__in=missions.values("deck")),
        Card: Card.objects.filter(pk__in=missions.values("deck__entries__card")),
    }


def shared_with(user: User, thing: Owned) -> bool:
    mastered = Member.objects.standing().masters().filter(user=user)
    legs = Leg.objects.filter(campaign__in=mastered.values("campaign"))
    among = used_by(Mission.objects.filter(pk__in=legs.values("mission"))).get(type(thing))
    return among is not None and among.filter(pk=thing.pk).exists()


def others_things(master: Member) -> dict[str, list[Owned]]:
    """What the campaign uses that this master's own library does not list, by model name."""
    used = used_by(
        Mission.objects.filter(pk__in=master.campaign.legs.values("mission")).exclude(owner=master.user)
    )
    return {str(model._meta.model_name): found for model, rows in used.items() if (found := list(rows))}
