"""The skirmish as its battle's pages show it."""

from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.links import link_to
from battles.hosts import Host
from battles.models import Battle
from common.regions import Region
from engine.data.commands import Seat
from missions.boards.data import encode
from skirmish.briefing import briefing_of
from skirmish.models import Skirmish


def host(battle: Battle, _seat: Seat, request: HttpRequest) -> Host | None:
    skirmish = Skirmish.objects.filter(battle=battle).first()
    if skirmish is None:
        return None
    briefing = briefing_of(skirmish.plan)
    # Cards name kinds of enemy, which no other part of a battle's page shows.
    kinds = (f"{foes.name} {foes.numbers}: {foes.kind}" for foes in briefing.foes)
    link = link_to(request, reverse("skirmish:invitation", args=[skirmish.invitation]))
    return Host(
        title=_("Skirmish: %(squad)s") % {"squad": skirmish.name},
        home_url=skirmish.get_absolute_url(),
        finish_url=reverse("skirmish:finish", args=[skirmish.pk]),
        briefing="\n".join((f"{briefing.band}. {briefing.blurb}", *kinds)),
        board=encode(briefing.board),
        skirmish=True,
        panel=lambda units: None if units is None else Region("invite", "skirmish/_invite.html", link=link),
    )
