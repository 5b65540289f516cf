"""What missions use of a library."""

from django.db.models import Q, QuerySet

from common.owned import Owned
from missions.models import EnemyProfile, Mission, Secondary
from stratagems.models import Card, Deck


def used_by(missions: QuerySet[Mission]) -> dict[type[Owned], QuerySet[Owned]]:
    def through(*ways: str) -> Q:
        return Q(*(Q(pk__in=missions.values(way)) for way in ways), _connector=Q.OR)

    fielded = through("waves__profile", "allies__profile", "scenes__deeds__profile", "scenes__deeds__into")
    return {
        Mission: missions,
        EnemyProfile: EnemyProfile.objects.filter(fielded),
        Secondary: Secondary.objects.filter(through("secondaries", "scenes__deeds__secondary")),
        Deck: Deck.objects.filter(through("deck")),
        Card: Card.objects.filter(through("deck__entries__card", "scenes__deeds__card")),
    }
