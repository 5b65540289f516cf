"""Confirming the end of a stage together."""

from typing import NamedTuple

from django.db.models import Q

from campaign.aftermath import applying
from campaign.aftermath.results import reload, version
from campaign.changes import changing
from campaign.models import Member, Stage


class Agreement(NamedTuple):
    """Of the results as they now stand. Any change to them asks everybody again."""

    given: list[Member]
    awaited: list[Member]


def agreement(stage: Stage) -> Agreement:
    """Those are asked who tapped something in the battle, so nobody who stayed at home holds it up."""
    current = f"{stage.attempt} {version(stage)}"
    agreed = [int(pk) for pk, seen in stage.agreed.items() if seen == current]
    played = Q(user__in=stage.battle.entries.exclude(user=None).values("user")) if stage.battle else Q()
    asked = stage.campaign.members.filter(Q(pk__in=agreed) | played).select_related("user")
    return Agreement([m for m in asked if m.pk in agreed], [m for m in asked if m.pk not in agreed])


def confirm(stage: Stage, member: Member, attempt: int, seen: str = "", *, for_all: bool = False) -> None:
    """A master's word is enough. With none, the last to agree confirms, or one who speaks `for_all`."""
    with changing(stage.campaign):
        reload(stage)
        if stage.campaign.masterless and stage.status == Stage.Status.RECKONING:
            applying.require_ready(stage, attempt, seen)
            stage.agreed[str(member.pk)] = f"{stage.attempt} {version(stage)}"
            stage.save(update_fields=["agreed"])
            if agreement(stage).awaited and not for_all:
                return
        applying.confirm(stage, attempt, seen)
